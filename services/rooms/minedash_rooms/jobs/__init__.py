"""Slow work that is done outside the turns: boards, hints, reviews and shared races."""

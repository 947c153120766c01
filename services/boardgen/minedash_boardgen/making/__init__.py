"""Boards drawn at random in their thousands, and sifted with numpy."""

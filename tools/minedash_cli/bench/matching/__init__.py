"""Races between made-up people and the bots that are matched to them, in simulated time."""

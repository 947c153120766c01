"""Plays the bot seats, seeing only what a player in each seat would see."""

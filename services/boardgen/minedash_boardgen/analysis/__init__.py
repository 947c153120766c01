"""Hints and reviews: what a player could have known from the board in front of them."""

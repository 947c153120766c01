"""What lasts longer than a race: who is on which team, and matches and knockouts."""

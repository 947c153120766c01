"""Who is in a room, and what they may ask of it."""

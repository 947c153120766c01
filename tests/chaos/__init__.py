"""The fault harness: rooms of people and bots race while real processes are killed under them."""

"""Owns every room, and is the only service that talks to Redis."""

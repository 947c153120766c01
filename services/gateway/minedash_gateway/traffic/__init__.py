"""Keeps each connection to its share: of HTTP requests, of frames in, and of views out."""

"""Puzzles for the course of patterns."""

"""Answers an operator's commands: `minedash admin`, `backup` and `restore`."""

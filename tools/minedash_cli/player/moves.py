"""Where release 1.0 had these names."""

from minedash.resend import Move, MoveQueue

__all__ = ["Move", "MoveQueue"]

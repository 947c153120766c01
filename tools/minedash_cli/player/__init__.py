"""A headless player that speaks the public protocol, and reconnects and resends like a browser."""

from minedash.resend import Move
from minedash_cli.player.link import UnreachableError
from minedash_cli.player.player import Player
from minedash_cli.player.session import Observer, Session

__all__ = ["Move", "Observer", "Player", "Session", "UnreachableError"]

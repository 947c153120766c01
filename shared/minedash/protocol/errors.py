"""Every way in which the server says no: a stable code and a plain sentence."""

from typing import Literal

ErrorCode = Literal[
    "malformed",
    "too_large",
    "unsupported_protocol",
    "bad_name",
    "bad_code",
    "out_of_range",
    "out_of_turn",
    "not_host",
    "not_seated",
    "room_not_found",
    "room_full",
    "room_locked",
    "room_unreadable",
    "bad_token",
    "seat_in_use",
    "bad_save",
    "share_not_found",
    "newer_format",
    "replaced",
    "removed",
    "left",
    "room_closed",
    "frozen",
    "paused",
    "not_racing",
    "stale_race",
    "out_of_sequence",
    "no_board",
    "rate_limited",
    "too_many_connections",
    "too_many_rooms",
    "too_many_attempts",
    "entry_timeout",
    "busy",
    "unavailable",
    "internal",
]

SENTENCES: dict[ErrorCode, str] = {
    "malformed": "That message is not valid.",
    "too_large": "That message is too large.",
    "unsupported_protocol": "This server speaks another version of the protocol. Reload the page.",
    "bad_name": "That name cannot be used.",
    "bad_code": "A room code is five letters, with no vowels.",
    "out_of_range": "There is no such square or seat.",
    "out_of_turn": "That cannot be done right now.",
    "not_host": "Only the host can do that.",
    "not_seated": "Watchers cannot do that.",
    "room_not_found": "There is no room with that code. It may have closed.",
    "room_full": "That room is full.",
    "room_locked": "The host has locked that room.",
    "room_unreadable": "The server cannot read that room. Please open a new one.",
    "bad_token": "Your seat in that room is gone.",
    "seat_in_use": "You are already in this room in another tab.",
    "bad_save": "The saved game is damaged, or comes from another server.",
    "share_not_found": "This link has expired, or was never valid. Links last 30 days.",
    "newer_format": "That was stored by a newer version of Mine Dash than this server runs.",
    "replaced": "You are now playing in another tab.",
    "removed": "The host removed you from the room.",
    "left": "You left the room.",
    "room_closed": "The room has closed.",
    "frozen": "You are frozen.",
    "paused": "The race is paused.",
    "not_racing": "Your board is not in play.",
    "stale_race": "That move belongs to another race.",
    "out_of_sequence": "An earlier move is missing. Send your unanswered moves again.",
    "no_board": "No board could be dealt. Please try again.",
    "rate_limited": "Too many actions at once. Slow down a little.",
    "too_many_connections": "There are too many connections from your network.",
    "too_many_rooms": "Too many rooms were opened from your network. Try again shortly.",
    "too_many_attempts": "Too many wrong codes were tried from your network. Try again shortly.",
    "entry_timeout": "The connection did not enter a room in time.",
    "busy": "The server is too busy. Try again shortly.",
    "unavailable": "The server is having trouble. Try again in a moment.",
    "internal": "The server could not do that.",
}


class RefusalError(Exception):
    """A request that was turned down and changed nothing."""

    def __init__(
        self, code: ErrorCode, message: str | None = None, *, retry_after_ms: int | None = None
    ) -> None:
        self.code: ErrorCode = code
        self.message = message or SENTENCES[code]
        self.retry_after_ms = retry_after_ms
        super().__init__(self.message)

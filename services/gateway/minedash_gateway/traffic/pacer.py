"""Keeps a slow link clear of stale views, so that the answers to its moves get through.

What has been written cannot be taken back, and it waits where we cannot see it: in the kernel, in a
proxy, in a modem. But a pong proves that everything before its ping has arrived. So a ping follows
each window of bytes, and until its pong comes:

| Message       | Becomes                                                                        |
|---------------|--------------------------------------------------------------------------------|
| `progress`    | Held, and merged by seat with any that is held already                         |
| `rival_board` | Held, in place of an earlier one                                               |
| `cheers`      | Dropped if pongs are late                                                      |
| `room`        | Drops the held progress. Held if pongs are late, in place of an earlier `room` |
| `board`       | Sent at once. Held, in place of an earlier one, behind a held `room`, or if    |
|               | pongs are late and it answers no new move, as when a teammate has moved        |
| any other     | Sent at once, after any held `room` and `board`                                |

So only news of rivals is ever overtaken, and no view goes back. A `room` replaces only one of the
same phase, race and deal, so a client misses no step of the game. The window doubles while pongs
are prompt, which makes pings rare on a good link. A client that never answers one has nothing held.
"""

from functools import lru_cache
from typing import Any

import orjson
from prometheus_client import Counter

from minedash_gateway.traffic.frames import ping_frame, text_frame

SUPERSEDED = Counter(
    "minedash_superseded_views_total", "Views merged or dropped because a link was slow"
)

# At 64 kbit/s these take a quarter of a second, and two seconds.
_SMALLEST_WINDOW, _LARGEST_WINDOW = 2 * 1024, 16 * 1024
_PROMPT_S = 0.25
_PROGRESS, _ROOM, _BOARD = b'{"type":"progress"', b'{"type":"room"', b'{"type":"board"'
_RIVAL_BOARD, _CHEERS = b'{"type":"rival_board"', b'{"type":"cheers"'


class Pacer:
    """Its methods return the frames to write, which may be none."""

    def __init__(self) -> None:
        self.credit = 0
        """The caller takes each message's length off, and bypasses `send` while some is left."""
        self._window = _SMALLEST_WINDOW
        self._window_was_filled = False
        self._ping_count = 0
        self._pinged_at: float | None = None
        self._answers_pings = False
        self._was_late = False
        self._views: dict[bytes, bytes] = {}
        """At most a `room` and a `board`, in the order that they came."""
        self._answered: tuple[object, ...] = ()
        """The race and the move number of the last `board` that came while pongs were late."""
        self._rival_board = b""
        self._progress: dict[str, Any] = {}
        self._racers: dict[int, object] = {}

    def send(self, message: bytes, now: float) -> bytes:
        if self._pinged_at is None:
            return text_frame(message) + self.ping(now)
        if not self._answers_pings:
            return text_frame(message)
        is_late = self._was_late or now - self._pinged_at > _PROMPT_S
        if message.startswith(_PROGRESS):
            self._hold_progress(message)
        elif message.startswith(_RIVAL_BOARD):
            SUPERSEDED.inc(bool(self._rival_board))
            self._rival_board = text_frame(message)
        elif message.startswith(_CHEERS):
            return b"" if is_late else text_frame(message)
        elif message.startswith(_ROOM):
            self._drop_progress()
            return self._hold_room(message) if self._views or is_late else text_frame(message)
        elif message.startswith(_BOARD) and (self._views or is_late):
            return self._pace_board(message)
        else:
            return self._take_views() + text_frame(message)
        return b""

    def ping(self, now: float) -> bytes:
        self._ping_count += 1
        if self._pinged_at is None:
            self._window_was_filled = self.credit <= 0
            self._pinged_at, self.credit = now, 0
        return ping_frame(b"%d" % self._ping_count)

    def pong(self, payload: bytes, now: float) -> bytes:
        if self._pinged_at is None or payload != b"%d" % self._ping_count:
            return b""
        self._was_late = now - self._pinged_at > _PROMPT_S
        if self._was_late:
            self._window = _SMALLEST_WINDOW
        elif self._window_was_filled and self._answers_pings:
            self._window = min(2 * self._window, _LARGEST_WINDOW)
        self._pinged_at, self._answers_pings = None, True
        held = self._take_views() + self._rival_board + self._take_progress()
        self._rival_board = b""
        self.credit = self._window - len(held)
        return held if self.credit > 0 else held + self.ping(now)

    def bytes_behind(self, now: float) -> int:
        """All that has come for the client, held or not, since a ping whose pong is late."""
        is_late = self._pinged_at is not None and now - self._pinged_at > _PROMPT_S
        return -self.credit if is_late and self._answers_pings else 0

    def _pace_board(self, message: bytes) -> bytes:
        board, answered = orjson.loads(message), self._answered
        self._answered = board["race"], board["seq"]
        self._hold_view(_BOARD, message)
        is_teammates = "authors" in board and answered == self._answered
        return b"" if is_teammates or _ROOM in self._views else self._take_views()

    def _hold_room(self, message: bytes) -> bytes:
        held = self._views.get(_ROOM)
        earlier = self._take_views() if held and _step(held) != _step(message) else b""
        self._hold_view(_ROOM, message)
        return earlier

    def _hold_view(self, kind: bytes, message: bytes) -> None:
        if self._views.pop(kind, None):
            SUPERSEDED.inc()
        self._views[kind] = message

    def _take_views(self) -> bytes:
        views, self._views = self._views, {}
        return b"".join(map(text_frame, views.values()))

    def _hold_progress(self, message: bytes) -> None:
        progress = _parse(message)
        if self._progress and self._progress["race"] != progress["race"]:
            self._drop_progress()
        elif self._progress:
            SUPERSEDED.inc()
        self._progress = progress
        self._racers |= {racer["seat"]: racer for racer in progress["racers"]}

    def _drop_progress(self) -> None:
        if self._progress:
            SUPERSEDED.inc()
            self._progress, self._racers = {}, {}

    def _take_progress(self) -> bytes:
        if not self._progress:
            return b""
        merged = self._progress | {"racers": list(self._racers.values())}
        self._progress, self._racers = {}, {}
        return text_frame(orjson.dumps(merged))


@lru_cache(maxsize=4)
def _parse(message: bytes) -> dict[str, Any]:
    """Once for all the sockets of a room, so the result must not be changed."""
    view: dict[str, Any] = orjson.loads(message)
    return view


def _step(room: bytes) -> tuple[object, ...]:
    view = _parse(room)
    return view["phase"], view["next_race"], view["dealing"]

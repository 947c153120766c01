"""What a shard knows of all its rooms, whether or not they are in memory."""

from collections.abc import Iterator

from minedash.rules.model.room import LONG_GONE_MS, Room
from minedash_rooms.storage.store import Listing


class RoomIndex:
    """Its times are tended time: the shard's, less its `idle_ms`. So an outage ages no room."""

    def __init__(self, listings: dict[str, Listing]) -> None:
        self.listings = listings
        self.unvisited = [code for code, each in listings.items() if each.deserted_since is None]
        """Someone was in these under the last owner. Only reading one tells if they still are."""
        self._deserted = {
            code: (not each.vacant, each.deserted_since)
            for code, each in listings.items()
            if each.deserted_since is not None
        }
        self._changes: dict[str, Listing | None] = {}

    def note(self, room: Room, idle_ms: int) -> None:
        since = None if room.deserted_since is None else room.deserted_since - idle_ms
        vacant = since is not None and all(seat.bot for seat in room.seats.values())
        race = None if since is None else room.race_under_way
        listing = Listing(idle_ms, since, vacant, race.variant.name if race else None)
        if listing != self.listings.get(room.code):
            self.listings[room.code] = self._changes[room.code] = listing
            if since is None:
                self._deserted.pop(room.code, None)
            else:
                self._deserted[room.code] = not vacant, since

    def remove(self, code: str) -> None:
        self.listings.pop(code, None)
        self._deserted.pop(code, None)
        self._changes[code] = None

    def take_changes(self) -> dict[str, Listing | None]:
        changes, self._changes = self._changes, {}
        return changes

    def deserted_by(self, tended_ms: int) -> list[str]:
        return [code for code, (_, since) in self._deserted.items() if since <= tended_ms]

    def expendable(self, tended_ms: int) -> Iterator[tuple[tuple[bool, int], str]]:
        """Rooms that may make way, under a rank: vacant ones first, then the longest deserted."""
        for code, (has_seats, since) in self._deserted.items():
            if not has_seats or tended_ms - since >= LONG_GONE_MS:
                yield (has_seats, since - tended_ms), code

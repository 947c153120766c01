"""Each neighbour by name, with what it does and what must hold beside it."""

from functools import partial

from minedash_cli.bench.neighbours import boardgen, daily, network, rooms, store, teams
from minedash_cli.bench.neighbours.scene import Neighbour

_GHOSTS_MOVE = "the ghosts move"
_SERVED = f"another address is served within {boardgen.SERVED_WITHIN_MS:,} ms"

NEIGHBOURS = {
    "ghosts": Neighbour(rooms.ghosts, "Visitors to a shared race of 32", _GHOSTS_MOVE),
    "full-logs": Neighbour(
        rooms.full_logs, "Visitors to a race of 32 with full logs", _GHOSTS_MOVE
    ),
    "headers": Neighbour(
        network.headers,
        "Endless headers, and half requests",
        f"cut off within {network.CUT_OFF_WITHIN_MB} MB, and {network.CLOSED_WITHIN_S} s",
    ),
    "left-rooms": Neighbour(
        rooms.left_rooms, "Rooms opened and left, up to the limit", "a newcomer gets a room"
    ),
    "bots": Neighbour(rooms.bots, "Rooms of 31 bots from one address", "another room's bots move"),
    "fast-bots": Neighbour(
        rooms.fast_bots, "Rooms of the fastest bots from one address", "another room's bots move"
    ),
    "reviews": Neighbour(boardgen.reviews, "Eight sockets repeat `get_review`", _SERVED),
    "first-clicks": Neighbour(
        boardgen.first_clicks, "Eight sockets repeat no-guess Hard starts", _SERVED
    ),
    "restarts": Neighbour(
        boardgen.restarts, "Sixteen sockets restart Expert and the densest 30 by 30", _SERVED
    ),
    "puzzles": Neighbour(
        boardgen.puzzles,
        "One address repeats puzzles and reviews",
        f"others' puzzles come within {boardgen.PUZZLE_MS} ms at p99",
    ),
    "slow-link": Neighbour(
        network.slow_link,
        "A 64 kbit/s link in a room of 32",
        f"its own answers come within {network.SLOW_ANSWER_MS:,} ms",
    ),
    "renames": Neighbour(
        rooms.renames,
        f"{rooms.RENAMES_PER_S} renames a second before 100 watchers",
        "a view for every two renames at most",
    ),
    "teams": Neighbour(
        teams.shared_boards,
        f"Teams of 32 and of 4 flag {teams.MOVES_PER_S} times a second each",
        "they lose no move",
    ),
    "midnight": Neighbour(
        daily.midnight,
        f"1,000 start the day's board within {daily.ARRIVE_WITHIN_S} s",
        "each gets an attempt at the one board",
    ),
    "full-day": Neighbour(
        daily.full_day,
        f"A day of {daily.ATTEMPTS:,} attempts",
        f"at most {daily.DAY_MB} MB; its table's p99 < {daily.TABLE_MS} ms",
    ),
    "maxmemory": Neighbour(
        store.maxmemory, "Redis at `maxmemory`", "a race finishes, and new rooms wait", None
    ),
    "shares": Neighbour(
        store.shares,
        f"Races of 32 shared up to a cap of {store.SHARE_CAP_BYTES / 1e6:g} MB",
        "the cap holds",
    ),
    **{
        f"fsync-{ms}": Neighbour(
            partial(store.slow_fsync, ms / 1000),
            f"Redis answers after {ms} ms",
            "a replica can take over",
            None,
        )
        for ms in (150, 700)
    },
    "flush": Neighbour(
        store.flush, "Redis is flushed", "it is noticed, and later saves open", None
    ),
}

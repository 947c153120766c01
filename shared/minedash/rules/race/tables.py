"""Runs that go in a table: asking for the day's board, and handing over a result."""

from minedash.protocol.client import Challenge, Create, TableEntryMessage
from minedash.rules.model.entry import Posting, RunResult, TableEntry, run_id
from minedash.rules.model.race import Race
from minedash.rules.model.room import BoardRequest, Options, Room, Seat
from minedash.rules.variants import daily


def ask_for_days_board(room: Room, day: str, create: Create) -> None:
    """The run belongs to this day, whenever it ends."""
    entry = TableEntry(day, None, _run(day, create), create.show_name)
    room.options = Options(daily.SPEC, daily.PENALTY)
    room.board_request = BoardRequest(room.next_race, daily.SPEC, entry=entry)


def challenge_entry(challenge: Challenge) -> TableEntry:
    share = challenge.share
    return TableEntry(None, share, _run(share, challenge), challenge.show_name)


def _run(table: str, entry: TableEntryMessage) -> str | None:
    """A bot's key is ignored, so the table has no run that could be named or listed later."""
    return None if entry.bot else run_id(table, entry.key)


def seat_with_key(room: Room, key: str) -> Seat | None:
    """An attempt belongs to its key, even on a device that never had the seat's token."""
    source = room.race or room.board_request
    entry = source.entry if source else None
    if entry and entry.day and entry.run == run_id(entry.day, key):
        return next(iter(room.seats.values()), None)
    return None


def is_owed_a_result(room: Room) -> bool:
    """Then the room is not deserted: it is kept, and kept running, though nobody is there."""
    race = room.live_race
    return bool(room.posting or (race and race.clock.running and race.entry and race.entry.run))


def note_result(room: Room, race: Race) -> None:
    if race.entry is None or race.entry.run is None:
        return
    (racer,) = (racer for racer in race.racers.values() if racer.kind != "ghost")
    name, animal = (racer.name, racer.animal) if race.entry.show_name else (None, None)
    percent = race.percent(racer.board.uncovered)
    result = RunResult(name, animal, racer.time_ms, percent, racer.hits, racer.hinted)
    room.posting = Posting(race.entry, result)

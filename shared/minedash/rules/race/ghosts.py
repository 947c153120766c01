"""Challenges: a shared race's players come back as ghosts, and play their logs again."""

from minedash.board.cells import count_uncovered
from minedash.protocol.names import unique_name
from minedash.protocol.terms import MAX_SEATS
from minedash.rules.events import BoardChanged, Step
from minedash.rules.race import play
from minedash.rules.race.state import Race, Racer
from minedash.rules.record import RaceRecord
from minedash.rules.room.state import Room


def haunt(room: Room, record: RaceRecord) -> Race:
    """A race on the record's board, with its best players and a place left for the visitor."""
    race = Race(room.next_race, "challenge", record.size, record.penalty, record.layout)
    for original in record.racers[: MAX_SEATS - 1]:
        result = original.standing.copy()
        result["seat"], result["kind"], result["points"] = room.next_seat, "ghost", 0
        result["name"] = unique_name(result["name"], (r.name for r in race.racers.values()))
        room.next_seat += 1
        race.ghost_results.append(result)
        race.racers[result["seat"]] = Racer(
            result["seat"],
            result["name"],
            result["colour"],
            "ghost",
            original.start.cells,
            count_uncovered(original.start.cells),
            late=result["late"],
            handicap_s=result["handicap_s"],
            start_ms=original.start.at_ms,
            restored=original.start if original.restored else None,
            overflowed=original.overflowed,
            log=list(original.moves),
        )
    return race


def next_move_ms(racer: Racer) -> int | None:
    if racer.kind == "ghost" and racer.seq < len(racer.log):
        return racer.log[racer.seq].at_ms
    return None


def catch_up(step: Step, race: Race, clock_ms: int) -> None:
    for racer in race.racers.values():
        while (at_ms := next_move_ms(racer)) is not None and at_ms <= clock_ms:
            move = racer.log[racer.seq]
            racer.seq += 1
            public = play.apply(race, racer, move.action, move.cell, at_ms)
            step.events.append(BoardChanged(racer.seat, public))

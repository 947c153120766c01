"""Challenges: a shared race's players come back as ghosts, and play their logs again."""

from minedash.board.cells import count_uncovered
from minedash.protocol.names import unique_name
from minedash.protocol.terms import FREEZE_MS, MAX_SEATS, SOLO_FREEZE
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
            record.layout.opened,
            record.layout.opened_count,
            late=result["late"],
            handicap_s=result["handicap_s"],
            start_ms=original.start.at_ms,
            waiting=result["resumed"],
            restored=original.start if result["resumed"] else None,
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
        if racer.waiting and (start := racer.restored) and start.at_ms <= clock_ms:
            racer.cells, racer.uncovered = start.cells, count_uncovered(start.cells)
            racer.frozen_until_ms, racer.waiting = start.frozen_until_ms, False
            step.events.append(BoardChanged(racer.seat, public=True))
        while (at_ms := next_move_ms(racer)) is not None and at_ms <= clock_ms:
            move = racer.log[racer.seq]
            racer.seq += 1
            public = play.apply(race, racer, move.action, move.cell, at_ms)
            if racer.status == "out" and not _has_gone_out(race, racer):
                # The hit came while the game was still solo, where nobody goes out.
                racer.status, racer.stopped_ms = "racing", None
                racer.frozen_until_ms = at_ms + FREEZE_MS[SOLO_FREEZE]
            step.events.append(BoardChanged(racer.seat, public))


def _has_gone_out(race: Race, ghost: Racer) -> bool:
    result = next(result for result in race.ghost_results if result["seat"] == ghost.seat)
    return result["status"] == "out" and ghost.seq == len(ghost.log)

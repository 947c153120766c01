"""Challenges: a shared race's players come back as ghosts, and play their logs again."""

from minedash.board.cells import count_uncovered
from minedash.protocol.names import unique_name
from minedash.protocol.terms import FREEZE_MS, MAX_SEATS, SOLO_FREEZE
from minedash.rules import variants
from minedash.rules.model.board import Racer
from minedash.rules.model.events import Step
from minedash.rules.model.race import Race
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import Room
from minedash.rules.race import play


def race_against(room: Room, record: RaceRecord) -> Race:
    """A race on the record's board, with its best players and a place left for the visitor."""
    race = Race(room.next_race, variants.CHALLENGE, record.spec, record.penalty, record.layout)
    for original in record.racers[: MAX_SEATS - 1]:
        seat, result = room.next_seat, original.standing.copy()
        room.next_seat += 1
        result["seat"], result["kind"], result["points"] = seat, "ghost", 0
        result["name"] = unique_name(result["name"], (r.name for r in race.racers.values()))
        race.ghost_results.append(result)

        board = race.new_board(seat)
        board.log = [move._replace(seat=seat) for move in original.moves]
        board.overflowed = original.overflowed
        board.restored = original.start if result["resumed"] else None
        ghost = race.add(Racer(seat, result["name"], result["colour"], "ghost", board))
        ghost.late, ghost.handicap_s = result["late"], result["handicap_s"]
        ghost.start_ms, ghost.waiting = original.start.at_ms, result["resumed"]
    return race


def next_move_ms(racer: Racer) -> int | None:
    if racer.kind == "ghost" and racer.seq < len(racer.board.log):
        return racer.board.log[racer.seq].at_ms
    return None


def catch_up(step: Step, race: Race, clock_ms: int) -> None:
    for racer in race.racers.values():
        board = racer.board
        if racer.waiting and (start := board.restored) and start.at_ms <= clock_ms:
            board.cells, board.uncovered = start.cells, count_uncovered(start.cells)
            racer.frozen_until_ms, racer.waiting = start.frozen_until_ms, False
            step.board_changed(board, public=True)
        while (at_ms := next_move_ms(racer)) is not None and at_ms <= clock_ms:
            move = board.log[racer.seq]
            racer.seq += 1
            public = play.apply(race, racer, move.action, move.cell, at_ms)
            if racer.status == "out" and not _has_gone_out(race, racer):
                # The hit came while the game was still solo, where nobody goes out.
                racer.out_ms, racer.frozen_until_ms = None, at_ms + FREEZE_MS[SOLO_FREEZE]
            step.board_changed(board, public=public)


def _has_gone_out(race: Race, ghost: Racer) -> bool:
    result = next(result for result in race.ghost_results if result["seat"] == ghost.seat)
    return result["status"] == "out" and ghost.seq == len(ghost.board.log)

"""Challenges: a shared race's players come back as ghosts, and play their logs again."""

from minedash.board.cells import MINE
from minedash.rules import variants
from minedash.rules.model.board import Board, Racer
from minedash.rules.model.events import Step
from minedash.rules.model.ghost import Lineup
from minedash.rules.model.race import Race
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import Room

STEP_MS = 500
"""Ghosts are shown in steps, so that a room wakes no more often for many busy ones than for one."""


def race_against(room: Room, record: RaceRecord) -> Race:
    race = Race(room.next_race, variants.CHALLENGE, record.spec, record.penalty, record.layout)
    line_up(race, record.lineup)
    room.next_seat = len(race.racers) + 1
    return race


def line_up(race: Race, lineup: Lineup) -> None:
    """Add the ghosts, as they stand at `race.ghosts_ms`."""
    race.lineup = lineup
    for ghost in lineup.ghosts:
        result = ghost.result
        board = Board(result["seat"], race.dealt_cells, race.dealt_count, log=ghost.log)
        board.restored, board.overflowed = ghost.restored, ghost.overflowed
        racer = race.add(Racer(result["seat"], result["name"], result["colour"], "ghost", board))
        racer.late, racer.handicap_s = result["late"], result["handicap_s"]
        racer.animal, racer.gentle, racer.hints = (
            result["animal"],
            result["gentle"],
            result["hints"],
        )
        racer.start_ms = ghost.start_ms
    _place(race, lineup)


def catch_up(step: Step, race: Race, clock_ms: int) -> None:
    """To the last whole step, or to the very moment if the race has ended."""
    if race.lineup is None:
        return
    shown_ms = min(clock_ms if race.ending else _whole_steps(clock_ms), race.lineup.last_change_ms)
    if shown_ms > race.ghosts_ms:
        race.ghosts_ms = shown_ms
        for racer in _place(race, race.lineup):
            step.moved(racer, public=True)


def next_step_ms(race: Race, present_ms: int) -> int | None:
    """A room that is behind skips the steps that nobody saw."""
    if race.lineup is None or race.ghosts_ms >= race.lineup.last_change_ms:
        return None
    return max(_whole_steps(race.ghosts_ms) + STEP_MS, _whole_steps(present_ms))


def _whole_steps(clock_ms: int) -> int:
    return clock_ms - clock_ms % STEP_MS


def _place(race: Race, lineup: Lineup) -> list[Racer]:
    """Returns those whose boards changed."""
    changed = []
    for seat, replay in lineup.replays.items():
        racer, position = race.racers[seat], replay.at(race.ghosts_ms)
        board = racer.board
        if board.cells != position.cells:
            changed.append(racer)
        racer.hits = position.cells.count(MINE)
        board.cells, board.uncovered, racer.frozen_until_ms, racer.out_ms, board.cleared_ms = (
            position
        )
    return changed

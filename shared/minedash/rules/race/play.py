"""Moves: each applied exactly once, in order, and paid for if it hits a mine."""

from minedash.board.cells import COVERED, QUESTION
from minedash.board.layout import Layout
from minedash.board.moves import MARKS, Action, Outcome, mark, play
from minedash.protocol.client import Move
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.server import Blast
from minedash.protocol.terms import FREEZE_MS
from minedash.rules.events import BoardChanged, Step
from minedash.rules.race.state import Race, Racer
from minedash.rules.record import LoggedMove
from minedash.rules.room.state import Connection, Order

MAX_LOGGED_MOVES = 1000
MAX_LOGGED_CLASSIC_MOVES = 2000


def make_move(step: Step, seat: int, connection: Connection, move: Move) -> bool:
    """Answer a numbered move. True if the racer is no longer racing, which may end the race."""
    race = step.room.race
    if race is None or race.number != move.race or seat not in race.racers:
        raise RefusalError("stale_race")
    if move.cell >= len(race.racers[seat].cells):
        raise RefusalError("out_of_range", "There is no such square.")
    if move.action == "question" and not race.classic:
        raise RefusalError("out_of_turn", "Only classic has question marks.")

    racer = race.racers[seat]
    if move.seq <= racer.seq:
        step.events.append(BoardChanged(seat, public=False))
    elif race.classic and step.room.order:
        pass  # The first uncover is still waiting for its mines. This move will be sent again.
    elif move.seq > racer.seq + 1:
        error = step.refuse(connection, RefusalError("out_of_sequence"))
        error["seq"], error["next_seq"] = move.seq, racer.seq + 1
    elif code := _forbidden(race, racer, race.clock.read(step.now)):
        refuse_for_good(step, racer, connection, code)
    elif race.layout is None and _lays_mines(racer, move):
        step.room.order = Order(race.number, race.size, move.cell, race.no_guess)
        step.changed()
    else:
        accept(step, race, racer, move.action, move.cell)
    return racer.status != "racing"


def accept(step: Step, race: Race, racer: Racer, action: Action, cell: int) -> None:
    at_ms = race.clock.read(step.now)
    racer.seq += 1
    public = apply(race, racer, action, cell, at_ms)
    if len(racer.log) < (MAX_LOGGED_CLASSIC_MOVES if race.classic else MAX_LOGGED_MOVES):
        racer.log.append(LoggedMove(at_ms, action, cell, race.percent(racer)))
    else:
        racer.overflowed = True
    step.events.append(BoardChanged(racer.seat, public))


def refuse_for_good(
    step: Step, racer: Racer, connection: Connection | None, code: ErrorCode
) -> None:
    """Use up the move's number, so that sending it again later cannot make it land."""
    racer.seq += 1
    if connection:
        step.refuse(connection, RefusalError(code))["seq"] = racer.seq
    step.events.append(BoardChanged(racer.seat, public=False))


def apply(race: Race, racer: Racer, action: Action, cell: int, at_ms: int) -> bool:
    """Play an accepted move on the racer's board. True if rivals can see a difference."""
    outcome = _outcome(race.layout, racer.cells, action, cell, classic=race.classic)
    racer.cells = outcome.cells
    racer.taps += 1
    if outcome.opened:
        racer.uncovered += outcome.opened
        racer.last_safe_ms = at_ms
    if outcome.hits:
        racer.hits += len(outcome.hits)
        racer.blast = Blast(cell=cell, mines=outcome.hits)
    if outcome.cleared:
        racer.status, racer.stopped_ms = "cleared", at_ms
    elif outcome.hits and race.penalty == "out":
        racer.status, racer.stopped_ms = "out", at_ms
    elif outcome.hits:
        racer.frozen_until_ms = at_ms + FREEZE_MS[race.penalty]
    return bool(outcome.opened or outcome.hits)


def _outcome(
    layout: Layout | None, cells: str, action: Action, cell: int, *, classic: bool
) -> Outcome:
    if layout:
        return play(layout, cells, action, cell, classic=classic)
    return Outcome(mark(cells, action, cell) if action in MARKS else cells)


def _lays_mines(racer: Racer, move: Move) -> bool:
    return move.action == "uncover" and racer.cells[move.cell] in (COVERED, QUESTION)


def _forbidden(race: Race, racer: Racer, at_ms: int) -> ErrorCode | None:
    if race.ending or not race.started or racer.status != "racing" or racer.waiting:
        return "not_racing"
    if race.covered:
        return "paused"
    return "frozen" if at_ms < racer.frozen_until_ms else None

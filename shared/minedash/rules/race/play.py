"""Moves: each applied exactly once, in order, and paid for if it hits a mine."""

from minedash.board.cells import COVERED, QUESTION
from minedash.board.layout import Layout
from minedash.board.moves import MARKS, Action, Outcome, mark, play
from minedash.protocol.client import Move
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.server import Blast
from minedash.rules.model.board import Board, Racer, SeenBoard
from minedash.rules.model.events import BoardChanged, Step
from minedash.rules.model.log import LoggedMove
from minedash.rules.model.penalty import freeze_ms, puts_out
from minedash.rules.model.race import Race
from minedash.rules.model.room import BoardRequest
from minedash.rules.race import shared_board

_LOGGED_PER_CELL = 2
"""On a board too large for its variant's `max_logged_moves`."""
_MOST_LOGS_PER_BOARD = 4
"""A team's log may be as long as its members' would have been, up to so many."""


class MissingMoveError(RefusalError):
    def __init__(self, next_seq: int) -> None:
        super().__init__("out_of_sequence")
        self.next_seq = next_seq


def make_move(step: Step, seat: int, move: Move) -> bool:
    """Answer a numbered move. True if the racer is no longer racing, which may end the race."""
    race = step.room.race
    if race is None or race.number != move.race or seat not in race.racers:
        raise RefusalError("stale_race")
    racer = race.racers[seat]
    if move.cell >= len(racer.board.cells):
        raise RefusalError.of("no_such_square")
    if move.action == "question" and not race.variant.classic_moves:
        raise RefusalError.of("no_question_marks")

    if move.seq <= racer.seq:
        step.events.append(BoardChanged(seat, public=False))
    elif race.layout is None and step.room.board_request:
        # The first uncover is still waiting for its mines. This move will be sent again.
        if move.id is not None:
            raise RefusalError("busy", retry_after_ms=250)
    elif move.seq > racer.seq + 1:
        raise MissingMoveError(racer.seq + 1)
    elif code := _forbidden(race, racer, race.clock.read(step.now)):
        # This uses up the move's number, so that sending it again later cannot make it land.
        racer.seq += 1
        step.events.append(BoardChanged(seat, public=False))
        raise RefusalError(code)
    elif race.layout is None and _lays_mines(racer, move):
        step.room.board_request = BoardRequest(race.number, race.spec, move.cell, race.no_guess)
        step.changed()
    elif _is_void_chord(race, racer, move, race.clock.read(step.now)):
        # Left out of the log, where a replay would carry it out.
        racer.seq, racer.taps = racer.seq + 1, racer.taps + 1
        step.events.append(BoardChanged(seat, public=False))
    else:
        accept(step, race, racer, move.action, move.cell)
    return racer.status != "racing"


def accept(step: Step, race: Race, racer: Racer, action: Action, cell: int) -> None:
    at_ms, board = race.clock.read(step.now), racer.board
    racer.seq += 1
    public = _apply(race, racer, action, cell, at_ms)
    if not board.overflowed and len(board.log) < _most_logged(race, board):
        board.log.append(LoggedMove(at_ms, action, cell, race.percent(board.uncovered), racer.seat))
    else:
        board.overflowed = True
    step.moved(racer, public=public)


def _most_logged(race: Race, board: Board) -> int:
    most_each = max(race.variant.max_logged_moves, _LOGGED_PER_CELL * race.spec.area)
    return most_each * min(len(board.seats), _MOST_LOGS_PER_BOARD)


def _apply(race: Race, racer: Racer, action: Action, cell: int, at_ms: int) -> bool:
    """Play an accepted move on the racer's board. True if rivals can see a difference."""
    board = racer.board
    outcome = _outcome(race.layout, board.cells, action, cell, classic=race.variant.classic_moves)
    before, board.cells = board.cells, outcome.cells
    if board.team and outcome.cells != before:
        shared_board.credit(racer, before, cell)
    racer.taps += 1
    if outcome.opened:
        board.uncovered += outcome.opened
        racer.opened += outcome.opened
        board.last_safe_ms = at_ms
    if outcome.hits:
        racer.hits += len(outcome.hits)
        racer.blast = Blast(cell=cell, mines=outcome.hits)
    if outcome.cleared:
        board.cleared_ms = at_ms
    elif outcome.hits and puts_out(race.penalty, gentle=racer.gentle):
        racer.out_ms = at_ms
        racer.last_seen = SeenBoard(board.cells, board.authors) if board.team else None
    elif outcome.hits:
        racer.frozen_until_ms = at_ms + freeze_ms(race.penalty, gentle=racer.gentle)
    return bool(outcome.opened or outcome.hits)


def _outcome(
    layout: Layout | None, cells: str, action: Action, cell: int, *, classic: bool
) -> Outcome:
    if layout:
        return play(layout, cells, action, cell, classic=classic)
    return Outcome(mark(cells, action, cell) if action in MARKS else cells)


def _is_void_chord(race: Race, racer: Racer, move: Move, at_ms: int) -> bool:
    is_shared = move.action == "chord" and len(racer.board.seats) > 1
    return is_shared and shared_board.is_overtaken(race, racer, move, at_ms)


def _lays_mines(racer: Racer, move: Move) -> bool:
    return move.action == "uncover" and racer.board.cells[move.cell] in (COVERED, QUESTION)


def _forbidden(race: Race, racer: Racer, at_ms: int) -> ErrorCode | None:
    if race.ending or not race.started or racer.status != "racing" or racer.waiting:
        return "not_racing"
    if race.covered:
        return "paused"
    return "frozen" if at_ms < racer.frozen_until_ms else None

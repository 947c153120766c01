"""Holds the moves that a player made, and the boards that they were shown, against the store."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from minedash.board.moves import play
from tests.chaos.ledger import Claim, boards_by_taps, compare


class BrokenPromiseError(Exception):
    pass


class LossError(BrokenPromiseError):
    """Something that was acknowledged is not there, or is there twice."""


class SeenBoard(NamedTuple):
    seq: int
    taps: int
    cells: str | None


class RaceHistory:
    """One player's side of one race."""

    def __init__(self):
        self.moves = {}
        """By number."""
        self.boards = [SeenBoard(0, 0, None)]

    @property
    def acknowledged(self):
        return self.boards[-1].seq

    def note_board(self, who, board):
        if board["seq"] < self.acknowledged:
            raise LossError(
                f"{who}: the board went from move {self.acknowledged} to {board['seq']}"
            )
        self.boards.append(SeenBoard(board["seq"], board["taps"], board["cells"]))

    def check(self, who, layout, racer):
        """The racer's stored log must be these moves, and pass through every one of the boards."""
        shared_log = racer.board.log
        log = [(move.action, move.cell) for move in shared_log if move.seat == racer.seat]
        if len(log) < self.boards[-1].taps:
            raise LossError(f"{who}: move {self.acknowledged} was acknowledged, and is not stored")

        def after(cells, move):
            return play(layout, cells, move.action, move.cell, classic=False).cells

        is_own = [move.seat == racer.seat for move in shared_log]
        replay = boards_by_taps(is_own, accumulate(shared_log, after, initial=layout.opened))
        mine_hits = {("uncover", mine) for mine in layout.mines}
        # Moves that came after the end have used up numbers since the race was read.
        stored = SeenBoard(max(racer.seq, self.acknowledged), len(log), racer.board.cells)
        for before, board in pairwise([*self.boards, stored]):
            # A refusal can be lost. The rules refuse only in a stop, in a freeze and after the end.
            may_refuse = (
                board.cells is None
                or not mine_hits.isdisjoint(log[max(before.taps - 1, 0) : board.taps])
                or board.taps == len(log)
            )
            made = (self.moves[seq] for seq in range(before.seq + 1, board.seq + 1))
            claims = [
                Claim(move.action, move.cell, certain=not (may_refuse or move.in_doubt))
                for move in made
                if not move.refusal
            ]
            lost, repeated = compare(claims, log[before.taps : board.taps])
            if lost or repeated:
                raise LossError(f"{who}: by move {board.seq}, {lost} lost and {repeated} repeated")
            if board.taps < before.taps or board.cells not in replay[board.taps]:
                raise LossError(f"{who}: the log never gives the board of move {board.seq}")

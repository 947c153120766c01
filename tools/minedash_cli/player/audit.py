"""Checks the server's promise from outside: no acknowledged move is lost or applied twice.

Each board must follow from the board before it and the moves acknowledged in between. The audit
knows no layout, so it expects an uncovered cell to show something, and after that never to change.
On a team's board any mark may be a teammate's, and may have stopped an uncover. There it expects
only that the taps add up, and that what has shown stays.
"""

from minedash.board.cells import COVERED, FLAG, QUESTION
from minedash.board.moves import MARKS, mark
from minedash.protocol.server import BoardView, RoomView
from minedash.resend import Move

MAX_FINDINGS = 20

_BLANK = COVERED + QUESTION
_HIDDEN = _BLANK + FLAG
_SOMETHING = "#"


class Audit:
    def __init__(self) -> None:
        self.lost = 0
        self.repeated = 0
        self.findings: list[str] = []
        """A sentence for each of the first few faults."""
        self._board: BoardView | None = None
        self._expected: str | None = None
        self._is_shared = False
        """A withheld board does not say, so this is as the last one that was shown."""

    def check_board(self, board: BoardView, answered: list[Move]) -> None:
        before, self._board = self._board, board
        if before is None or board["race"] > before["race"]:
            self._expected = None
        elif board["race"] < before["race"]:
            self._lose(max(before["seq"], 1), f"the seat went back from race {before['race']}")
        elif board["seq"] < before["seq"]:
            self._lose(before["seq"] - board["seq"], f"it went back from move {before['seq']}")
        elif board["seq"] - before["seq"] > len(answered):
            self._expected = None  # Another tab has been playing this seat.
        else:
            self._check_taps(board["taps"] - before["taps"], answered)
        if (cells := board["cells"]) is not None:
            self._is_shared = "authors" in board
            if self._is_shared:
                cells = cells.replace(FLAG, COVERED)
            if self._expected is not None and self._expected != cells:
                self._check_cells(self._expected, cells, over=board["status"] != "racing")
            self._expected = cells

    def check_room(self, room: RoomView, seat: int | None) -> None:
        board, race = self._board, room["race"]
        if board is None:
            return
        if room["next_race"] <= board["race"]:
            self.lose_race("the room has forgotten this race")
        elif race and race["race"] == board["race"]:
            # The last board may be yet to come, so only too few taps prove anything.
            for standing in race["standings"] or ():
                if standing["seat"] == seat and standing["taps"] < board["taps"]:
                    missing = board["taps"] - standing["taps"]
                    self._lose(missing, f"the standings count {standing['taps']} taps")

    def lose_race(self, why: str) -> None:
        if self._board and self._board["seq"]:
            self._lose(self._board["seq"], why)
        self._board = None

    def _check_taps(self, taps: int, answered: list[Move]) -> None:
        accepted = [move for move in answered if move.refusal is None]
        if taps == len(accepted):
            for move in accepted:
                self._expect(move)
        elif taps > len(accepted):
            self.repeated += taps - len(accepted)
            self._note(f"{len(accepted)} accepted moves added {taps} taps")
        elif taps < (certain := sum(not move.in_doubt for move in accepted)):
            self._lose(certain - taps, f"{certain} accepted moves added {taps} taps")
        else:
            self._expected = None  # Some were refused unheard, and there is no telling which.

    def _expect(self, move: Move) -> None:
        cells, cell = self._expected, move.cell
        if cells is None or self._is_shared:
            return
        if move.action in MARKS:
            self._expected = mark(cells, move.action, cell)
        elif move.action == "uncover" and cells[cell] in _BLANK:
            assert self._board
            seen = self._board["cells"]
            shown = seen[cell] if seen and seen[cell] not in _HIDDEN else _SOMETHING
            self._expected = cells[:cell] + shown + cells[cell + 1 :]

    def _check_cells(self, expected: str, cells: str, *, over: bool) -> None:
        wrong = [
            cell
            for cell, (wanted, seen) in enumerate(zip(expected, cells, strict=True))
            if wanted != seen and not _may_become(wanted, seen, over)
        ]
        if wrong:
            # One move can open many cells, so this proves one loss and no more.
            self._lose(1, f"cells {wrong} do not show what was acknowledged")

    def _lose(self, count: int, why: str) -> None:
        self.lost += count
        self._note(why)

    def _note(self, why: str) -> None:
        assert self._board
        self._expected = None
        if len(self.findings) < MAX_FINDINGS:
            self.findings.append(f"race {self._board['race']}, move {self._board['seq']}: {why}")


def _may_become(wanted: str, seen: str, over: bool) -> bool:
    """Openings and chords uncover cells that no move named, and a clear flags the mines."""
    if seen in _HIDDEN:
        return over and seen == FLAG and wanted in _BLANK
    return wanted in _HIDDEN or wanted == _SOMETHING

"""What is different about a board that a team plays on at once."""

from minedash.board.cells import COVERED, DIGITS, FLAG, MINE, neighbours
from minedash.protocol.client import Move
from minedash.rules.model.board import AUTHORS, NOBODY, Racer
from minedash.rules.model.race import Race

SEEN_AFTER_MS = 1_000
"""For a client that does not say what it saw: how long a teammate's move may take to reach it."""


def credit(racer: Racer, before: str, tapped: int) -> None:
    """Note whose move changed the board. The flags that a clear puts down are nobody's."""
    board, authors = racer.board, list(racer.board.authors)
    for cell, (was, shown) in enumerate(zip(before, board.cells, strict=True)):
        if shown != was and (shown != FLAG or cell == tapped):
            authors[cell] = NOBODY if shown == COVERED else AUTHORS[racer.colour]
    board.authors = "".join(authors)


def is_overtaken(race: Race, racer: Racer, chord: Move, at_ms: int) -> bool:
    """Whether a chord counts on other flags than its player saw.

    It never asks if the chord would hit, since then doing nothing would be a free look at a mine.
    """
    board = racer.board
    around = neighbours(race.spec.width, race.spec.height)[chord.cell]
    if chord.flags is not None:
        return set(chord.flags) != {cell for cell in around if board.cells[cell] in FLAG + MINE}
    touched = _lately_touched(race, racer, at_ms - SEEN_AFTER_MS)
    return any(cell in touched and board.cells[cell] not in DIGITS for cell in around)


def _lately_touched(race: Race, racer: Racer, since_ms: int) -> set[int]:
    """By teammates. A log that is full cannot say when, so then it is all of their cells."""
    board = racer.board
    if board.overflowed:
        own = NOBODY + AUTHORS[racer.colour]
        return {cell for cell, author in enumerate(board.authors) if author not in own}
    around, touched = neighbours(race.spec.width, race.spec.height), set()
    for index in reversed(range(len(board.log))):
        move = board.log[index]
        if move.at_ms <= since_ms:
            break
        if move.seat != racer.seat and move.action == "chord":
            touched |= {cell for cell in around[move.cell] if board.cells[cell] == MINE}
        elif move.seat != racer.seat:
            touched.add(move.cell)
    return touched

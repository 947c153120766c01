"""Seeded positions, and slow, obvious checks to hold the solvers against."""

from minedash.board.cells import COVERED, DIGITS, MINE, count_uncovered, neighbours
from minedash.board.deduction import Deducer
from minedash.board.layout import Layout
from minedash.board.moves import play


def drawn(picture):
    """(width, height, cells) of a board drawn in rows."""
    rows = picture.split()
    return len(rows[0]), len(rows), "".join(rows)


def random_layout(shape, rng):
    """Any layout whose opening is a zero. It may well need a guess."""
    opening = rng.randrange(shape.area)
    clear = {opening, *neighbours(shape.width, shape.height)[opening]}
    mines = rng.sample([cell for cell in range(shape.area) if cell not in clear], shape.mines)
    return Layout(shape.width, shape.height, tuple(sorted(mines)), opening)


def clears_by_deduction(layout):
    deducer, cells = Deducer(layout.width, layout.height), layout.opened
    while safe := deducer.safe_cells(cells):
        for cell in safe:
            cells = play(layout, cells, "uncover", cell, classic=False).cells
    return count_uncovered(cells) == layout.safe_count


def careless_positions(layout, rng):
    """The unfinished positions of a game with lucky guesses, hits and flags placed at random."""
    deducer, cells = Deducer(layout.width, layout.height), layout.opened
    while count_uncovered(cells) < layout.safe_count:
        yield cells
        hidden = [cell for cell, shown in enumerate(cells) if shown not in DIGITS + MINE]
        safe = deducer.safe_cells(cells)
        cell = rng.choice(safe if safe and rng.random() < 0.95 else hidden)
        for action, target in (("flag", rng.choice(hidden)), ("unmark", cell), ("uncover", cell)):
            cells = play(layout, cells, action, target, classic=False).cells


def could_be_mine(width, cells, cell, numbers, mines, total=None):
    """Whether these numbers, these mines and the total, if given, allow a mine on `cell`."""
    return _has_placing(width, cells, numbers, {*mines, cell}, total)


def could_be_safe(width, cells, cell, numbers, mines, total=None):
    return _has_placing(width, f"{cells[:cell]}0{cells[cell + 1 :]}", numbers, set(mines), total)


def _has_placing(width, cells, numbers, placed, total):
    around = neighbours(width, len(cells) // width)
    hidden = {c for c, shown in enumerate(cells) if shown not in DIGITS}
    groups = [(hidden.intersection(around[n]), int(cells[n])) for n in sorted(numbers)]
    open_cells = list(dict.fromkeys(c for group, _ in groups for c in sorted(group - placed)))
    if total is not None:
        groups.append((hidden, total))

    def fits(placed, empty, rest):
        if any(not len(group & placed) <= n <= len(group - empty) for group, n in groups):
            return False
        return (
            not rest
            or fits(placed | {rest[0]}, empty, rest[1:])
            or fits(placed, empty | {rest[0]}, rest[1:])
        )

    return fits(placed, set(), open_cells)


def provably_safe(width, cells, total):
    """Every covered cell that no placing of the mines can reach, by search."""
    numbers = [cell for cell, shown in enumerate(cells) if shown in DIGITS]
    shown_mines = [cell for cell, shown in enumerate(cells) if shown == MINE]
    return {
        cell
        for cell, shown in enumerate(cells)
        if shown not in DIGITS + MINE
        and not could_be_mine(width, cells, cell, numbers, shown_mines, total)
    }


def assert_proves_a_mine(layout, cells, proof):
    """No placing that fits what the proof names leaves its cell safe."""
    total = len(layout.mines) if "left to find" in proof["reason"] else None
    cell, numbers, mines = proof["cell"], proof["numbers"], proof["mines"]
    assert cell not in mines
    assert {cell, *mines} <= set(layout.mines)
    assert not could_be_safe(layout.width, cells, cell, numbers, mines, total)


def assert_proof_holds(layout, cells, proof):
    """The proof stands on what it names alone, and on the mine total only if it says so."""
    counts_mines = "left to find" in proof["reason"] or "accounted for" in proof["reason"]
    total = len(layout.mines) if counts_mines else None
    assert cells[proof["cell"]] in COVERED + "F?"
    assert proof["cell"] not in layout.mines
    assert set(proof["mines"]) <= set(layout.mines)
    assert all(cells[number] in DIGITS for number in proof["numbers"])
    assert not could_be_mine(
        layout.width, cells, proof["cell"], proof["numbers"], proof["mines"], total
    )
    assert ("flag on it is wrong" in proof["reason"]) == (cells[proof["cell"]] == "F")
    assert proof["reason"].count(".") == 1

"""A proof in one plain sentence. The client lights the numbers and mines that it speaks of."""

from minedash.board.cells import FLAG
from minedash.board.deduction import Deduction, MineDeduction


def for_deduction(cells: str, deduction: Deduction) -> str:
    first = int(cells[deduction.numbers[0]])
    known = len(deduction.mines)
    if first == 0:
        return "An empty square touches no mine, so this square is safe"
    if len(deduction.numbers) == 1:
        found = _mines(known, "known ")
        return f"The {first} already touches {found}, so this square beside it is safe"

    second = int(cells[deduction.numbers[1]])
    forcing, forced = f"The {second}", f"the {first}"
    if first == second:
        forcing, forced = f"One {second}", f"the other {first}"
    helped = f", with {_mines(known, 'known ')}," if known else ""
    return (
        f"{forcing} must have {_mines(first - known)} in the squares it shares with {forced}, "
        f"which{helped} completes {forced}, so this square is safe"
    )


def for_mine(cells: str, deduction: MineDeduction) -> str:
    needy = cells[deduction.numbers[-1]]
    helped = f", with {_mines(len(deduction.mines), 'known ')}," if deduction.mines else ""
    if len(deduction.numbers) == 1:
        return (
            f"The {needy}{helped} needs a mine on every square left beside it, "
            "so this square is a mine"
        )
    other = cells[deduction.numbers[0]]
    return (
        f"The {needy}{helped} cannot get enough mines from the squares it shares with the "
        f"{'other ' if other == needy else ''}{other}, so this square is a mine"
    )


def for_inference(numbers: int, mines_left: int | None, *, is_mine: bool = False) -> str:
    """`mines_left` is given if the proof needs the mine total."""
    if mines_left == 0:
        return "Every mine is accounted for, so this square is safe"
    these = "this number" if numbers == 1 else f"these {numbers} numbers"
    outcome = "puts a mine on this square" if is_mine else "leaves this square safe"
    if mines_left is None:
        return f"Every way of placing mines that fits {these} {outcome}"
    if not numbers:
        return f"With {_mines(mines_left)} left to find, every square that is left is a mine"
    return f"With {_mines(mines_left)} left to find, every way of fitting {these} {outcome}"


def finish(reason: str, shown: str) -> str:
    """End the sentence, for a cell that shows this. A flagged cell is only ever proved safe."""
    return f"{reason}, and the flag on it is wrong." if shown == FLAG else f"{reason}."


def _mines(count: int, kind: str = "") -> str:
    return f"{count} {kind}mine" + ("" if count == 1 else "s")

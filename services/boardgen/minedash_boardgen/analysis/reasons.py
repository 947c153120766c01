"""Why a proof holds: as a rule with its parameters, and as one plain English sentence."""

from typing import NamedTuple

from minedash.board.cells import FLAG
from minedash.board.deduction import Deduction, MineDeduction
from minedash.protocol.review import ProofRule


class Reason(NamedTuple):
    rule: ProofRule
    params: dict[str, int]


def for_deduction(cells: str, deduction: Deduction) -> Reason:
    number, known = int(cells[deduction.numbers[0]]), len(deduction.mines)
    if number == 0:
        return Reason("empty", {})
    params = {"number": number, "count": known}
    if len(deduction.numbers) == 1:
        return Reason("complete", params)
    other = int(cells[deduction.numbers[1]])
    return Reason("shared", params | {"other": other, "needed": number - known})


def for_mine(cells: str, deduction: MineDeduction) -> Reason:
    params = {"number": int(cells[deduction.numbers[-1]]), "count": len(deduction.mines)}
    if len(deduction.numbers) == 1:
        return Reason("needs_all", params)
    return Reason("needs_unshared", params | {"other": int(cells[deduction.numbers[0]])})


def for_inference(numbers: int, mines_left: int | None, *, is_mine: bool = False) -> Reason:
    """`mines_left` is given if the proof needs the mine total."""
    if mines_left is None:
        return Reason("fits_mine" if is_mine else "fits_safe", {"count": numbers})
    if mines_left == 0:
        return Reason("all_found", {})
    if not numbers:
        return Reason("only_mines_left", {"count": mines_left})
    params = {"count": numbers, "mines_left": mines_left}
    return Reason("total_mine" if is_mine else "total_safe", params)


def sentence(reason: Reason, shown: str) -> str:
    """For a cell that shows this. A flagged cell is only ever proved safe."""
    return _clause(reason) + (", and the flag on it is wrong." if shown == FLAG else ".")


def _clause(reason: Reason) -> str:
    rule, params = reason
    number, other, count = params.get("number"), params.get("other"), params.get("count", 0)
    helped = f", with {_mines(count, 'known ')}," if count else ""
    these = "this number" if count == 1 else f"these {count} numbers"
    is_mine = rule in ("fits_mine", "total_mine")
    outcome = "puts a mine on this square" if is_mine else "leaves this square safe"
    match rule:
        case "empty":
            return "An empty square touches no mine, so this square is safe"
        case "complete":
            found = _mines(count, "known ")
            return f"The {number} already touches {found}, so this square beside it is safe"
        case "shared":
            forcing, forced = f"The {other}", f"the {number}"
            if number == other:
                forcing, forced = f"One {other}", f"the other {number}"
            return (
                f"{forcing} must have {_mines(params['needed'])} in the squares it shares with "
                f"{forced}, which{helped} completes {forced}, so this square is safe"
            )
        case "needs_all":
            return (
                f"The {number}{helped} needs a mine on every square left beside it, "
                "so this square is a mine"
            )
        case "needs_unshared":
            return (
                f"The {number}{helped} cannot get enough mines from the squares it shares with the "
                f"{'other ' if other == number else ''}{other}, so this square is a mine"
            )
        case "fits_safe" | "fits_mine":
            return f"Every way of placing mines that fits {these} {outcome}"
        case "total_safe" | "total_mine":
            left = _mines(params["mines_left"])
            return f"With {left} left to find, every way of fitting {these} {outcome}"
        case "all_found":
            return "Every mine is accounted for, so this square is safe"
        case "only_mines_left":
            return f"With {_mines(count)} left to find, every square that is left is a mine"


def _mines(count: int, kind: str = "") -> str:
    return f"{count} {kind}mine" + ("" if count == 1 else "s")

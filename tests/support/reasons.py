"""Every kind of reason that boardgen can give for a proof."""

from itertools import product

from minedash.board.deduction import Deduction, MineDeduction
from minedash_boardgen.analysis import reasons


def every_reason():
    """With each count at none, one and more, and with two numbers both alike and not."""
    for number, other, known in product(range(5), range(1, 5), range(3)):
        cells, mines = f"{number}{other}", tuple(range(known))
        if known == number:
            yield reasons.for_deduction(cells, Deduction((), (0,), mines))
        elif known < number:
            yield reasons.for_deduction(cells, Deduction((), (0, 1), mines))
            yield reasons.for_mine(cells, MineDeduction((0,), mines))
            yield reasons.for_mine(cells, MineDeduction((1, 0), mines))
    for numbers, mines_left, is_mine in product(range(3), (None, 0, 1, 2), (False, True)):
        yield reasons.for_inference(numbers, mines_left, is_mine=is_mine)

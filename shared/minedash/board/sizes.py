"""The boards on offer."""

import math
from dataclasses import dataclass
from typing import Literal

RaceSize = Literal["easy", "medium", "hard", "large", "expert"]
Size = Literal[RaceSize, "beginner", "custom"]
"""Every preset of any variant, and `custom` for a board of the host's own."""

MIN_SIDE = 5
MAX_SIDE = 30


@dataclass(frozen=True)
class Shape:
    width: int
    height: int
    mines: int

    @property
    def area(self) -> int:
        return self.width * self.height


@dataclass(frozen=True)
class RaceShape(Shape):
    """A race board. The two bands, ends included, keep best times comparable."""

    limit_s: int
    opening_percent: tuple[int, int]
    three_bv: tuple[int, int]


@dataclass(frozen=True)
class BoardSpec(Shape):
    """All that a game needs to know of its board. It is stored whole, so presets may change."""

    size: Size
    """Its name, for players and their best times."""
    limit_s: int | None


RACE_SHAPES: dict[Size, RaceShape] = {
    "easy": RaceShape(7, 9, 8, limit_s=180, opening_percent=(30, 65), three_bv=(11, 18)),
    "medium": RaceShape(9, 11, 16, limit_s=480, opening_percent=(20, 55), three_bv=(21, 32)),
    "hard": RaceShape(11, 13, 29, limit_s=900, opening_percent=(15, 45), three_bv=(41, 56)),
    "large": RaceShape(16, 16, 40, limit_s=1200, opening_percent=(10, 45), three_bv=(55, 75)),
    "expert": RaceShape(30, 16, 99, limit_s=3000, opening_percent=(5, 20), three_bv=(154, 186)),
}

CLASSIC_SHAPES: dict[Size, Shape] = {
    "easy": Shape(8, 8, 10),
    "medium": Shape(16, 16, 40),
    "hard": Shape(30, 16, 99),
    "beginner": Shape(9, 9, 10),
}

RACE_PRESETS = {
    size: BoardSpec(shape.width, shape.height, shape.mines, size, shape.limit_s)
    for size, shape in RACE_SHAPES.items()
}
CLASSIC_PRESETS = {
    size: BoardSpec(shape.width, shape.height, shape.mines, size, None)
    for size, shape in CLASSIC_SHAPES.items()
}


def most_mines(width: int, height: int, *, no_guess: bool) -> int:
    """That a custom board may have. `minedash bench densest` holds this to the time allowed.

    A guess-free layout soon becomes too rare to find past one mine in five squares. A wider board
    can take a few more, since fewer of its squares are on an edge.
    """
    return width * height // 5 + min(width, height, 14) if no_guess else width * height - 1


def can_be_dealt(shape: Shape, *, no_guess: bool) -> bool:
    sides = shape.width, shape.height
    most = most_mines(*sides, no_guess=no_guess)
    return all(MIN_SIDE <= side <= MAX_SIDE for side in sides) and 1 <= shape.mines <= most


def custom_spec(shape: Shape) -> BoardSpec:
    """Half a minute for each mine: like the presets' limits, four times what an easy bot takes."""
    limit_s = 60 * max(math.ceil(shape.mines / 2), 3)
    return BoardSpec(shape.width, shape.height, shape.mines, "custom", limit_s)

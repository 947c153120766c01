"""The boards on offer."""

from dataclasses import dataclass
from typing import Literal

Size = Literal["easy", "medium", "hard"]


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
}

CLASSIC_SHAPES: dict[Size, Shape] = {
    "easy": Shape(8, 8, 10),
    "medium": Shape(16, 16, 40),
    "hard": Shape(30, 16, 99),
}

RACE_PRESETS = {
    size: BoardSpec(shape.width, shape.height, shape.mines, size, shape.limit_s)
    for size, shape in RACE_SHAPES.items()
}
CLASSIC_PRESETS = {
    size: BoardSpec(shape.width, shape.height, shape.mines, size, None)
    for size, shape in CLASSIC_SHAPES.items()
}

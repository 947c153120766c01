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

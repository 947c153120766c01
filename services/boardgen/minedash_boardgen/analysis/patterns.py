"""The arrangements of numbers that players have names for.

A pattern is read from what its numbers still need, once known mines are taken away. Its numbers
stand side by side, in a row or a column. In 1-2-1 and 1-2-2-1, the only undecided cells beside
each 2 are the three along one side of the line, which is the same side for both.
"""

from collections.abc import Iterator

from minedash.board.deduction import Finding, Needs
from minedash.protocol.review import Pattern

# As they stand, and reduced.
_NAMES: dict[tuple[int, ...], tuple[Pattern, Pattern]] = {
    (1, 1): ("one_one", "reduced_one_one"),
    (1, 2): ("one_two", "reduced_one_two"),
    (1, 2, 1): ("one_two_one", "reduced_one_two_one"),
    (1, 2, 2, 1): ("one_two_two_one", "reduced_one_two_two_one"),
}
# By the number of 2s: which places along the line have a mine beside them.
_MINED_PLACES = {1: (0, 2), 2: (1, 2)}


def lines(needs: Needs, width: int) -> Iterator[Finding]:
    """Every 1-2-1 and 1-2-2-1."""
    for first, (_, need) in needs.items():
        if need != 1:
            continue
        for along, across in ((1, width), (width, 1)):
            numbers = [first]
            while (last := numbers[-1] + along) in needs and _touch(numbers[-1], last, width):
                numbers.append(last)
                if needs[last][1] != 2:
                    break
            if len(numbers) - 2 in _MINED_PLACES and needs[numbers[-1]][1] == 1:
                yield from _along_wall(needs, numbers, (across, -across))


def _along_wall(needs: Needs, numbers: list[int], sides: tuple[int, int]) -> Iterator[Finding]:
    for side in sides:
        if numbers[0] + side < 0:
            continue
        wall = [1 << number + side for number in numbers]
        twos = enumerate(numbers[1:-1])
        if all(needs[two][0] == sum(wall[place : place + 3]) for place, two in twos):
            mines = sum(wall[place] for place in _MINED_PLACES[len(numbers) - 2])
            safe = (needs[numbers[0]][0] | needs[numbers[-1]][0]) & ~mines
            yield Finding(safe, mines, tuple(numbers))


def pattern_of(numbers: tuple[int, ...], needs: Needs, cells: str, width: int) -> Pattern:
    """For the numbers of a finding."""
    if len(numbers) == 1:
        return "one_number"
    wanted = tuple(needs[number][1] for number in numbers)
    if wanted not in _NAMES or not _touch(numbers[0], numbers[1], width):
        return "two_numbers"
    return _NAMES[wanted][wanted != tuple(int(cells[number]) for number in numbers)]


def _touch(cell: int, other: int, width: int) -> bool:
    """Along an edge, not at a corner."""
    return abs(cell // width - other // width) + abs(cell % width - other % width) == 1

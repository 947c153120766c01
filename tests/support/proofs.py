"""Checks a proof's steps by search, and their names by shape, with none of boardgen's code."""

from itertools import product

from minedash.board.cells import DIGITS, FLAG, MINE, neighbours
from tests.support.solving import could_be_mine, could_be_safe

# What each number still needs, in order along the line.
NAMED = {
    "one_one": (1, 1),
    "one_two": (1, 2),
    "one_two_one": (1, 2, 1),
    "one_two_two_one": (1, 2, 2, 1),
}
_COUNTING = ("total_safe", "total_mine", "all_found", "only_mines_left")


def showing(cells, characters):
    return {cell for cell, shown in enumerate(cells) if shown in characters}


def assert_steps_hold(width, cells, steps, total):
    """Each follows from its numbers and the mines before it. A flag counts only if provable."""
    proved, flags = showing(cells, MINE), showing(cells, FLAG)
    for step in steps:
        numbers, known = step["numbers"], step["known"]
        counted = total if step["rule"] in _COUNTING else None
        assert set(numbers) <= showing(cells, DIGITS)
        for flag in set(known) - proved:
            assert flag in flags, "it rests on a mine that nobody has found"
            assert _is_provable_mine(width, cells, flag)
        for cell in step["mines"]:
            assert cell not in known
            assert not could_be_safe(width, cells, cell, numbers, known, counted)
        for cell in step["safe"]:
            assert not could_be_mine(width, cells, cell, numbers, known, counted)
        assert not {*step["mines"], *step["safe"]} & showing(cells, DIGITS + MINE)
        # Or the two checks above would pass for want of any placing at all.
        assert all(could_be_mine(width, cells, c, numbers, known, counted) for c in step["mines"])
        assert all(could_be_safe(width, cells, c, numbers, known, counted) for c in step["safe"])
        assert_is_its_pattern(width, cells, step)
        proved |= {*known, *step["mines"]}
    for index, step in enumerate(steps[:-1]):
        assert not step["safe"]
        used_later = {mine for later in steps[index + 1 :] for mine in later["known"]}
        assert used_later & set(step["mines"]), "a step is spare"


def _is_provable_mine(width, cells, cell):
    """By ever more of the numbers round it, since a search of them all is slow."""

    def within(reach):
        return [
            number
            for number in showing(cells, DIGITS)
            if max(abs(number // width - cell // width), abs(number % width - cell % width))
            <= reach
        ]

    shown = showing(cells, MINE)
    return any(not could_be_safe(width, cells, cell, within(r), shown) for r in (1, 2, 3, 5, 8, 30))


def assert_is_its_pattern(width, cells, step):
    numbers, pattern = tuple(step["numbers"]), step["pattern"]
    if pattern == "many_numbers":
        return
    names = {
        name
        for name, line, _, _ in named_patterns(width, cells, set(step["known"]))
        if numbers in (line, line[::-1])
    }
    if pattern in ("one_number", "two_numbers"):
        assert (len(numbers), names) == (1 if pattern == "one_number" else 2, set())
    else:
        assert names == {pattern}


def named_patterns(width, cells, known):
    """(name, numbers, mines, safe cells) of each that is there, found by trying every line."""
    height = len(cells) // width
    around, numbers = neighbours(width, height), showing(cells, DIGITS)
    left = {number: set(around[number]) - numbers - known for number in numbers}
    need = {number: int(cells[number]) - len(known & set(around[number])) for number in numbers}
    ways = ((0, 1), (1, 0), (0, -1), (-1, 0))
    starts = [number for number in numbers if need[number] == 1]
    for start, (down, right), (name, wanted) in product(starts, ways, NAMED.items()):
        places = [
            (start // width + down * n, start % width + right * n) for n in range(len(wanted))
        ]
        line = tuple(r * width + c for r, c in places if 0 <= r < height and 0 <= c < width)
        if tuple(need.get(number) for number in line) != wanted:
            continue
        across = right * width + down
        if outcome := _outcome(wanted, [left[number] for number in line], line, across):
            is_plain = tuple(int(cells[number]) for number in line) == wanted
            yield name if is_plain else f"reduced_{name}", line, *outcome


def _outcome(wanted, groups, line, across):
    """(mines, safe cells), as a player's crib sheet has them."""
    if wanted == (1, 1):
        return groups[0] < groups[1] and (set(), groups[1] - groups[0])
    if wanted == (1, 2):
        return len(groups[1] - groups[0]) == 1 and (groups[1] - groups[0], groups[0] - groups[1])
    for side in (across, -across):
        wall = [number + side for number in line]
        if all(group == set(wall[n : n + 3]) for n, group in enumerate(groups[1:-1])):
            mines = {wall[0], wall[2]} if len(line) == 3 else {wall[1], wall[2]}
            return mines, (groups[0] | groups[-1]) - mines
    return None

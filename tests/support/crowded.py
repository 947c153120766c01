"""Races as large as the rules allow."""

from random import Random

from tests.support.table import MINE, Table


def crowded_race(racers=32, marks=20):
    """Finished. Everyone has set and lifted a flag many times, and then cleared the board."""
    names, rng = [f"Racer {n}" for n in range(racers)], Random(0)
    table = Table.racing(*names)
    for turn in range(marks):
        for name in names:
            table.now += rng.randrange(4)
            table.move(name, "unmark" if turn % 2 else "flag", MINE)
    for name in names:
        table.wait(0.1)
        table.clear(name)
    table.wait(2)
    return table

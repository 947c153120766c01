"""Races run by headless players, for the screens that show other people's play."""

from minedash.board.cells import COVERED
from minedash.board.deduction import Deducer

ODD_NAMES = ["<b>x</b>", "A&B", "Zoë", "小明"]


async def hit_a_mine(player):
    """Plays on until a mine can be proved, uncovers it, and returns its cell."""
    deducer = Deducer(player.race["width"], player.race["height"])
    while True:
        safe = deducer.safe_cells(player.cells)
        if mines := [mine for mine in deducer.mines if player.cells[mine] == COVERED]:
            await player.play("uncover", mines[0])
            return mines[0]
        await player.play("uncover", safe[0])

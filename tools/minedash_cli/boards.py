"""`minedash boards`: race boards as JSON lines, made here with no server."""

from itertools import islice

import orjson

from minedash.board.sizes import Size
from minedash_boardgen.making.deal import race_boards


def print_boards(size: Size, count: int) -> None:
    for board in islice(race_boards(size), count):
        fields = {
            "width": board.width,
            "height": board.height,
            "mines": board.mines,
            "opening": board.opening,
        }
        print(orjson.dumps(fields).decode())

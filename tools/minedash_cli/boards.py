"""`minedash boards`: race boards as JSON lines, made here with no server."""

from itertools import islice

import orjson

from minedash.board.sizes import Shape, Size
from minedash_boardgen.making.deal import race_boards


def print_boards(size: Size | Shape, count: int) -> None:
    for board in islice(race_boards(size), count):
        fields = {
            "width": board.width,
            "height": board.height,
            "mines": board.mines,
            "opening": board.opening,
        }
        print(orjson.dumps(fields).decode())

"""Play one solo game of Mine Dash: python example_client.py ws://localhost:8080/ws

It needs only `pip install websockets`. It uncovers what a single number proves safe and otherwise
takes a chance, which in a solo game costs no more than a freeze.
"""

import json
import sys
import time
from collections.abc import Iterator
from typing import Any

from websockets.sync.client import ClientConnection, connect


def neighbours(cell: int, width: int, height: int) -> Iterator[int]:
    row, column = divmod(cell, width)
    for r in range(max(row - 1, 0), min(row + 2, height)):
        for c in range(max(column - 1, 0), min(column + 2, width)):
            yield r * width + c


def choose(cells: str, width: int, height: int) -> tuple[str, int]:
    for cell, shown in enumerate(cells):
        around = list(neighbours(cell, width, height))
        covered = [other for other in around if cells[other] == "."]
        if shown.isdigit() and covered:
            unfound = int(shown) - sum(cells[other] in "F*" for other in around)
            if unfound == 0:
                return "chord", cell
            if unfound == len(covered):
                return "flag", covered[0]
    return "uncover", cells.index(".")


def send(socket: ClientConnection, kind: str, **fields: object) -> None:
    socket.send(json.dumps({"type": kind, **fields}))


def play(socket: ClientConnection) -> dict[str, Any]:
    """Returns our line of the standings."""
    send(socket, "create", protocol=1, game="solo", name="Example")
    race: dict[str, Any] = {}
    move: dict[str, Any] = {}
    while not race.get("standings"):
        try:
            message = json.loads(socket.recv(timeout=1))
        except TimeoutError:
            if move:
                send(socket, "move", **move)
            continue

        if message["type"] == "welcome":
            send(socket, "set_options", size="easy", penalty="freeze_3")
            send(socket, "start_race")
        elif message["type"] == "room":
            race = message["race"] or {}
        elif message["type"] == "error" and "seq" not in message:
            sys.exit(message["message"])
        elif message["type"] == "board" and message["seq"] >= move.get("seq", 0):
            move = {}
            if message["cells"] and message["status"] == "racing":
                action, cell = choose(message["cells"], race["width"], race["height"])
                move = {"race": race["race"], "seq": message["seq"] + 1}
                move |= {"action": action, "cell": cell}
                time.sleep(0.05)  # Keeps under the rate limit.
                send(socket, "move", **move)
    return dict(race["standings"][0])


if __name__ == "__main__":
    with connect(sys.argv[1]) as connection:
        result = play(connection)
    print(f"Cleared in {result['time_ms'] / 1000:.2f} s. Mines hit: {result['hits']}.")

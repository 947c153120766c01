"""A bot for Mine Dash. It needs only `pip install websockets`.

python example_client.py http://localhost:8080/r/KWPTR    races in that room until Ctrl-C
python example_client.py ws://localhost:8080/ws KWPTR     the same, by the room's code
python example_client.py ws://localhost:8080/ws           plays one solo game
"""

import json
import random
import secrets
import sys
import time
from contextlib import suppress
from itertools import product
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]

PACE_S = 0.05  # Between an answer and the next move. The server allows 30 messages a second.
RETRY_S = 1


def choose(cells: str, width: int, height: int) -> tuple[str, int]:
    """A move that one number proves, or two together. Every race can be cleared that way."""
    # A clue is some covered cells, and how many mines are among them. The first says nothing,
    # so a number that is paired with it is read alone.
    clues: list[tuple[set[int], int]] = [(set(), 0)]
    for cell, shown in enumerate(cells):
        row, column = divmod(cell, width)
        rows = range(max(row - 1, 0), min(row + 2, height))
        columns = range(max(column - 1, 0), min(column + 2, width))
        around = [r * width + c for r, c in product(rows, columns)]
        if shown.isdigit() and (covered := {other for other in around if cells[other] == "."}):
            clues.append((covered, int(shown) - sum(cells[other] in "F*" for other in around)))
    for (first, first_count), (second, second_count) in product(clues, clues):
        mines, safe = first - second, second - first
        if (mines or safe) and first_count - second_count == len(mines):
            return ("uncover", min(safe)) if safe else ("flag", min(mines))
    # Only a teammate's wrong flag leads here.
    return "unmark", random.choice([cell for cell, shown in enumerate(cells) if shown == "F"])


class Bot:
    def __init__(self, code: str | None) -> None:
        self.is_solo = code is None
        self.client = secrets.token_urlsafe(16)
        entry = {"type": "join", "code": code} if code else {"type": "create", "game": "solo"}
        self.entry: Message = {**entry, "name": "Example", "bot": True}
        self.seat = self.last_reported = 0
        self.race: Message | None = None
        self.board: Message | None = None
        # The first is sent until it is answered. Its `id` or `seq` makes a repeat harmless.
        self.unanswered: list[Message] = []
        self.send_at = 0.0
        if self.is_solo:
            self.unanswered.append({"type": "set_options", "id": 1, "size": "easy"})
            self.unanswered.append({"type": "start_race", "id": 2})

    def run(self, address: str) -> None:
        while True:
            try:
                with connect(address, ping_interval=2, ping_timeout=5, close_timeout=1) as socket:
                    self.enter(socket)
                    with suppress(KeyboardInterrupt):
                        self.play(socket)
                    socket.send(json.dumps({"type": "leave"}))
                    return
            except (OSError, WebSocketException) as error:
                if not self.seat:
                    sys.exit(f"Cannot enter at {address}: {error}")
                print(f"Reconnecting: {error}", file=sys.stderr)
                time.sleep(RETRY_S)

    def enter(self, socket: ClientConnection) -> None:
        socket.send(json.dumps({**self.entry, "protocol": 1, "client": self.client}))
        while (message := json.loads(socket.recv()))["type"] != "welcome":
            self.handle(message)
        self.entry = {"type": "rejoin", "code": message["code"], "token": message["token"]}
        self.seat, self.send_at = message["seat"], 0

    def play(self, socket: ClientConnection) -> None:
        while not (self.is_solo and self.last_reported):
            if not self.unanswered and (move := self.next_move()):
                self.unanswered, self.send_at = [move], time.monotonic() + PACE_S
            if self.unanswered and time.monotonic() >= self.send_at:
                socket.send(json.dumps(self.unanswered[0]))
                self.send_at = time.monotonic() + RETRY_S
            timeout = max(self.send_at - time.monotonic(), 0) if self.unanswered else None
            with suppress(TimeoutError):
                self.handle(json.loads(socket.recv(timeout)))

    def next_move(self) -> Message | None:
        race, board = self.race, self.board
        if not race or not board or board["race"] != race["race"] or race["ending"]:
            return None
        if board["status"] != "racing" or board["cells"] is None:
            return None
        action, cell = choose(board["cells"], race["width"], race["height"])
        numbers = {"race": race["race"], "seq": board["seq"] + 1}
        return {"type": "move", **numbers, "action": action, "cell": cell}

    def handle(self, message: Message) -> None:
        """Whatever else the server sends, now or in a later release, is ignored."""
        if message["type"] == "room":
            self.race = message["race"]
            self.report()
        elif message["type"] == "board":
            self.board = message
        elif message["type"] == "error" and "retry_after_ms" in message:
            time.sleep(message["retry_after_ms"] / 1000)
        elif message["type"] == "error" and "seq" not in message:
            sys.exit(message["message"])
        if self.unanswered and answers(message, self.unanswered[0]):
            self.unanswered, self.send_at = self.unanswered[1:], 0

    def report(self) -> None:
        if not self.race or self.race["race"] == self.last_reported:
            return
        for row in self.race["standings"] or ():
            if row["seat"] == self.seat:
                self.last_reported, time_ms = self.race["race"], row["time_ms"]
                result = f"Reached {row['percent']}%"
                if time_ms is not None:
                    result = f"Cleared in {time_ms / 1000:.2f} s"
                print(f"{result}. Mines hit: {row['hits']}.", flush=True)


def answers(message: Message, sent: Message) -> bool:
    if sent["type"] != "move":
        return message == {"type": "done", "id": sent["id"]}
    if message["type"] == "room":
        # The move's race is gone, so no board will answer it.
        return bool(not message["race"] or message["race"]["race"] != sent["race"])
    return bool(message["type"] == "board" and message["seq"] >= sent["seq"])


def main(address: str, code: str | None = None) -> None:
    base, is_invite, _ = address.rpartition("/r/")
    if is_invite:
        # The server takes a whole link for a code.
        address, code = base.replace("http", "ws", 1) + "/ws", address
    Bot(code).run(address)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])

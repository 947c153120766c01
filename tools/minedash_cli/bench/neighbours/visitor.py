"""The scripted player as a neighbour needs it: it counts its refusals, and does not retry."""

from collections import Counter
from itertools import count
from typing import Any

from minedash.protocol.server import ServerMessage
from minedash_cli.player import Player


class Visitor(Player):
    def __init__(self, url: str, kind: Any, refusals: Counter[str], **fields: Any) -> None:
        super().__init__(url, kind, **fields)
        self._refusals = refusals
        self._ids = count(1)
        self._answers: dict[object, ServerMessage] = {}

    async def ask(self, kind: str, /, **fields: Any) -> Any:
        """Send a command once, and return the first reply to it. That may be an error."""
        self._answers.clear()
        self.send(kind, id=(number := next(self._ids)), **fields)
        return await self.wait_for(lambda: self._answers.get(number), f"an answer to {kind}")

    async def start_race(self, size: str) -> None:
        """From the lobby, as the host."""
        self.send("open_setup")
        self.send("set_options", size=size)
        self.send("start_race")
        await self.wait_for(lambda: self.race, "a race")

    def on_message(self, message: ServerMessage) -> None:
        if "id" in message:
            self._answers.setdefault(message.get("id"), message)
        if message["type"] == "error":
            self._refusals[message["key"]] += 1
        super().on_message(message)

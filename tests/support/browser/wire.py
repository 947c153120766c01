"""Stands between a page and the server, to delay, lose or alter what passes."""

import asyncio
import json

from tests.support.browser.devices import PATIENCE_S

_UNPROMPTED = ("ping", "set_page_hidden", "set_lookahead")


class Wire:
    """`wire = await Wire.tap(page)`, before the page loads."""

    def __init__(self):
        self.sockets = 0
        self.heard = []
        self.said = []
        self.alter = lambda message: message
        self.swallows = lambda message: False
        """Whether a message is lost on its way, in either direction."""
        self.round_trip_s = 0
        self.is_offline = False
        self._deaf_up_to = 0
        self._news = asyncio.Event()

    @classmethod
    async def tap(cls, page):
        wire = cls()
        await page.route_web_socket("**/ws", wire._connect)
        return wire

    def go_deaf(self):
        """The open socket still reaches the server, but nothing comes back, not even a close."""
        self._deaf_up_to = self.sockets

    def say(self, message):
        self._page_side.send(json.dumps(message))

    def last_room(self):
        return next(message for message in reversed(self.heard) if message["type"] == "room")

    def amend_race(self, **changes):
        """Shows the page a race that would take too long to reach."""
        room = self.last_room()
        self.say(room | {"race": room["race"] | changes})

    async def cut(self):
        await self._page_side.close(code=1012)

    async def go_offline(self):
        self.is_offline = True
        await self.cut()
        await self._server_side.close()

    def commands(self):
        """What the page has asked for, leaving out what it says by itself."""
        return [m for m in self.said if m["type"] not in _UNPROMPTED]

    async def until_heard(self, **fields):
        await self.until(lambda message: fields.items() <= message.items())

    async def until_answered(self):
        """The latest move."""
        if moves := [message for message in self.said if message["type"] == "move"]:
            last = max((move["race"], move["seq"]) for move in moves)
            await self.until_heard(type="board", race=last[0], seq=last[1])

    async def until(self, is_wanted):
        async with asyncio.timeout(PATIENCE_S):
            while not any(map(is_wanted, self.heard)):
                self._news.clear()
                await self._news.wait()

    def last_board(self):
        return next(message for message in reversed(self.heard) if message["type"] == "board")

    def _carry(self, deliver, text):
        if self.round_trip_s:
            asyncio.get_running_loop().call_later(self.round_trip_s / 2, deliver, text)
        else:
            deliver(text)

    async def _connect(self, page_side):
        if self.is_offline:
            await page_side.close(code=1012)
            return
        self.sockets += 1
        number, self._page_side = self.sockets, page_side
        server_side = self._server_side = page_side.connect_to_server()

        def note_and_send(text):
            self.said.append(json.loads(text))
            if not self.swallows(self.said[-1]):
                self._carry(server_side.send, text)

        def pass_on(text):
            if number > self._deaf_up_to and not self.swallows(json.loads(text)):
                self.heard.append(self.alter(json.loads(text)))
                page_side.send(json.dumps(self.heard[-1]))
                self._news.set()

        page_side.on_message(note_and_send)
        server_side.on_message(lambda text: self._carry(pass_on, text))

"""Stands between a page and the server, to lose or alter what passes."""

import json


class Wire:
    """`wire = await Wire.tap(page)`, before the page loads."""

    def __init__(self):
        self.sockets = 0
        self.heard = []
        self.alter = lambda message: message
        self._deaf_up_to = 0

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

    def _connect(self, page_side):
        self.sockets += 1
        number, self._page_side = self.sockets, page_side
        server_side = page_side.connect_to_server()

        def pass_on(text):
            if number > self._deaf_up_to:
                self.heard.append(self.alter(json.loads(text)))
                page_side.send(json.dumps(self.heard[-1]))

        server_side.on_message(pass_on)

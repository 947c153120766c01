"""A worker process: one crowd, which does as the socket on its standard input says.

It is sent its plan and then calls. It sends answers, and each second as it ends. When the socket
closes, its players leave and it exits, so it cannot outlive the tester.
"""

import asyncio
import socket
import sys
from collections import deque

import uvloop

from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.crowd import Crowd
from minedash_cli.loadtest.workers.channel import Answer, Call, Channel, Interrupt


class Worker:
    def __init__(self, channel: Channel, plan: Plan) -> None:
        self._channel = channel
        self._crowd = Crowd(plan, self._send_latest_second)
        self._calls: deque[Call] = deque()
        self._sent_second = 0

    async def serve(self) -> None:
        async with self._crowd.running(), asyncio.TaskGroup() as tasks:
            answering = tasks.create_task(self._answer_calls())
            while (message := await self._channel.receive()) is not None:
                if isinstance(message, Interrupt):
                    self._crowd.interrupt()
                else:
                    self._calls.append(message)
            answering.cancel()

    async def _answer_calls(self) -> None:
        while True:
            # The load goes on while the tester waits for the other workers.
            await self._crowd.play_on(until=lambda: self._calls)
            method, arguments = self._calls.popleft()
            self._channel.send(Answer(await getattr(self._crowd, method)(*arguments)))

    def _send_latest_second(self, crowd: Crowd) -> None:
        if (second := crowd.latest_second) and second.at > self._sent_second:
            self._sent_second = second.at
            self._channel.send(second)


async def main() -> None:
    channel = await Channel.open(socket.socket(fileno=sys.stdin.fileno()))
    if plan := await channel.receive():
        await Worker(channel, plan).serve()


if __name__ == "__main__":
    uvloop.run(main())

"""Python objects between the tester and one of its own workers, over a private socket."""

import asyncio
import pickle
import socket
from typing import Any, NamedTuple

_LENGTH_BYTES = 4


class Call(NamedTuple):
    """Of a method of the worker's crowd. Each is answered by one `Answer`."""

    method: str
    arguments: tuple[Any, ...]


class Answer(NamedTuple):
    value: Any


class Interrupt:
    pass


class Channel:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @staticmethod
    async def open(end: socket.socket) -> "Channel":
        return Channel(*await asyncio.open_unix_connection(sock=end))

    def send(self, message: object) -> None:
        if not self._writer.is_closing():
            data = pickle.dumps(message)
            self._writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)

    async def receive(self) -> Any:
        """None once the other end has gone."""
        try:
            length = int.from_bytes(await self._reader.readexactly(_LENGTH_BYTES))
            return pickle.loads(await self._reader.readexactly(length))
        except (asyncio.IncompleteReadError, OSError):
            return None

    def close(self) -> None:
        self._writer.close()

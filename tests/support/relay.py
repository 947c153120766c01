"""A TCP relay on loopback that can delay traffic, or drop connections that fall idle."""

import asyncio
from contextlib import suppress
from time import monotonic
from urllib.parse import urlsplit

from minedash_cli.launcher.network import LOOPBACK, free_port


class Relay:
    """Stands before the server at `url`. Its own `url` is the same but for the port."""

    def __init__(self, url, *, idle_s=None):
        self._target, self._port, self._idle_s = urlsplit(url).port, free_port(), idle_s
        self.url = url.replace(f"{LOOPBACK}:{self._target}", f"{LOOPBACK}:{self._port}")
        self.forwarding = asyncio.Event()
        """While clear, what clients send waits. It arrives later, even if they have hung up."""
        self.forwarding.set()
        self._connections = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, LOOPBACK, self._port)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader, writer):
        connection = asyncio.create_task(self._carry(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)

    async def _carry(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection(LOOPBACK, self._target)
        active_at = monotonic()

        async def copy(reader, writer):
            nonlocal active_at
            with suppress(OSError):
                while data := await reader.read(65536):
                    if writer is to_server:
                        await self.forwarding.wait()
                    active_at = monotonic()
                    writer.write(data)

        copies = [
            asyncio.create_task(copy(from_client, to_server)),
            asyncio.create_task(copy(from_server, to_client)),
        ]
        try:
            while not any(task.done() for task in copies):
                if self._idle_s and monotonic() - active_at > self._idle_s:
                    break
                await asyncio.wait(copies, timeout=0.1, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in copies:
                task.cancel()
            to_client.close()
            to_server.close()

"""A TCP relay on loopback: a proxy that gives its clients an address, a slow link, a slow disk."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import suppress
from typing import Self
from urllib.parse import urlsplit

from minedash_cli.launcher.network import LOOPBACK

_PACKET_BYTES = 1400
_READ_BYTES = 256 * 1024


class Relay:
    """Stands before the server at `url`. Its own `url` is the same but for the port.

    Each connection's request gets the next of `addresses` as its `X-Forwarded-For`. What the
    server sends is read no faster than `bytes_per_s`, and passed on after `delay_s`, during which
    nothing more is read. `latency_s` delays it without holding up what follows, as distance does.
    """

    def __init__(
        self, url: str, addresses: Iterator[str] | None = None, bytes_per_s: int | None = None
    ) -> None:
        self.url = url
        self.delay_s = self.latency_s = 0.0
        self._target = LOOPBACK, urlsplit(url).port
        self._addresses, self._bytes_per_s = addresses, bytes_per_s
        self._connections: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, LOOPBACK, 0, backlog=1024)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self.url.replace(f"{LOOPBACK}:{self._target[1]}", f"{LOOPBACK}:{port}")
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = asyncio.create_task(self._carry(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # A bare socket, because a stream would read ahead of a slow link.
        with socket.socket() as server, suppress(OSError):
            server.setblocking(False)
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self._bytes_per_s:
                # Loopback's own packets and buffers would hold many seconds of such a link.
                server.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, _PACKET_BYTES)
                server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _PACKET_BYTES)
            copies: list[asyncio.Task[None]] = []
            try:
                await asyncio.get_running_loop().sock_connect(server, self._target)
                copies.append(asyncio.create_task(self._to_server(reader, server)))
                copies.append(asyncio.create_task(self._to_client(server, writer)))
                await asyncio.wait(copies, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for copy in copies:
                    copy.cancel()
                writer.close()
                await asyncio.gather(*copies, return_exceptions=True)

    async def _to_server(self, reader: asyncio.StreamReader, server: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        if self._addresses:
            header = f"X-Forwarded-For: {next(self._addresses)}\r\n".encode()
            await loop.sock_sendall(server, await reader.readuntil(b"\r\n") + header)
        while data := await reader.read(_READ_BYTES):
            await loop.sock_sendall(server, data)

    async def _to_client(self, server: socket.socket, writer: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        most = _PACKET_BYTES if self._bytes_per_s else _READ_BYTES
        while data := await loop.sock_recv(server, most):
            if self._bytes_per_s:
                await asyncio.sleep(len(data) / self._bytes_per_s)
            if self.delay_s:
                await asyncio.sleep(self.delay_s)
            if self.latency_s:
                loop.call_later(self.latency_s, _write_if_open, writer, data)
            else:
                writer.write(data)


def _write_if_open(writer: asyncio.StreamWriter, data: bytes) -> None:
    if not writer.is_closing():
        writer.write(data)

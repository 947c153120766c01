"""The operators' port: /healthz, /readyz and /metrics.

It answers from the service's own event loop, so a stuck loop fails the liveness probe.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus

from prometheus_client import generate_latest

Checks = Mapping[str, Callable[[], bool]]


def readiness(checks: Checks) -> tuple[HTTPStatus, bytes]:
    failing = [name for name, passes in checks.items() if not passes()]
    if failing:
        return HTTPStatus.SERVICE_UNAVAILABLE, f"waiting for {', '.join(failing)}\n".encode()
    return HTTPStatus.OK, b"ready\n"


async def start_ops_server(host: str, port: int, checks: Checks) -> asyncio.Server:
    def answer(path: bytes) -> tuple[HTTPStatus, bytes]:
        match path:
            case b"/healthz":
                return HTTPStatus.OK, b"alive\n"
            case b"/readyz":
                return readiness(checks)
            case b"/metrics":
                return HTTPStatus.OK, generate_latest()
        return HTTPStatus.NOT_FOUND, b"not found\n"

    async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, IndexError, asyncio.LimitOverrunError):
            async with asyncio.timeout(5):
                request = await reader.readuntil(b"\r\n\r\n")
                status, body = answer(request.split()[1].partition(b"?")[0])
                head = (
                    f"HTTP/1.1 {status.value} {status.phrase}\r\n"
                    "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
                    f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
                )
                writer.write(head.encode() + body)
                await writer.drain()
        writer.close()

    return await asyncio.start_server(handle, host, port)

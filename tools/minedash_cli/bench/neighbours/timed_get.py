"""One request to the API, as a page makes it."""

import asyncio
from contextlib import closing
from http.client import HTTPConnection
from time import monotonic
from urllib.parse import urlsplit

import orjson


async def timed_get(url: str, headers: dict[str, str]) -> tuple[dict[str, object], float]:
    """The answer, and its milliseconds. A thread times it, which the bench's loop cannot delay."""

    def get() -> tuple[dict[str, object], float]:
        address, began_at = urlsplit(url), monotonic()
        with closing(HTTPConnection(address.netloc, timeout=15)) as connection:
            connection.request("GET", address.path, headers=headers)
            body = connection.getresponse().read()
        return orjson.loads(body), 1000 * (monotonic() - began_at)

    return await asyncio.to_thread(get)

"""Sends commands to the Redis server that holds their keys, once.

This uses redis-py's connections rather than its clients' `execute_command`. Those retry, and a
commit whose answer was lost must be reported, not run again. `WAIT` has to follow its writes on
the same connection. And the pools cost as much CPU as applying five moves.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from hiredis import pack_command
from redis.asyncio import BlockingConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import (
    NoPermissionError,
    NoScriptError,
    ReadOnlyError,
    RedisError,
    ResponseError,
)

from minedash_rooms.storage.redis.scripts import SOURCES, Command
from minedash_rooms.storage.redis.topology import UNKNOWN, topology_of
from minedash_rooms.storage.redis.url import parse_redis_url

TIMEOUT_S = 3
_WAIT_MS = 2_000
_REFRESH_IN_TROUBLE_S = 0.2


class RedisClient:
    def __init__(self, url: str, replicas: int = 0) -> None:
        """`replicas` is how many must hold a durable write."""
        self._url, self._replicas = parse_redis_url(url), replicas
        self.kind = self._url.kind
        self._topology = topology_of(self._url)
        self.node_of = self._topology.node_of
        self._idle: defaultdict[str, list[AbstractConnection]] = defaultdict(list)
        self._trouble_until = 0.0
        self._discovery_fault = "no server of the cluster holds that slot"

    async def find_servers(self) -> None:
        try:
            await self._topology.refresh()
        except RedisError as error:
            self._discovery_fault = str(error)

    async def follow_failovers(self) -> None:
        """Runs for as long as the client is used, unless there is only one address."""
        refreshed_at = time.monotonic()
        while self.kind != "single":
            await asyncio.sleep(_REFRESH_IN_TROUBLE_S)
            now = time.monotonic()
            if now < self._trouble_until or now - refreshed_at > self._topology.refresh_s:
                refreshed_at = now
                await self.find_servers()

    async def aclose(self) -> None:
        for node in list(self._idle):
            await self._disconnect(node)
        await self._topology.aclose()

    async def call(self, key: str, command: Command, *, durable: bool = False) -> Any:
        (answer,) = await self.call_all(key, [command], durable=durable)
        return answer

    async def call_all(
        self, key: str, commands: Sequence[Command], *, durable: bool = False
    ) -> list[Any]:
        """In one round trip to the key's node. Raises the first error among the answers."""
        answers = await self.pipeline(self.node_of(key), commands, durable=durable)
        for answer in answers:
            if isinstance(answer, ResponseError):
                raise answer
        return answers

    async def pipeline(
        self, node: str, commands: Sequence[Command], *, durable: bool = False
    ) -> list[Any]:
        """An answer to each command, which may be a `ResponseError`. Raises if the node fails."""
        if node == UNKNOWN:
            self._note_trouble()
            raise RedisError(self._discovery_fault)
        connection = self._idle[node].pop() if self._idle[node] else self._new_connection(node)
        try:
            answers = await self._exchange(connection, commands, durable)
            unknown = [n for n, answer in enumerate(answers) if isinstance(answer, NoScriptError)]
            if unknown:
                spelt_out = [("EVAL", SOURCES[commands[n][1]], *commands[n][2:]) for n in unknown]
                again = await self._exchange(connection, spelt_out, durable)
                for n, answer in zip(unknown, again, strict=True):
                    answers[n] = answer
        except BaseException:
            # Closed, so that no late answer is misread, and so that the address is looked up anew.
            self._idle[node].append(connection)
            self._note_trouble()
            await self._disconnect(node)
            raise
        self._idle[node].append(connection)
        return answers

    async def _exchange(
        self, connection: AbstractConnection, commands: Sequence[Command], durable: bool
    ) -> list[Any]:
        waits = durable and self._replicas
        if waits:
            commands = [*commands, ("WAIT", self._replicas, _WAIT_MS)]
        try:
            if not connection.is_connected:
                async with asyncio.timeout(TIMEOUT_S):
                    await connection.connect()  # type: ignore[no-untyped-call]
            # redis-py's own packing goes through Python for every key.
            packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
            async with asyncio.timeout(TIMEOUT_S):
                await connection.send_packed_command(packed)
                answers = [await self._read_answer(connection) for _ in commands]
        except TimeoutError:
            raise RedisError("Redis did not answer in time") from None
        if waits and isinstance(holders := answers.pop(), ResponseError):
            raise holders
        if waits and holders < self._replicas:
            raise RedisError(f"only {holders} of {self._replicas} Redis replicas took a write")
        return answers

    async def _read_answer(self, connection: AbstractConnection) -> Any:
        try:
            return await connection.read_response()
        except ReadOnlyError:
            raise  # The server has been demoted, and the connection is no use.
        except (NoScriptError, NoPermissionError) as error:
            return error
        except ResponseError as error:
            self._note_trouble()  # It may say that a slot has moved.
            return error

    def _new_connection(self, node: str) -> AbstractConnection:
        options: dict[str, Any] = {"driver_info": None, **self._url.options, "protocol": 2}
        if self.kind != "single":
            options["host"], _, options["port"] = node.rpartition(":")
        # One deadline covers a whole exchange. The library's would start a task for every write.
        options["socket_timeout"] = None
        connection: AbstractConnection = BlockingConnectionPool(**options).make_connection()  # type: ignore[no-untyped-call]
        return connection

    def _note_trouble(self) -> None:
        # Long enough to cover the next call to a server that has stopped answering.
        self._trouble_until = time.monotonic() + TIMEOUT_S + 1

    async def _disconnect(self, node: str) -> None:
        for connection in self._idle.pop(node, ()):
            await connection.disconnect(nowait=True)

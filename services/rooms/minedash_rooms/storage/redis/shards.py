"""The `ShardStore`, in Redis."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import orjson
from redis.asyncio import Redis
from redis.exceptions import NoScriptError

from minedash.bus.subjects import SHARD_COUNT
from minedash.runtime.service import StartError
from minedash_rooms.metrics import COMMIT_TIME
from minedash_rooms.storage.records.room import RoomWrite
from minedash_rooms.storage.redis.client import TIMEOUT_S, load_script
from minedash_rooms.storage.store import Lease, Membership, RoomFields, ShardCommit, StoreError

KEYS_FORMAT = 1


class RedisShardStore:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis
        # Commits skip the client and its pool, which cost as much CPU as applying five moves.
        self._committer: Any = redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        # One deadline covers a whole commit. The library's would start a task for every write.
        self._committer.socket_timeout = None
        self._register = load_script(redis, "leases", "register")
        self._claim = load_script(redis, "leases", "claim")
        self._commit = load_script(redis, "leases", "commit")

    async def aclose(self) -> None:
        await self._committer.disconnect()

    async def register(self, replica: str, lease_ms: int) -> Membership:
        answer = await self._register(args=[replica, lease_ms, SHARD_COUNT, KEYS_FORMAT])
        if not answer:
            raise StartError(
                "Redis holds the data of a newer version of Mine Dash, and was left as it is. "
                "Upgrade, or use another database."
            )
        replicas, claimable, rooms = answer
        return Membership(sorted(name.decode() for name in replicas), claimable, rooms)

    async def deregister(self, replica: str) -> None:
        await self._redis.zrem("minedash:replicas", replica)

    async def claim(self, shard: int, replica: str, lease_ms: int) -> Lease | None:
        answer = await self._claim(args=[shard, replica, lease_ms])
        return Lease(*answer) if answer else None

    @asynccontextmanager
    async def committing(
        self, replica: str, commits: list[ShardCommit], lease_ms: int
    ) -> AsyncIterator[list[int]]:
        lost: list[int] = []
        if not commits:
            yield lost
            return
        shards = [str(commit.shard) for commit in commits]
        bodies = [
            (f"{epoch} {replica} ", str(clock), [_flatten(write) for write in writes])
            for _, epoch, clock, writes in commits
        ]
        encoded = orjson.dumps((lease_ms, shards, bodies))
        sent_at = time.monotonic()
        try:
            async with asyncio.timeout(TIMEOUT_S):
                await self._committer.send_command("EVALSHA", self._commit.sha, 0, encoded)
                yield lost
                lost += await self._committer.read_response()
        except NoScriptError:
            lost += await self._commit(args=[encoded])
        except TimeoutError:
            # The cancelled call has closed its connection, so no late answer can be misread.
            raise StoreError("Redis did not answer a commit in time") from None
        COMMIT_TIME.observe(time.monotonic() - sent_at)

    async def codes(self, shard: int) -> list[str]:
        return [code.decode() for code in await self._redis.smembers(f"minedash:shard:{shard}")]

    async def read_rooms(self, codes: list[str]) -> dict[str, RoomFields | Exception]:
        pipeline = self._redis.pipeline(transaction=False)
        for code in codes:
            pipeline.hgetall(f"minedash:room:{code}")
        answers = await pipeline.execute(raise_on_error=False)
        for answer in answers:
            # A key of the wrong type spoils one room. Any other error is Redis's own trouble.
            if isinstance(answer, Exception) and "WRONGTYPE" not in str(answer):
                raise answer
        return dict(zip(codes, answers, strict=True))


def _flatten(write: RoomWrite) -> tuple[str, bool, list[str]]:
    fields: list[str] = []
    for name, value in write.fields.items():
        fields += (name, value.decode())
    return write.code, write.replace, fields

"""Every call to Redis. Any trouble that may pass is a `RedisError`.

minedash:format      string  the version of this layout, the leases' text and the shard count
minedash:room:CODE   hash    a room; its owner deletes it
minedash:shard:N     set     the codes of a shard's rooms
minedash:leases      hash    each shard's owner and clock
minedash:replicas    zset    the replicas alive
minedash:share:ID    string  a shared race; expires
minedash:shares      zset    their ids by expiry, for the cap
minedash:secret      string  seals saves, unless a key is configured
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, NamedTuple

import orjson
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript
from redis.exceptions import NoScriptError, RedisError

from minedash.bus.subjects import SHARD_COUNT
from minedash.protocol.errors import RefusalError
from minedash.rules.model.record import RaceRecord
from minedash.runtime.service import StartError
from minedash_rooms.metrics import COMMIT_TIME
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import RoomWrite
from minedash_rooms.storage.records.share import read_share, write_share

LEASE_MS = 1_600
KEYS_FORMAT = 1
SHARE_LIFETIME_S = 30 * 24 * 3600

_TIMEOUT_S = 2


class Survey(NamedTuple):
    replicas: list[str]
    claimable: list[int]
    rooms: int


class Claim(NamedTuple):
    epoch: int
    clock: int
    """The shard's time at its last commit."""
    idle_ms: int
    """How long ago that was."""


class Batch(NamedTuple):
    shard: int
    epoch: int
    clock: int
    writes: list[RoomWrite]


class Store:
    def __init__(self, url: str) -> None:
        # No retries: a commit whose answer was lost must be reported, not run again.
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=32,
            timeout=_TIMEOUT_S,
            socket_timeout=_TIMEOUT_S,
            socket_connect_timeout=_TIMEOUT_S,
            retry=Retry(NoBackoff(), 0),
        )
        self._redis: Any = Redis.from_pool(pool)
        # Commits skip the client and its pool, which cost as much CPU as applying five moves.
        self._committer: Any = pool.make_connection()  # type: ignore[no-untyped-call]
        # One deadline covers a whole commit. The library's would start a task for every write.
        self._committer.socket_timeout = None
        self._survey = self._script("leases", "survey")
        self._claim = self._script("leases", "claim")
        self._commit = self._script("leases", "commit")
        self._share = self._script("share")

    def _script(self, *parts: str) -> AsyncScript:
        folder = files("minedash_rooms.storage")
        source = "\n".join((folder / f"{part}.lua").read_text() for part in parts)
        return AsyncScript(self._redis, source)

    async def close(self) -> None:
        await self._committer.disconnect()
        await self._redis.aclose()

    async def secret(self) -> bytes:
        await self._redis.set("minedash:secret", secrets.token_hex(32), nx=True)
        return bytes(await self._redis.get("minedash:secret"))

    async def survey(self, replica: str) -> Survey:
        answer = await self._survey(args=[replica, LEASE_MS, SHARD_COUNT, KEYS_FORMAT])
        if not answer:
            raise StartError(
                "Redis holds the data of a newer version of Mine Dash, and was left as it is. "
                "Upgrade, or use another database."
            )
        replicas, claimable, rooms = answer
        return Survey(sorted(name.decode() for name in replicas), claimable, rooms)

    async def sign_off(self, replica: str) -> None:
        await self._redis.zrem("minedash:replicas", replica)

    async def claim(self, shard: int, replica: str) -> Claim | None:
        answer = await self._claim(args=[shard, replica, LEASE_MS])
        return Claim(*answer) if answer else None

    @asynccontextmanager
    async def committing(
        self, replica: str, batches: list[Batch], lease_ms: int
    ) -> AsyncIterator[list[int]]:
        """Sends a commit, lets the caller work meanwhile, and then waits until it is on disk.

        After that, the list holds the shards whose lease has gone to another replica. The other
        leases last for `lease_ms`, so 0 gives them up.
        """
        lost: list[int] = []
        if not batches:
            yield lost
            return
        shards = [str(batch.shard) for batch in batches]
        bodies = [
            (f"{epoch} {replica} ", str(clock), [_flatten(write) for write in writes])
            for _, epoch, clock, writes in batches
        ]
        encoded = orjson.dumps((lease_ms, shards, bodies))
        sent_at = time.monotonic()
        try:
            async with asyncio.timeout(_TIMEOUT_S):
                await self._committer.send_command("EVALSHA", self._commit.sha, 0, encoded)
                yield lost
                lost += await self._committer.read_response()
        except NoScriptError:
            lost += await self._commit(args=[encoded])
        except TimeoutError:
            # The cancelled call has closed its connection, so no late answer can be misread.
            raise RedisError("Redis did not answer a commit in time") from None
        COMMIT_TIME.observe(time.monotonic() - sent_at)

    async def codes(self, shard: int) -> list[str]:
        return [code.decode() for code in await self._redis.smembers(f"minedash:shard:{shard}")]

    async def read_rooms(self, codes: list[str]) -> dict[str, dict[bytes, bytes] | Exception]:
        pipeline = self._redis.pipeline(transaction=False)
        for code in codes:
            pipeline.hgetall(f"minedash:room:{code}")
        answers = await pipeline.execute(raise_on_error=False)
        for answer in answers:
            # A key of the wrong type spoils one room. Any other error is Redis's own trouble.
            if isinstance(answer, Exception) and "WRONGTYPE" not in str(answer):
                raise answer
        return dict(zip(codes, answers, strict=True))

    async def write_share(self, record: RaceRecord, cipher: Cipher, most: int) -> str:
        stored = write_share(record)
        share = cipher.share_id(stored)
        if not await self._share(args=[share, stored, SHARE_LIFETIME_S, most]):
            raise RefusalError.of("shares_full")
        return share

    async def read_share(self, share: str) -> RaceRecord:
        stored = await self._redis.get(f"minedash:share:{share}")
        if stored is None:
            raise RefusalError("share_not_found")
        return read_share(stored)


def _flatten(write: RoomWrite) -> tuple[str, bool, list[str]]:
    fields: list[str] = []
    for name, value in write.fields.items():
        fields += (name, value.decode())
    return write.code, write.replace, fields

"""A scene whose stack runs on replicated Redis and three NATS servers."""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic

from minedash_rooms.storage.redis import keys
from tests.chaos.scene import Scene


class ClusteredScene(Scene):
    def __init__(self, stack, seed, rooms, *, redis, nats):
        super().__init__(stack, seed, rooms)
        self.redis, self.nats = redis, nats

    def mend(self):
        self.nats.mend()
        self.redis.mend()
        super().mend()

    def a_key_in_use(self):
        return keys.room(self.rng.choice(self.watched).steady.code)

    async def a_primary_in_use(self):
        """One that holds a watched room, and its replica."""
        primary = await asyncio.to_thread(self.redis.primary_of, self.a_key_in_use())
        return primary, await asyncio.to_thread(self.redis.replica_of, primary)

    @asynccontextmanager
    async def timing_bystanders(self, victim):
        """Note how long the watched rooms of the other primaries wait during the block."""
        bystanders = await asyncio.to_thread(self._rooms_not_on, victim)
        start = monotonic()
        yield
        self.bystander_waits += await asyncio.gather(
            *(room.longest_wait_since(start) for room in bystanders)
        )

    def _rooms_not_on(self, primary):
        primary_of = self.redis.primary_of
        return [r for r in self.watched if primary_of(keys.room(r.steady.code)) is not primary]

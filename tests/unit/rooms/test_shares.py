import asyncio

import pytest

from minedash.bus.fair_queue import Asker
from minedash.protocol.errors import RefusalError
from minedash.rules.race import ranking
from minedash_rooms.jobs.shares import Shares
from minedash_rooms.settings import Settings
from minedash_rooms.storage.cipher import Cipher
from tests.support.crowded import crowded_race


class Store(dict):
    reads = 0

    async def put(self, share, race, most):
        self[share] = race
        return True

    async def get(self, share):
        self.reads += 1
        return super().get(share)


async def test_a_crowd_on_one_link_costs_one_read_and_holds_up_no_other_link():
    store, served = Store(), []
    shares = Shares(store, Cipher(b"key"), Settings(max_shares=10))
    popular, quiet = [
        (await shares.write(ranking.record(crowded_race(racers).race), Asker()))["share"]
        for racers in (3, 2)
    ]
    store.reads = 0

    async def visit(share):
        served.append(await shares.read(share))

    await asyncio.gather(*map(visit, [popular] * 20 + [quiet]))
    assert store.reads == len(set(map(id, served))) == 2
    assert len(served[1].racers) == 2

    del store[popular]
    with pytest.raises(RefusalError, match="expired"):
        await shares.read(popular)

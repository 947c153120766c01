import asyncio

import pytest

from minedash.bus.fair_queue import Asker, FairQueue
from minedash.protocol.errors import RefusalError


class Counter:
    """Something to queue for, on which each slice of work takes a hundredth of a second."""

    def __init__(self, most=100, most_per_room=100):
        self.served, self.refused = [], []
        self.queue = FairQueue("test", lambda: len(self.served) / 100, most, most_per_room)

    async def ask(self, who, slices=1):
        """`who` has a letter each for the address, the room and the player."""
        try:
            async with self.queue.turn(Asker(*who)) as give_way:
                for left in reversed(range(slices)):
                    await asyncio.sleep(0)
                    self.served.append(who)
                    if left:
                        await give_way()
        except RefusalError as refusal:
            assert (refusal.code, refusal.retry_after_ms) == ("busy", 1000)
            self.refused.append(who)

    async def all_ask(self, askers):
        await asyncio.gather(*map(self.ask, askers.split()))
        assert self.queue.idle.is_set()


async def test_turns_go_by_address_then_by_room_then_by_player():
    counter = Counter()
    await counter.all_ask("aaa aaa aab aba aca baa baa")
    assert " ".join(counter.served) == "aaa baa aba baa aca aab aaa"


async def test_those_who_ask_one_thing_after_another_are_remembered():
    counter = Counter()
    await counter.all_ask("aa ab ac")
    await counter.all_ask("aa ab ac ad")
    assert counter.served[3:5] == ["aa", "ad"]


async def test_long_work_gives_way_to_others_but_not_to_its_own_askers_next():
    counter = Counter()
    await asyncio.gather(counter.ask("a", slices=3), counter.ask(("a",)), counter.ask("b"))
    assert counter.served == ["a", "b", "a", "a", ("a",)]


@pytest.mark.parametrize(
    ("askers", "refused"),
    [
        ("aa aa ab ac ad ba ca ae", "aa ab ae"),
        ("aaa aaa aaa aaa aab aaa", "aaa aaa"),
        ("z a b c d e", "e"),
    ],
    ids=["an address", "a player", "everyone alike"],
)
async def test_a_full_queue_refuses_whoever_has_most_in_it(askers, refused):
    counter = Counter(most=4, most_per_room=3)
    await counter.all_ask(askers)
    assert sorted(counter.refused) == refused.split()


async def test_those_who_give_up_hold_up_nobody():
    counter = Counter()
    holding, waiting, last = (asyncio.create_task(counter.ask(who)) for who in "abc")
    await asyncio.sleep(0)
    holding.cancel()
    waiting.cancel()
    await last
    assert counter.served == ["c"]

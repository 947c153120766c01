import asyncio
import random
import time
from collections import defaultdict
from itertools import pairwise

import pytest

from minedash_cli.loadtest.measuring.measurement import Period
from minedash_cli.loadtest.playing.pacer import Pacer
from minedash_cli.loadtest.reporting.verdict import bottleneck_warnings


async def test_the_pacer_makes_up_the_turns_that_a_stall_delayed_and_owns_up():
    dues, done = [], asyncio.Event()

    def turn(due_at):
        dues.append(due_at)
        if len(dues) == 1:
            time.sleep(0.05)
        elif len(dues) == 100:
            done.set()

    pacer = Pacer([turn], rate=1000)
    pacer.start()
    await done.wait()
    pacer.stop()
    assert dues[99] - dues[0] == pytest.approx(0.099, abs=1e-5)
    assert "late with moves" in next(bottleneck_warnings(Period(lateness=pacer.lateness)))


async def test_players_who_come_and_go_neither_skip_nor_repeat_anyones_turn():
    pacer, dues, places = Pacer([], rate=200), defaultdict(list), []
    for player in range(200):
        places.append(pacer.add(dues[player].append))
        while places and random.random() < 0.45:
            pacer.remove(places.pop(random.randrange(len(places))))
        await asyncio.sleep(0.001)
    pacer.stop()
    gaps = [later - due for turns in dues.values() for due, later in pairwise(turns)]
    assert gaps and gaps == pytest.approx([0.005] * len(gaps), abs=1e-6)

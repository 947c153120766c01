"""The services can be replaced one at a time, in the order that the manual gives."""

import asyncio

import pytest

from minedash_cli.player import Player
from tests.support.deployment.serving import play_a_race, until

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.timeout(600)]


async def test_a_race_goes_on_while_old_services_work_beside_new_ones(release, make_stack):
    stack = make_stack(local=True, start=False)
    todays = {}
    for service in ("rooms", "boardgen", "bots", "gateway"):
        (replica,) = stack.replicas(service)
        todays[replica], replica.command = replica.command, [release.minedash, service]
    await asyncio.to_thread(stack.start)

    async with Player(stack.url, timeout_s=60) as player:
        player.send("open_setup")
        player.send("set_options", size="hard")
        player.send("start_race")
        await player.solve(moves=2)

        (old_rooms,) = stack.replicas("rooms")
        stack.add("rooms")
        await until(lambda: not old_rooms.running, "the old rooms replica to give way")
        assert "newer version" in old_rooms.log()
        stack.remove(old_rooms)
        del todays[old_rooms]
        await player.solve(moves=2)
        await play_a_race(stack.url)

        for replica, command in todays.items():
            await asyncio.to_thread(replica.stop)
            replica.command = command
            await asyncio.to_thread(stack.start)
            await player.solve(moves=2)
        await player.solve()
        assert (player.board["status"], player.audit.findings) == ("cleared", [])

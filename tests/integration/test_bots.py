import asyncio

from minedash_cli.player import Player


def bots_of(player):
    return [racer for racer in player.room["race"]["racers"] if racer["kind"] == "bot"]


async def playing(replica, seats):
    async with asyncio.timeout(15):
        while replica.metric("minedash_bot_seats") != seats:
            await asyncio.sleep(0.05)


async def test_replicas_share_out_the_bots_play_them_and_let_go_when_the_race_ends(make_stack):
    stack = make_stack(settings={"max_bots": 2})
    (first,) = stack.replicas("bots")
    async with Player(stack.url, "create") as host:
        for _ in range(3):
            host.send("add_bot", level="hard")
        host.send("open_setup")
        host.send("set_options", size="hard")
        host.send("start_race")
        await playing(first, 2)
        second = stack.add("bots")
        await asyncio.to_thread(stack.wait_ready)
        await playing(second, 1)
        await host.wait_for(lambda: all(bot["percent"] for bot in bots_of(host)), "bots' moves")
        assert first.metric("minedash_bot_offers_declined_total") > 0

        host.send("end_race")
        await host.wait_phase("standings")
        standings = host.room["race"]["standings"]
        assert [standing["kind"] for standing in standings] == ["bot", "bot", "bot", "human"]
        await playing(first, 0)
        await playing(second, 0)

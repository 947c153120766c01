"""Those who ask for too much are refused or go without, and nobody else is."""

import asyncio

import pytest
from redis import Redis

from tests.support.racing import bare_socket, racing


@pytest.fixture(scope="module")
def stack(open_stack):
    with open_stack(settings={"max_bots_per_address": 2, "actions_burst": 500}) as stack:
        yield stack


async def finished_solo(stack, enter):
    player = await enter(stack, game="solo")
    await racing(player, size="hard")
    await player.solve()
    await player.wait_phase("standings")
    return player


async def test_a_flood_of_reviews_is_refused_and_another_room_is_served(stack, enter):
    greedy, modest = await finished_solo(stack, enter), await finished_solo(stack, enter)
    for _ in range(200):
        greedy.send("get_review", seat=greedy.seat)
    modest.send("get_review", seat=modest.seat)
    await greedy.expect("error", code="busy", retry_after_ms=1000)
    assert len((await modest.expect("review"))["steps"]) == modest.board["taps"]
    assert stack.replicas("rooms")[0].metric("minedash_over_share_total", work="query") > 0


async def test_a_race_is_stored_once_however_often_it_is_shared_and_anew_after_a_rename(
    stack, enter
):
    ann = await finished_solo(stack, enter)

    async def share(times):
        for _ in range(times):
            ann.send("share_race")
        return {(await ann.expect("shared"))["share"] for _ in range(times)}

    with Redis.from_url(stack.redis_url) as redis:
        redis.config_resetstat()
        (link,) = await share(10)
        assert await share(10) == {link}
        assert redis.info("commandstats")["cmdstat_zscore"]["calls"] == 1  # One for each write.
    ann.send("rename", name="Bea")
    (renamed,) = await share(1)
    visitors = await asyncio.gather(*(enter(stack, "challenge", share=s) for s in (link, renamed)))
    assert [visitor.race["racers"][0]["name"] == "Bea" for visitor in visitors] == [False, True]


async def test_a_bot_beyond_an_addresss_share_is_shown_as_away_while_others_play(stack, enter):
    async with bare_socket(stack.url, forwarded_for="203.0.113.7") as greedy:
        await greedy.enter("create")
        for _ in range(3):
            await greedy.send(type="add_bot", level="easy")
        await greedy.send(type="open_setup")
        await greedy.send(type="start_race")

        other = await enter(stack)
        other.send("add_bot", level="hard")
        await racing(other)
        await other.wait_for(lambda: other.race["racers"][1]["percent"], "the bot's move")

        away = []
        while not any(away):
            race = (await greedy.next("room"))["race"]
            away = [racer["away"] for racer in race["racers"]] if race else []
        assert away == [False, False, False, True]


async def test_a_room_that_keeps_starting_again_gets_its_last_board_and_few_others(stack):
    (boardgen,), games = stack.replicas("boardgen"), 40
    async with bare_socket(stack.url) as socket:
        await socket.enter("create", game="classic")
        for race in range(1, games + 1):
            await socket.send(type="start_classic", size="hard", no_guess=True)
            await socket.send(type="move", race=race, seq=1, action="uncover", cell=race)
        while (board := await socket.next("board"))["race"] < games or not board["seq"]:
            pass
    assert board["cells"][games] == "0"
    assert boardgen.metric("minedash_boards_dealt_total", game="classic", size="hard") < games / 2

import asyncio

import pytest

from minedash.board.deduction import Deducer
from minedash.rules.race.pacing import LEVEL_PACES_MS
from minedash_cli.player import Player
from tests.support.racing import racing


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


async def test_bots_clear_a_shared_board_past_wrong_flags_and_the_review_tells_them_apart(
    stack, enter
):
    host = await enter(stack)
    for _ in range(5):
        host.send("add_bot", level="hard")
    await racing(host, teams=1, penalty="freeze_3")
    for cell in Deducer(7, 9).safe_cells(await host.wait_board()):
        host.move("flag", cell)
    await host.wait_phase("standings", timeout_s=60)
    assert {standing["status"] for standing in host.race["standings"]} == {"cleared"}
    host.send("get_review", seat=host.seat)
    steps = (await host.expect("review"))["steps"]
    assert len({step["seat"] for step in steps}) > 2


def paces_of(player):
    return {seat["seat"]: seat["pace_ms"] for seat in player.room["seats"] if seat["pace_ms"]}


async def start_beside_a_hard_bot(host, size):
    host.send("add_bot", level="hard")
    host.send("race_bots", size=size, recent_ms=[3_000, 2_500, 4_000])
    await host.wait_phase("racing")


async def assert_they_outrun_it(host):
    def cleared():
        return {bot["seat"] for bot in bots_of(host) if bot["status"] == "cleared"}

    await host.wait_for(lambda: cleared() >= paces_of(host).keys(), "three clears", timeout_s=90)
    host.send("end_race")
    await host.wait_phase("standings")
    *matched, hard = (each for each in host.race["standings"] if each["kind"] == "bot")
    assert (hard["name"], hard["status"]) == ("Bot · hard", "racing")
    assert all(bot["taps"] > 1.5 * hard["taps"] for bot in matched)


async def test_matched_bots_outrun_a_hard_one_and_are_paced_again_for_the_next_race(stack, enter):
    host = await enter(stack)
    await start_beside_a_hard_bot(host, "medium")
    await assert_they_outrun_it(host)

    before = paces_of(host)
    host.send("race_bots", size="easy", recent_ms=[90_000])
    await host.wait_phase("countdown")
    assert paces_of(host).keys() == before.keys()
    assert min(paces_of(host).values()) > LEVEL_PACES_MS["easy"]
    host.send("end_race")


@pytest.mark.slow
async def test_matched_bots_keep_their_pace_when_rooms_and_bots_are_killed(make_stack, enter):
    stack = make_stack()
    host = await enter(stack)
    await start_beside_a_hard_bot(host, "hard")
    await host.wait_for(lambda: any(bot["percent"] for bot in bots_of(host)), "a bot's move")
    for service in ("rooms", "bots"):
        stack.replicas(service)[0].kill()
    await asyncio.to_thread(stack.start)
    await assert_they_outrun_it(host)

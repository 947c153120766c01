"""Whole games, through all four services."""

import asyncio

import httpx
import pytest
from redis import Redis

from minedash.protocol.errors import RefusalError
from minedash_rooms.storage.redis import keys
from tests.support.racing import find_mine, racing


async def test_two_people_and_a_bot_race_to_the_standings_and_on_to_a_second_board(stack, enter):
    ann = await enter(stack, name="Ann")
    bob = await enter(stack, "join", code=f" {ann.code.lower()} ", name="Ann")
    ann.send("add_bot", level="hard")
    await racing(ann, bob)
    first_board = await ann.wait_board()
    assert first_board == await bob.wait_board()

    await bob.solve()
    await ann.solve(moves=1)
    await ann.wait_for(lambda: ann.race["racers"][2]["percent"], "the bot to move")
    ann.send("end_race")
    await bob.wait_phase("standings")
    winner = bob.race["standings"][0]
    assert (winner["name"], winner["status"], len(bob.race["standings"])) == ("Ann 2", "cleared", 3)

    ann.send("start_race")
    await ann.wait_for(lambda: ann.race["race"] == 2 and ann.cells)
    assert ann.cells != first_board
    await ann.wait_for(lambda: ann.race["racers"][2]["percent"], "the bot to move again")
    assert ann.audit.findings == bob.audit.findings == []


async def test_moves_sent_just_before_a_drop_land_exactly_once(stack, enter):
    ann = await enter(stack, game="solo")
    await racing(ann)
    covered = [cell for cell, shown in enumerate(await ann.wait_board()) if shown == "."][:10]
    for cell in covered:
        ann.move("flag", cell)
    ann.link.drop()
    await ann.wait_for(lambda: ann.welcomes == 2 and ann.cells and not ann.moves.pending)
    assert ann.board["seq"] == 10
    assert ann.board["taps"] == ann.cells.count("F") == sum(not m.refusal for m in ann.acknowledged)


async def test_a_second_tab_takes_the_seat_and_the_first_is_told(stack, enter):
    first = await enter(stack)
    with pytest.raises(RefusalError, match="another tab"):
        await enter(stack, "rejoin", code=first.code, token=first.token)
    second = await enter(stack, "rejoin", code=first.code, token=first.token, take_over=True)
    await first.expect("error", code="replaced", closing=True)
    assert second.seat == first.seat


async def test_a_solo_save_works_after_its_room_is_gone_and_the_server_restarted(make_stack, enter):
    stack = make_stack(replicas={"bots": 0}, local=True)
    ann = await enter(stack, game="solo")
    await racing(ann, size="medium", penalty="freeze_10")
    await ann.play("uncover", await find_mine(ann))
    await ann.close()
    for process in reversed(stack.processes):
        if process is stack.redis:
            with Redis.from_url(stack.redis_url) as redis:
                redis.delete(keys.room(ann.code))
        process.stop()
    await asyncio.to_thread(stack.start)

    with pytest.raises(RefusalError, match="no room"):
        await enter(stack, "rejoin", code=ann.code, token=ann.token)
    with pytest.raises(RefusalError, match="damaged"):
        await enter(stack, "restore", save=ann.board["save"][:-8])
    again = await enter(stack, "restore", save=ann.board["save"])
    assert await again.wait_board() == ann.cells
    assert again.board["hits"] == 1
    assert again.board["frozen_until_ms"] == ann.board["frozen_until_ms"]


async def test_a_tab_shown_again_during_a_failover_resumes_its_solo_game(make_stack, enter):
    stack = make_stack(replicas={"bots": 0})
    ann = await enter(stack, game="solo")
    await racing(ann)
    ann.send("set_page_hidden", hidden=True)
    await ann.wait_for(lambda: ann.race["held"])
    stack.replicas("rooms")[0].stop()
    ann.send("set_page_hidden", hidden=False)
    await asyncio.to_thread(stack.start)
    await ann.wait_for(lambda: ann.race["running"])


async def test_the_host_is_told_when_no_board_can_be_had_and_can_try_again(make_stack, enter):
    stack = make_stack(replicas={"bots": 0, "boardgen": 0})
    ann = await enter(stack, game="solo")
    ann.send("start_race")
    await ann.expect("error", code="no_board")
    stack.add("boardgen")
    await asyncio.to_thread(stack.wait_ready)
    ann.send("start_race")
    assert await ann.wait_board()


async def test_a_shared_race_is_kept_for_30_days_to_watch_or_to_race(stack, enter):
    ann = await enter(stack, game="solo", name="Ann")
    await racing(ann)
    await ann.solve()
    await ann.wait_phase("standings")
    ann.send("share_race")
    share = (await ann.expect("shared"))["share"]

    bob = await enter(stack, "challenge", share=share, name="Bob")
    await bob.solve()
    await bob.wait_phase("standings")
    assert bob.cells == ann.cells
    results = {standing["name"]: standing for standing in bob.race["standings"]}
    assert results["Ann"]["time_ms"] == ann.race["standings"][0]["time_ms"]
    assert (results["Ann"]["kind"], results["Bob"]["status"]) == ("ghost", "cleared")

    async with httpx.AsyncClient(base_url=f"{stack.url}/api/shares/") as http:
        assert (await http.get(share)).json()["standings"] == ann.race["standings"]
        assert len((await http.get(f"{share}/reviews/1")).json()["steps"]) == ann.board["taps"]
        assert (await http.get(f"{share}/reviews/9")).status_code == 404
        with Redis.from_url(stack.redis_url) as redis:
            assert round(redis.ttl(f"minedash:share:{share}") / 86_400) == 30
            redis.delete(f"minedash:share:{share}")
        assert "expired" in (await http.get(share)).json()["message"]
    with pytest.raises(RefusalError, match="expired"):
        await enter(stack, "challenge", share=share)


@pytest.mark.parametrize("cell", [0, 15, 255, 479])
async def test_the_first_classic_square_is_never_a_mine(stack, enter, cell):
    ann = await enter(stack, game="classic")
    ann.send("start_classic", size="hard")
    await ann.wait_board()
    await ann.play("uncover", cell)
    assert ann.cells[cell].isdigit()

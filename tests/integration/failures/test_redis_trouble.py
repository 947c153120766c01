"""A Redis that fills up, goes back in time, or is demoted, under services that keep running."""

import asyncio

import pytest
from redis import Redis

from minedash.protocol.errors import RefusalError
from minedash_cli.launcher.network import LOOPBACK, free_port
from minedash_rooms.storage.redis import keys
from tests.support.deployment.serving import until, wait_until
from tests.support.racing import racing


@pytest.fixture(scope="module")
def stack(open_stack):
    with open_stack(local=True, replicas={"bots": 0}) as stack:
        yield stack


@pytest.fixture
def rooms(stack):
    stack.wait_ready()
    return stack.replicas("rooms")[0]


@pytest.fixture
def redis(stack):
    with Redis.from_url(stack.redis_url) as redis:
        yield redis


async def test_at_maxmemory_races_finish_what_is_new_is_refused_and_space_is_freed(
    stack, rooms, redis, enter
):
    ann, gone = await enter(stack, game="solo"), await enter(stack)
    await racing(ann)
    gone.send("leave")
    await gone.expect("error", code="left")
    redis.config_set("maxmemory", 1)
    await until(lambda: not redis.exists(keys.room(gone.code)), "the vacant room to be deleted")

    with pytest.raises(RefusalError, match="as many rooms"):
        await enter(stack)
    await ann.solve()
    await ann.wait_phase("standings")
    ann.send("share_race")
    await ann.expect("error", key="shares_full")
    assert rooms.ready()

    redis.config_set("maxmemory", 0)
    await until(lambda: not rooms.metric("minedash_store_fullness"), "the space to be noticed")
    assert (await enter(stack)).code


async def test_an_older_snapshot_is_noticed_and_play_goes_on_from_it(stack, rooms, redis, enter):
    ann = await enter(stack, game="solo")
    await racing(ann, size="medium")
    await ann.solve(moves=1)
    shown, snapshot = ann.cells, {key: redis.dump(key) for key in redis.scan_iter()}
    await ann.solve(moves=2)
    rewinds = rooms.metric("minedash_store_rewinds_total")
    with redis.pipeline() as at_once:
        at_once.flushall()
        for key, value in snapshot.items():
            at_once.restore(key, 0, value)
        at_once.execute()

    await until(lambda: rooms.metric("minedash_store_rewinds_total") > rewinds, "it to be noticed")
    assert "Redis has lost commits" in rooms.log()
    async with await enter(stack, "rejoin", code=ann.code, token=ann.token, take_over=True) as ann:
        assert await ann.wait_board() == shown
        await ann.solve()
        await ann.wait_phase("standings")
        ann.send("get_review", seat=ann.seat)
        assert len((await ann.expect("review"))["steps"]) == ann.board["taps"]


async def test_after_a_flush_rooms_are_closed_and_saves_still_open(stack, rooms, redis, enter):
    ann = await enter(stack, game="solo")
    await racing(ann, size="medium")
    await ann.solve(moves=1)
    shown, save = ann.cells, ann.board["save"]
    redis.flushall()
    await ann.expect("error", code="room_not_found", closing=True)
    await until(lambda: redis.exists(keys.SECRET), "the key for saves to be put back")

    rooms.stop()
    await asyncio.to_thread(stack.start)
    assert await (await enter(stack, "restore", save=save)).wait_board() == shown


async def test_connections_to_a_demoted_primary_are_dropped(stack, rooms, redis, enter):
    """The address may lead to the new primary by then."""
    ann = await enter(stack, game="solo")
    await racing(ann)

    def connections():
        return {each["id"] for each in redis.client_list()} - {str(redis.client_id())}

    before = connections()
    redis.replicaof(LOOPBACK, free_port())
    await until(lambda: not rooms.ready() and not before & connections(), "them to be dropped")
    redis.replicaof("NO", "ONE")
    await ann.solve()
    assert ann.board["status"] == "cleared"


def test_settings_that_break_the_promise_are_warned_of_at_the_start(stack, rooms, redis):
    assert "unless it is" not in rooms.log()
    rooms.stop()
    redis.config_set("appendfsync", "everysec")
    stack.start()
    wait_until(lambda: "has appendfsync everysec; unless it is always" in rooms.log(), "a warning")
    assert rooms.log().count("unless it is") == 1


async def test_a_room_that_all_have_left_makes_way(make_stack, enter):
    stack = make_stack(replicas={"bots": 0, "boardgen": 0}, settings={"max_rooms": 2})
    stays, leaves = await enter(stack), await enter(stack)
    with pytest.raises(RefusalError, match="as many rooms"):
        await enter(stack)
    leaves.send("leave")
    await leaves.expect("error", code="left")
    await enter(stack)
    await enter(stack, "join", code=stays.code)
    with pytest.raises(RefusalError, match="no room with that code"):
        await enter(stack, "join", code=leaves.code)

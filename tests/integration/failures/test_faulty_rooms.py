"""A room that cannot be read, or that raises, takes no other room with it."""

import asyncio

import orjson
import pytest
from redis import Redis

from minedash.protocol.errors import RefusalError
from minedash_cli.launcher import LaunchError
from minedash_rooms.storage.redis import keys
from tests.support.racing import bare_socket, racing


def lengthen_board(redis, key):
    """Still readable, but a move on the extra cell raises."""
    cells, *rest = orjson.loads(redis.hget(key, "position:1"))
    redis.hset(key, "position:1", orjson.dumps([cells + ".", *rest]))


async def test_only_the_faulty_rooms_suffer_and_nothing_of_theirs_is_overwritten(make_stack, enter):
    stack = make_stack(replicas={"bots": 0})
    players = [await enter(stack, game="solo") for _ in range(5)]
    await asyncio.gather(*(racing(player) for player in players))
    garbled, mistyped, newer, raising, sound = players
    (rooms,) = stack.replicas("rooms")

    def key(player):
        return keys.room(player.code)

    await raising.close()
    rooms.stop()
    with Redis.from_url(stack.redis_url) as redis:
        redis.hset(key(garbled), "room", "{oops")
        redis.set(key(mistyped), "not a hash")
        redis.hset(key(newer), "room", '{"format":999,"data":"from the future"}')
        lengthen_board(redis, key(raising))
        before = [redis.dump(key(player)) for player in (garbled, mistyped, newer)]
        await asyncio.to_thread(stack.start)

        await garbled.expect("error", code="room_unreadable", closing=True)
        await mistyped.expect("error", code="room_unreadable", closing=True)
        with pytest.raises(RefusalError, match="newer version"):
            await enter(stack, "join", code=newer.code)

        async with bare_socket(stack.url) as socket:
            await socket.enter("rejoin", code=raising.code, token=raising.token, take_over=True)
            await socket.next("board")
            await socket.send(type="move", race=1, seq=1, action="uncover", cell=63)
            assert (await socket.next("board"))["seq"] == 0
            await socket.send(type="move", race=1, seq=1, action="flag", cell=0)
            assert (await socket.next("board"))["seq"] == 1
        await sound.solve()
        assert sound.board["status"] == "cleared"
        assert before == [redis.dump(key(player)) for player in (garbled, mistyped, newer)]

    faults = [orjson.loads(line) for line in rooms.log().splitlines() if '"exception"' in line]
    assert {fault["room"] for fault in faults} == {player.code for player in players[:4]}
    assert rooms.metric("minedash_room_faults_total") == 4


async def test_a_room_that_nobody_came_back_to_is_deleted_whole(make_stack, enter):
    stack = make_stack(replicas={"bots": 0, "boardgen": 0})
    ann = await enter(stack)
    tv = await enter(stack, "watch", code=ann.code)
    await ann.close()
    await tv.wait_for(lambda: tv.room["seats"][0]["away"])
    stack.replicas("rooms")[0].stop()
    with Redis.from_url(stack.redis_url) as redis:
        key = keys.room(ann.code)
        stored = orjson.loads(redis.hget(key, "room"))
        stored["data"]["deserted_since"] -= 30 * 60_000
        redis.hset(key, "room", orjson.dumps(stored))
        await asyncio.to_thread(stack.start)
        await tv.expect("error", closing=True)
        kept = {key.rpartition(b":")[2] for key in redis.scan_iter()}
        assert kept == {b"format", b"lease", b"replicas", b"secret"}


def test_keys_laid_out_by_a_newer_release_stop_the_service_and_are_left_alone(make_stack):
    stack = make_stack(replicas={"gateway": 0, "bots": 0, "boardgen": 0})
    stack.replicas("rooms")[0].stop()
    with Redis.from_url(stack.redis_url) as redis:
        assert redis.incr("minedash:format") == 3
        before = {key: redis.dump(key) for key in redis.scan_iter()}
        with pytest.raises(LaunchError, match="the data of a newer version of Mine Dash"):
            stack.start()
        assert before == {key: redis.dump(key) for key in redis.scan_iter()}

"""What version 1 stored and said must keep working. Its fixtures are never edited."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from redis import Redis

from minedash.protocol.errors import RefusalError
from minedash_cli.launcher.service_process import SERVICES
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.save import SAVE_FORMAT
from tests.support.racing import bare_socket
from tests.support.recordings import assert_keeps, says

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1"
ROOM, SHARE, SAVES = (
    json.loads((FIXTURES / f"{name}.json").read_bytes()) for name in ("room", "share", "saves")
)


@pytest.fixture(scope="module")
def stack(open_stack):
    with open_stack(replicas=dict.fromkeys(SERVICES, 0)) as stack:
        with Redis.from_url(stack.redis_url) as redis:
            for key, fields in ROOM["redis"]["hashes"].items():
                redis.hset(key, mapping=fields)
            for key, members in ROOM["redis"]["sets"].items():
                redis.sadd(key, *members)
            redis.mset(ROOM["redis"]["strings"])
            redis.set(f"minedash:share:{SHARE['share']}", SHARE["stored"])
            redis.set(f"minedash:share:{'f' * 32}", '{"format":999,"data":null}')
            redis.set("minedash:secret", SAVES["key"])
        for service in SERVICES:
            stack.add(service)
        stack.wait_ready()
        yield stack


async def test_a_room_stored_in_mid_race_plays_on(stack, enter):
    code, players = ROOM["room"]["code"], []
    for player in ROOM["players"]:
        players.append(
            await enter(stack, "rejoin", code=code, token=player["token"], take_over=True)
        )
    host, guest = players
    assert_keeps(ROOM["room"], guest.room)
    assert guest.race["clock_ms"] == ROOM["room"]["race"]["clock_ms"]

    host.send("resume")
    await asyncio.gather(host.wait_board(), guest.wait_board())
    for player, stored in zip(players, ROOM["players"], strict=True):
        # The board was recorded in the pause, which withholds the latest blast.
        assert stored["board"].items() <= (player.board | {"blast": None}).items()
    await guest.solve()
    host.send("end_race")
    await guest.wait_phase("standings")
    guest.send("get_review", seat=guest.seat)
    assert len((await guest.expect("review"))["steps"]) == guest.board["taps"]


@pytest.mark.parametrize("kind", ROOM["others"])
async def test_every_other_kind_of_stored_room_opens_as_it_was(stack, enter, kind):
    stored = ROOM["others"][kind]
    player = await enter(
        stack, "rejoin", code=stored["room"]["code"], token=stored["token"], take_over=True
    )
    assert_keeps(stored["room"], player.room)
    assert_keeps(stored["board"], await player.wait_for(lambda: player.board))


async def test_a_shared_race_can_be_watched_and_raced(stack, enter):
    url = f"{stack.url}/api/shares/{SHARE['share']}"
    async with httpx.AsyncClient() as http:
        assert_keeps(SHARE["standings"], (await http.get(url)).json()["standings"])
        for standing in (await http.get(url)).json()["standings"]:
            assert (standing["hinted"], standing["resumed"]) == (False, False)
            review = (await http.get(f"{url}/reviews/{standing['seat']}")).json()
            assert len(review["steps"]) == standing["taps"]
    visitor = await enter(stack, "challenge", share=SHARE["share"])
    await visitor.solve()
    assert (visitor.board["status"], len(visitor.race["racers"])) == ("cleared", 4)


@pytest.mark.parametrize("game", ["solo", "classic"])
async def test_a_save_is_restored_whole(stack, enter, game):
    saved = SAVES[game]
    player = await enter(stack, "restore", save=saved["save"])
    await player.wait_board()
    assert player.race["mode"] == game
    assert (saved | {"seq": 0, "save": player.board["save"]}).items() <= player.board.items()


async def test_newer_formats_are_refused_with_a_clear_message(stack, enter, monkeypatch):
    cipher = Cipher(SAVES["key"].encode())
    save = cipher.decrypt(SAVES["solo"]["save"])
    huge = replace(save, spec=replace(save.spec, size="huge"))
    with pytest.raises(RefusalError, match="newer version of Mine Dash"):
        await enter(stack, "restore", save=cipher.encrypt(huge))
    monkeypatch.setattr(SAVE_FORMAT, "version", 999)
    for kind, fields in (
        ("restore", {"save": cipher.encrypt(save)}),
        ("challenge", {"share": "f" * 32}),
    ):
        with pytest.raises(RefusalError, match="newer version of Mine Dash"):
            await enter(stack, kind, **fields)


async def test_a_recorded_exchange_gets_the_same_answers(stack):
    async with bare_socket(stack.url) as socket:
        for line in (FIXTURES / "exchange.jsonl").read_bytes().splitlines():
            turn = json.loads(line)
            if "send" in turn:
                await socket.send(**turn["send"])
            expected, answer = turn["receive"], None
            try:
                while not says(expected, answer):
                    answer = await socket.next(expected["type"])
            except TimeoutError:
                assert_keeps(expected, answer, expected["type"])

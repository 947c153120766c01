"""What release 1.1 stored and said must keep working. Its fixtures are never edited."""

import asyncio
import gzip
import json
import time
from contextlib import AsyncExitStack, suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from redis import Redis

from minedash.rules.model.entry import run_id
from minedash_cli.launcher.service_process import SERVICES
from tests.support.admin import Operator
from tests.support.racing import bare_socket
from tests.support.recordings import assert_keeps, says, varies_between_runs
from tests.support.tables import Device, clear, listed

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v2"
# Where it is about noon, so that the day does not end during the run.
ZONE = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
TODAY = datetime.now(ZoneInfo(ZONE)).date().isoformat()


def as_if_of_today(name):
    """Only two days are kept, and a run's id is made from its day."""
    recorded = json.loads((FIXTURES / "players.json").read_bytes())
    text = (FIXTURES / name).read_text("utf-8")
    for key in recorded["keys"].values():
        text = text.replace(run_id(recorded["day"], key), run_id(TODAY, key))
    return text.replace(recorded["day"], TODAY)


PLAYERS = json.loads(as_if_of_today("players.json"))
SHARE = PLAYERS["share"]["id"]


def store_as_if_written_an_hour_ago(redis):
    stored = json.loads(as_if_of_today("redis.json"))
    shift_s = int(time.time()) - 3600 - stored["written_at_s"]
    for key, value in stored["strings"].items():
        if key.endswith(":lease"):
            rest, *dates_ms = value.rsplit(" ", 2)
            value = " ".join([rest, *(str(int(each) + 1000 * shift_s) for each in dates_ms)])
        redis.set(key, value)
    for key, fields in stored["hashes"].items():
        redis.hset(key, mapping=fields)
    for key, scores in stored["sorted_sets"].items():
        shift = shift_s * {"expiries": 1, "replicas": 1000}.get(key.rpartition(":")[2], 0)
        redis.zadd(key, {member: score + shift for member, score in scores.items()})
    for key, seconds in stored["lifetimes_s"].items():
        redis.expire(key, seconds)


@pytest.fixture(scope="module")
def stack(open_stack):
    settings = {"daily_timezone": ZONE, "actions_burst": 500}
    with open_stack(replicas=dict.fromkeys(SERVICES, 0), settings=settings) as stack:
        with Redis.from_url(stack.redis_url) as redis:
            store_as_if_written_an_hour_ago(redis)
        for service in SERVICES:
            stack.add(service)
        stack.wait_ready()
        yield stack


def device_of(stack, name):
    device = Device(stack)
    device.key = PLAYERS["keys"][name]
    return device


def assert_unchanged(old, new, *but):
    """Unlike in an exchange, every time and count must be the same."""
    assert_keeps(old, new, varies=lambda where: where.rpartition(".")[2] in but)


async def assert_sees(player, stored, *varying):
    with suppress(TimeoutError):  # The assertion says more.
        await player.wait_for(lambda: says(stored["room"], player.room))
    assert_unchanged(stored["room"], player.room, *varying)
    if stored["board"]:
        assert_unchanged(stored["board"], await player.wait_for(lambda: player.board), "save")


@pytest.fixture
def rejoin(stack, enter):
    """The players of a stored room by name, once they are all back."""

    async def rejoin(room):
        code, players = PLAYERS["rooms"][room]["code"], {}
        for name, stored in PLAYERS["rooms"][room]["players"].items():
            players[name] = await enter(stack, "rejoin", code=code, **stored["entry"])
        return players

    return rejoin


@pytest.fixture
def reopen(rejoin):
    """As `rejoin`, and each must be shown what they last saw."""

    async def reopen(room, *varying):
        players = await rejoin(room)
        for name, player in players.items():
            await assert_sees(player, PLAYERS["rooms"][room]["players"][name], *varying)
        return players.values()

    return reopen


async def end_race(host):
    host.send("end_race")
    await host.wait_phase("standings")


async def test_a_match_between_teams_on_a_custom_board_plays_on(reopen, stack, enter):
    room = PLAYERS["rooms"]["team match"]
    ann, bob, cat, dan = await reopen("team match")
    # Both would be refused in mid-race, and for another reason, were they not known as repeats.
    for command in room["commands"]:
        ann.send_raw(json.dumps(command).encode())
    await ann.expect("error", id=room["commands"][1]["id"], key="too_many_mines")
    await ann.wait_for(lambda: b'{"type":"done","id":1}' in ann.received)
    eve = await enter(stack, "join", code=ann.code, former_token=room["leavers_token"])
    assert eve.room["seats"][-1]["score"] == room["leavers_score"] > 0

    ann.send("resume")
    for name, player in zip(room["players"], (ann, bob, cat, dan), strict=True):
        await player.wait_board()
        assert_unchanged(room["players"][name]["board_in_play"], player.board)
    await ann.solve()
    await end_race(ann)
    assert (ann.room["match"]["played"], ann.room["match"]["rows"][0]["points"]) == (2, 4)
    ann.send("get_review", seat=ann.seat)
    taps = sum(each["taps"] for each in ann.race["standings"] if each["place"] == 1)
    assert len((await ann.expect("review"))["steps"]) == taps


async def test_a_knockout_is_played_to_its_podium(reopen):
    ann, bob, cat = await reopen("knockout")
    ann.send("start_race")
    await bob.solve()
    assert [racer["seat"] for racer in bob.race["racers"]] == [ann.seat, bob.seat]
    await end_race(ann)
    match = ann.room["match"]
    assert match["winners"] == [bob.seat]
    assert [row["players"][0]["seat"] for row in match["rows"]] == [bob.seat, ann.seat, cat.seat]


async def test_a_podium_keeps_its_leaver_and_its_awards(reopen):
    (ann,) = await reopen("podium")
    assert len(ann.room["match"]["rows"]) == 2 and ann.room["match"]["awards"]


async def test_matched_bots_go_on_against_a_declared_one(reopen):
    (robo,) = await reopen("matched bots")
    paces_ms = [seat["pace_ms"] for seat in robo.room["seats"] if seat["pace_ms"]]
    assert (len(paces_ms), robo.room["seats"][0]["kind"]) == (3, "bot")
    robo.send("resume")
    await robo.wait_for(lambda: b'"type":"progress"' in b"".join(robo.received), "a bot's move")


async def test_a_room_that_was_waiting_for_its_board_gets_it(rejoin):
    (ann,) = (await rejoin("dealing")).values()
    await ann.solve()
    assert (ann.race["size"], ann.board["status"]) == ("large", "cleared")


async def test_a_classic_game_goes_on(reopen):
    (ann,) = await reopen("classic", "clock_ms")
    ann.move("unmark", ann.cells.index("?"))
    await ann.solve()
    assert ann.board["status"] == "cleared"


async def test_a_challenge_goes_on_among_its_ghosts_and_into_its_table(reopen, stack):
    (fay,) = await reopen("challenge")
    fay.send("resume")
    await clear(fay)
    rows = device_of(stack, "Fay").ask(f"shares/{SHARE}/table").json()["rows"]
    assert [(row["name"], row["own"]) for row in rows if row["name"]] == [
        ("Ann", False),
        ("Fay", True),
    ]


async def test_an_attempt_at_the_days_board_is_finished_and_listed(rejoin, stack):
    stored, device = PLAYERS["rooms"]["daily"], device_of(stack, "Dan")
    assert device.table()["code"] == stored["code"]
    (dan,) = (await rejoin("daily")).values()
    await dan.wait_board()
    assert_unchanged(stored["players"]["Dan"]["board"], dan.board)
    await clear(dan)
    assert device.table()["result"]["time_ms"] == dan.race["standings"][0]["time_ms"] < 3600_000


async def test_a_result_that_was_on_its_way_reaches_the_days_table(rejoin, stack):
    (eve,) = (await rejoin("posting")).values()
    await listed(eve)
    (stored,) = PLAYERS["rooms"]["posting"]["players"]["Eve"]["room"]["race"]["standings"]
    result = device_of(stack, "Eve").table()["result"]
    assert (result["time_ms"], result["has_replay"]) == (stored["time_ms"], True)


@pytest.mark.parametrize("subject", PLAYERS["requests"])
def test_shared_races_tables_and_replays_are_answered_as_they_were(stack, subject):
    name, path, answer = PLAYERS["requests"][subject]

    def varies(where):
        """Other tests add runs, and a review's analysis may improve."""
        field = where.rpartition(".")[2]
        is_analysis = varies_between_runs(where) and not field.endswith("_ms")
        return is_analysis or field in ("played", "cleared", "next_in_ms")

    now = device_of(stack, name).ask(path).json()
    if "rows" in now:
        now["rows"] = now["rows"][: len(answer["rows"])]
    assert_keeps(answer, now, varies=varies)


@pytest.mark.parametrize("game", ["solo", "classic"])
async def test_a_save_is_restored_whole_and_played_to_the_end(stack, enter, game):
    saved = PLAYERS["saves"][game]
    player = await enter(stack, "restore", save=saved["board"]["save"])
    await player.wait_board()
    assert_unchanged(saved["board"], player.board, "seq", "save")
    assert_unchanged(saved["race"], player.race, "clock_ms", "known_from_ms")
    await player.solve()
    assert player.board["status"] == "cleared"


async def test_the_operators_notice_is_still_shown(stack, enter):
    player = await enter(stack)
    await player.wait_for(lambda: PLAYERS["notice"].encode() in b"".join(player.received))


async def test_the_first_backup_restores_and_its_races_can_be_watched(stack, enter, tmp_path):
    """Its day becomes yesterday, which the other fixtures leave free."""
    yesterday = str(date.fromisoformat(TODAY) - timedelta(days=1))
    moved = {"day": yesterday, "expires_at": int(time.time()) + 3600}
    lines = gzip.decompress((FIXTURES.parent / "backup_v1/minedash.backup").read_bytes())
    entries = [json.loads(line) for line in lines.splitlines()]
    dated = [{name: moved.get(name, value) for name, value in each.items()} for each in entries]
    file = tmp_path / "minedash.backup"
    file.write_bytes(gzip.compress("\n".join(map(json.dumps, dated)).encode()))
    report = await Operator(stack).run("restore", file)
    assert "Restored 2 shared races, 1 daily board, 4 table results, 1 saved-game key." in report

    device = Device(stack)
    runs = [row["run"] for row in device.table(yesterday)["rows"]]
    replays = [device.ask(f"daily/{yesterday}/runs/{run}").json() for run in runs]
    assert {replay["standing"]["name"] for replay in replays} == {"Ann", "Zoë 語"}
    (share,) = (each["share"] for each in entries if each.get("race"))
    await clear(await enter(stack, "challenge", share=share, key=device.key))
    rows = device.ask(f"shares/{share}/table").json()["rows"]
    assert {row["name"] for row in rows} == {"Bob", "Cat", None}


async def hear(connection, heard, expected):
    """The message that says it, whether it has been `heard` already or is yet to come."""
    with suppress(TimeoutError):
        async with asyncio.timeout(15):
            while not any(says(expected, message) for message in heard):
                heard.append(json.loads(await connection.recv()))
    alike = [message for message in heard if message["type"] == expected["type"]]
    answer = max(reversed(alike), key=partial(says, expected))
    assert_keeps(expected, answer, expected["type"])
    return answer


async def test_a_recorded_exchange_gets_the_same_answers(stack):
    sockets, heard, codes = {}, {}, {}
    async with AsyncExitStack() as opened:
        for turn in map(json.loads, as_if_of_today("exchange.jsonl").splitlines()):
            who = turn["who"]
            if who not in sockets:
                # With a full queue, one that waits its turn would answer no ping.
                sockets[who] = await opened.enter_async_context(
                    bare_socket(stack.url, max_queue=None)
                )
            if message := turn.get("send"):
                code = {"code": codes[message["code"]]} if message.get("code") in codes else {}
                await sockets[who].send(**message | code)
                heard[who] = []
            for expected in turn["receive"]:
                answer = await hear(sockets[who].connection, heard[who], expected)
                if answer["type"] == "welcome":
                    codes[expected["code"]] = answer["code"]

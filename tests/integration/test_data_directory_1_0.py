"""A data directory that release 1.0 wrote opens, and its games go on."""

import asyncio
import json
import re
import tarfile
import time
from pathlib import Path

import httpx
import pytest

FIXTURE = Path(__file__).parents[1] / "fixtures" / "data_directory_1_0"
PLAYERS = json.loads((FIXTURE / "players.json").read_bytes())
WRITTEN_AT_S = 1_798_271_460
DAY_S = 24 * 3600


def as_if_written_yesterday(log):
    """Redis logs expiries as dates, so the share would not outlast the fixture's first month."""
    shift_s = int(time.time()) - DAY_S - WRITTEN_AT_S

    def shift(match):
        seconds = int(match[0])
        is_date = 0 <= seconds - WRITTEN_AT_S < 31 * DAY_S
        return b"%d" % (seconds + shift_s) if is_date else match[0]

    # In seconds or milliseconds.
    return re.sub(rb"\b\d{10}(?=(\d{3})?\b)", shift, log)


@pytest.fixture(scope="module")
def stack(open_stack):
    with open_stack(local=True, start=False) as stack:
        with tarfile.open(FIXTURE / "data.tar.gz") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                path, data = stack.directory / member.name, archive.extractfile(member).read()
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(as_if_written_yesterday(data) if path.suffix == ".aof" else data)
        stack.start()
        yield stack


async def test_the_race_in_progress_is_played_to_the_end(stack, enter):
    code, stored = PLAYERS["race"]["code"], PLAYERS["race"]["players"]
    players = [
        await enter(stack, "rejoin", code=code, token=each["token"], take_over=True)
        for each in stored
    ]
    for player, was in zip(players, stored, strict=True):
        await player.wait_board()
        assert was["board"].items() <= player.board.items()

    host = players[0]
    (bot,) = (racer for racer in host.race["racers"] if racer["kind"] == "bot")
    await asyncio.gather(*(player.solve() for player in players))
    host.send("end_race")
    await host.wait_phase("standings")
    statuses = {standing["seat"]: standing["status"] for standing in host.race["standings"]}
    assert bot["seat"] in statuses
    for player in players:
        assert statuses[player.seat] == "cleared"
        assert player.audit.findings == []
        player.send("get_review", seat=player.seat)
        assert len((await player.expect("review"))["steps"]) == player.board["taps"]


async def test_the_solo_save_is_played_to_the_end(stack, enter):
    player = await enter(stack, "restore", save=PLAYERS["solo"]["save"])
    assert await player.wait_board() == PLAYERS["solo"]["cells"]
    await player.solve()
    assert player.board["status"] == "cleared"


async def test_the_shared_race_is_shown_and_raced(stack, enter):
    share, standings = PLAYERS["shared"]["share"], PLAYERS["shared"]["standings"]
    async with httpx.AsyncClient(trust_env=False) as http:
        shown = (await http.get(f"{stack.url}/api/shares/{share}")).json()["standings"]
    for was, now in zip(standings, shown, strict=True):
        assert was.items() <= now.items()
    visitor = await enter(stack, "challenge", share=share)
    await visitor.solve()
    assert (visitor.board["status"], len(visitor.race["racers"])) == ("cleared", 3)

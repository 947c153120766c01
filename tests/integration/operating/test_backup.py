"""`minedash backup` and `restore`, between stacks with two rooms replicas each."""

import asyncio
import gzip
import json
from contextlib import suppress
from types import SimpleNamespace

import pytest
import pytest_asyncio
from redis import Redis

from minedash.protocol.errors import RefusalError
from minedash_cli.launcher.network import free_port
from minedash_cli.player import Player
from minedash_rooms.storage.redis import keys
from tests.support.admin import Operator, attempt, listed_run, shared_race
from tests.support.clustered.redis_cluster import RedisCluster
from tests.support.tables import Device

pytestmark = pytest.mark.asyncio(loop_scope="module")

REPLICAS = {"rooms": 2, "bots": 0}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def old(open_stack, tmp_path_factory):
    """A server with something of every kind, and its backup, taken while a game was played."""
    file = tmp_path_factory.mktemp("backup") / "minedash.backup"
    with open_stack(local=True, replicas=REPLICAS) as stack:
        operator = Operator(stack)
        link, removed = await asyncio.gather(shared_race(stack), shared_race(stack))
        ann, *_ = await asyncio.gather(
            listed_run(stack, "Ann"),
            listed_run(stack, "Zoë 語"),
            listed_run(stack, "Bob", share=link),
            listed_run(stack, "Cat", share=link),
            operator.admin("unshare", removed),
        )
        async with Player(stack.url, game="solo") as player:
            player.send("start_race")
            await player.solve(moves=3)
            board = player.board
            await asyncio.gather(operator.run("backup", file), player.solve(pace_s=0.05))
            assert (player.board["status"], player.audit.findings) == ("cleared", [])
        scene = SimpleNamespace(stack=stack, file=file, link=link, removed=removed, board=board)
        scene.operator, scene.key = operator, ann.key
        scene.seen = what_players_see(stack, scene)
        yield scene


def what_players_see(stack, old):
    ann = Device(stack)
    ann.key = old.key
    day = ann.table()
    replays = [f"daily/{day['day']}/runs/{row['run']}" for row in day["rows"]]
    paths = [f"shares/{old.link}", f"shares/{old.link}/table", f"shares/{old.removed}", *replays]
    return day | {"next_in_ms": 0}, [ann.ask(path).json() for path in paths]


def kept_in(stack):
    with Redis.from_url(stack.redis_url) as redis:
        names = [n for part in ("share", "daily", "secret") for n in redis.keys(f"*{part}*")]
        return {name: redis.dump(name) for name in names}


async def restored_board(stack, save):
    """A replica takes a restored key up within two seconds."""
    async with asyncio.timeout(30):
        while True:
            with suppress(RefusalError):
                async with Player(stack.url, "restore", save=save) as player:
                    return await player.wait_board()
            await asyncio.sleep(0.2)


async def test_everything_moves_from_one_redis_into_a_cluster_and_out_again(
    old, make_stack, tmp_path
):
    day, (race, table, removed, *replays) = old.seen
    assert (len(day["rows"]), len(table["rows"]), len(replays)) == (2, 2, 2)
    assert (race["size"], removed["key"]) == ("medium", "share_taken_down")
    assert old.file.stat().st_mode & 0o777 == 0o600

    with RedisCluster(tmp_path, timeout_ms=5000) as cluster:
        settings = {"redis_url": cluster.url, "redis_replicas": 1}
        new = make_stack(local=True, replicas=REPLICAS, settings=settings)
        async with Player(new.url, game="solo") as early:
            early.send("start_race")
            await early.solve(moves=1)
        contents = "2 shared races, 1 daily board, 4 table results, 1 saved-game key"
        assert f"Restored {contents}." in await Operator(new).run("restore", old.file)
        assert what_players_see(new, old) == old.seen
        for board in (old.board, early.board):
            assert await restored_board(new, board["save"]) == board["cells"]
        with Redis.from_url(old.stack.redis_url) as redis:
            for key in (keys.share(old.link), *keys.challenge_table(old.link)[:2]):
                moved = cluster.primary_of(key).ask("EXPIRETIME", key)
                assert abs(moved - redis.expiretime(key)) < 60

        piped = await Operator(new).run("backup", "-", text=False)
        new.close()
    report = await old.operator.run("restore", "-", input=piped, text=False)
    assert f"Already there: {contents}." in report.decode()


async def test_what_is_newer_stays_unless_overwriting_is_asked(old, make_stack):
    new = make_stack(local=True, replicas=REPLICAS)
    operator, dan = Operator(new), await listed_run(new, "Dan")
    assert "newer: 1 daily board, 2 table results." in await operator.run("restore", old.file)
    assert [row["name"] for row in dan.table()["rows"]] == ["Dan"]
    assert "Overwrote 1 daily board." in await operator.run("restore", old.file, "--overwrite")
    assert what_players_see(new, old) == old.seen

    await operator.admin("unlist", "Ann")
    await operator.admin("unlist", "Bob", "--link", old.link)
    before = kept_in(new)
    assert "newer: 2 table results." in await operator.run("restore", old.file)
    assert kept_in(new) == before
    await operator.run("restore", old.file, "--overwrite")
    assert what_players_see(new, old) == old.seen

    await operator.admin("unshare", old.link)
    assert "newer: 1 shared race, 2 table results." in await operator.run("restore", old.file)
    assert dan.ask(f"shares/{old.link}").status_code == 404
    await operator.run("restore", old.file, "--overwrite")
    assert what_players_see(new, old) == old.seen
    with Redis.from_url(new.redis_url) as here, Redis.from_url(old.stack.redis_url) as there:
        assert here.hget(keys.SHARE_SIZES, "total") == there.hget(keys.SHARE_SIZES, "total")


async def test_a_bad_file_changes_nothing_and_a_full_server_says_what_it_left(
    old, make_stack, tmp_path
):
    settings = {"max_share_bytes": 100, "secret": "an operator's own secret"}
    new = make_stack(local=True, replicas=REPLICAS, settings=settings)
    operator, whole, file = Operator(new), old.file.read_bytes(), tmp_path / "file"
    file.write_bytes(whole[:-1])
    refusal = await operator.refusal("restore", file)
    assert refusal == f"{file} is damaged or cut off. Nothing was changed.\n"
    assert kept_in(new) == {}

    *lines, end = map(json.loads, gzip.decompress(whole).splitlines())
    aged = [
        line | {"expires_at": 1} if line.get("kind") == "days_board" else line for line in lines
    ]
    file.write_bytes(gzip.compress("\n".join(map(json.dumps, [*aged, end])).encode()))
    done = await attempt("restore", file, "--data-dir", new.directory)
    assert done.returncode == 1
    assert "Expired since: 1 daily board, 2 table results." in done.stdout
    assert "MINEDASH_SECRET is set: 1 saved-game key." in done.stdout
    assert "lack of space: 1 shared race, 2 table results." in done.stdout


async def test_a_backup_that_fails_leaves_the_one_before(old, tmp_path):
    file = tmp_path / "nightly"
    file.write_bytes(b"last night's")
    nobody = {"MINEDASH_NATS_URL": f"nats://127.0.0.1:{free_port()}"}
    assert (await attempt("backup", file, environment=nobody)).returncode == 1
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"last night's"]
    assert "Cannot write" in await old.operator.refusal("backup", tmp_path / "no/such/folder")

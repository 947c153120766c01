"""`minedash serve` on a data directory that a power cut or a bad disk has damaged."""

import subprocess
from contextlib import contextmanager

import pytest
from redis import Redis

from minedash_cli.launcher.append_only import mend_torn_end
from minedash_cli.launcher.process import ProcessGroup
from minedash_cli.launcher.servers import RedisServer
from tests.support.deployment.serving import Launcher, wait_until


@contextmanager
def redis_on(data):
    group = ProcessGroup()
    server = RedisServer(data, group)
    try:
        server.start()
        wait_until(lambda: server.ready() or not server.running, "Redis")
        with Redis.from_url(server.url) as client:
            yield client
    finally:
        server.stop()
        group.close()


@pytest.fixture
def data(tmp_path):
    """It holds `first`, and then `second` and `third` from one transaction."""
    directory = tmp_path / "it's here" / "data"
    directory.mkdir(parents=True)
    with redis_on(directory) as client:
        client.set("first", "1")
        client.pipeline().set("second", "2").set("third", "3" * 100).execute()
    return directory


def damage(data, pattern, change):
    (file,) = data.glob(f"redis/appendonlydir/{pattern}")
    damaged = change(file.read_bytes())
    file.write_bytes(damaged)
    return damaged


def keys_in(data):
    with redis_on(data) as client:
        return {key.decode() for key in client.scan_iter()}


def test_zeros_at_the_end_are_cut_off_and_a_copy_is_kept(data):
    damaged = damage(data, "*.incr.aof", lambda whole: whole + bytes(4096))
    with Launcher(data.parent) as launcher:
        launcher.wait_ready()
        launcher.process.terminate()
        launcher.process.wait(30)
    (copy,) = data.glob("redis-damaged-*")
    assert copy.read_bytes() == damaged
    assert str(copy) in launcher.output
    assert keys_in(data) >= {"first", "second", "third"}


@pytest.mark.parametrize("filling", [b"\0", b"\xff"])
def test_a_torn_transaction_is_dropped_whole(data, filling):
    damage(data, "*.incr.aof", lambda whole: whole[:-50] + filling * 50)
    assert mend_torn_end(data / "redis")
    assert keys_in(data) == {"first"}


@pytest.mark.parametrize(
    ("pattern", "change", "left"),
    [
        ("*.incr.aof", lambda whole: whole.replace(b"$6\r\nsec", bytes(7)) + bytes(9), {"first"}),
        ("*.base.rdb", lambda whole: whole[:20], set()),
    ],
    ids=["in the middle", "in the snapshot"],
)
def test_other_damage_is_left_alone_and_gets_a_command_that_works(data, pattern, change, left):
    damage(data, pattern, change)
    with Launcher(data.parent) as launcher:
        command = launcher.refusal().partition("run: ")[2]
    subprocess.run(command, shell=True, check=True, cwd="/", capture_output=True)
    assert len(list(data.glob("redis-damaged-*"))) == 1
    assert keys_in(data) == left

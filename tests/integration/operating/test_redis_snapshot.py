"""Backing up and restoring all of Redis with `redis-cli`, as docs/operating/backup.md has it."""

import asyncio
import shutil
import subprocess

from redis import Redis

from minedash_cli.launcher.programs import find_program
from minedash_cli.player import Player


async def test_a_backup_taken_in_mid_race_brings_back_its_rooms_and_opens_its_saves(
    make_stack, tmp_path
):
    stack, backup = make_stack(local=True, replicas={"bots": 0}), tmp_path / "backup.rdb"
    with Redis.from_url(stack.redis_url) as redis:
        redis.config_set("repl-diskless-sync-delay", 0)  # Or a backup starts by waiting 5 s.
    async with Player(stack.url, game="solo") as player:
        player.send("start_race")
        await player.solve(moves=3)
        kept = player.board
        url = stack.redis_url.replace("//:", "//default:")
        command = [find_program("redis-cli", "redis-tools"), "-u", url, "--rdb", backup]
        await asyncio.to_thread(subprocess.run, command, check=True)
        await player.play("flag", player.cells.index("."))

    (rooms,) = stack.replicas("rooms")
    rooms.stop()
    stack.redis.stop()
    shutil.rmtree(stack.redis.data_path / "appendonlydir")
    shutil.copy(backup, stack.redis.data_path / "appendonly.aof")
    stack.start()

    seat = {"code": player.code, "token": player.token, "take_over": True}
    async with Player(stack.url, "rejoin", **seat) as back:
        assert await back.wait_board() == kept["cells"]
        await back.solve()
        assert back.board["status"] == "cleared"
    async with Player(stack.url, "restore", save=kept["save"]) as restored:
        assert await restored.wait_board() == kept["cells"]

"""The operator's commands as a person runs them, and things for them to act on."""

import asyncio
import subprocess

from minedash_cli.launcher.process import plain_environment
from minedash_cli.player import Player
from tests.support.deployment.serving import MINEDASH, until
from tests.support.racing import racing
from tests.support.tables import Device, clear


async def attempt(*arguments, environment=None, **options):
    """Runs `minedash`, whether or not that succeeds."""
    return await asyncio.to_thread(
        subprocess.run,
        [MINEDASH, *arguments],
        capture_output=True,
        env=plain_environment() | {"COLUMNS": "200"} | (environment or {}),
        timeout=60,
        **{"text": True, **options},
    )


class Operator:
    def __init__(self, stack):
        self._data_dir = "--data-dir", stack.directory

    async def run(self, *arguments, **options):
        done = await attempt(*arguments, *self._data_dir, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    async def admin(self, *arguments):
        return await self.run("admin", *arguments)

    async def refusal(self, *arguments, **options):
        done = await attempt(*arguments, *self._data_dir, **options)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        return done.stderr


async def balanced(stack):
    replicas = stack.replicas("rooms")
    share = 16 / len(replicas)
    await until(lambda: all(r.metric("minedash_shards") == share for r in replicas), "a balance")


async def share(player):
    player.send("share_race")
    return (await player.expect("shared"))["share"]


async def finished_race(sender):
    """Alone, which takes no countdown."""
    sender.send("start_race")
    await sender.solve()
    await sender.wait_phase("standings")


async def shared_race(stack):
    async with Player(stack.url, game="solo") as sender:
        await finished_race(sender)
        return await share(sender)


async def listed_run(stack, name, *, share=None):
    """A named clear of the day's board, or of a shared race. Returns its device."""
    device = Device(stack)
    entry = {"game": "daily"} if share is None else {"share": share}
    kind = "create" if share is None else "challenge"
    async with Player(stack.url, kind, key=device.key, name=name, show_name=True, **entry) as run:
        await clear(run)
    return device


async def pair_racing(stack, enter, host_name="Ann"):
    host = await enter(stack, name=host_name)
    guest = await enter(stack, "join", code=host.code, name="Bob")
    await racing(host, guest)
    return host, guest

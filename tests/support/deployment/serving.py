"""`minedash serve` as a person runs it, and a whole race to play on it."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil

from minedash_cli.launcher.network import free_port
from minedash_cli.launcher.process import plain_environment
from minedash_cli.player import Player
from tests.support.stack_servers import ROOT

WEB = ROOT / "services/gateway/minedash_gateway/web"
MINEDASH = Path(sys.executable).with_name("minedash")


def wait_until(condition, what, timeout_s=60):
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {timeout_s} s for {what}."
        time.sleep(0.02)
    return value


class Launcher:
    def __init__(self, directory, *, port=None, program=MINEDASH, environment=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = directory / "data"
        self._output = directory / f"output-{os.urandom(4).hex()}.txt"
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", self.data]
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [program, "serve", *options],
                cwd=directory,
                env=plain_environment() | (environment or {}),
                stdout=output,
                stderr=output,
                process_group=0,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self._output.read_text()

    def wait_ready(self):
        wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, "a start")
        assert self.process.poll() is None, self.output

    def refusal(self):
        """The one line with which it gave up."""
        assert self.process.wait(30) != 0
        (line,) = self.output.splitlines()
        return line

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def play_a_race(url, guest_url=None):
    """Two people and a bot, from the lobby to the standings: it takes all four services."""
    async with (
        Player(url, "create", name="Host") as host,
        Player(guest_url or url, "join", code=host.code, name="Guest") as guest,
    ):
        host.send("add_bot", level="hard")
        host.send("open_setup")
        host.send("set_options", size="easy")
        host.send("start_race")
        await asyncio.gather(host.solve(), guest.solve())
        await host.wait_for(
            lambda: all(racer["percent"] for racer in host.race["racers"]), "the bot to move", 30
        )
        host.send("end_race")
        await guest.wait_phase("standings")

        statuses = {standing["name"]: standing["status"] for standing in guest.race["standings"]}
        assert len(statuses) == 3
        assert statuses["Host"] == statuses["Guest"] == "cleared"
        assert host.audit.findings == guest.audit.findings == []


def check_web_client(url):
    """The home page is served, and so is every script, style and image of the source tree."""
    with httpx.Client(base_url=url, trust_env=False) as client:
        build = client.get("/api/info").json()["build"]
        assert f"static/{build}/" in client.get("/").raise_for_status().text
        for file in (
            path for kind in ("js", "css", "svg", "png") for path in WEB.rglob(f"*.{kind}")
        ):
            client.get(f"/static/{build}/{file.relative_to(WEB)}").raise_for_status()


async def until(condition, what):
    """`wait_until`, while the test's players go on."""
    await asyncio.to_thread(wait_until, condition, what)

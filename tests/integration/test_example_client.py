"""The example bot, run as its page says."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from minedash_cli.launcher.network import LOOPBACK, free_port
from tests.support.racing import racing

EXAMPLE = Path(__file__).parents[2] / "docs" / "example_client.py"
CLEARED = r"Cleared in [\d.]+ s\. Mines hit: 0\.\n"


def socket_of(stack):
    return stack.url.replace("http", "ws", 1) + "/ws"


def run(*arguments):
    return subprocess.run([sys.executable, EXAMPLE, *arguments], capture_output=True, text=True)


@asynccontextmanager
async def running(*arguments):
    bot = await asyncio.create_subprocess_exec(
        sys.executable,
        EXAMPLE,
        *arguments,
        stdout=subprocess.PIPE,
        # A test run in the background ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield bot
    finally:
        with suppress(ProcessLookupError):
            bot.kill()
        await bot.wait()


class CuttingProxy:
    """Cuts the first connection before move 2 arrives, and the second before 4 is answered."""

    def __init__(self, stack):
        self._address = socket_of(stack)
        self.paths, self.sent = [], []

    async def carry(self, bot):
        self.paths.append(bot.request.path)
        self.sent.append(sent := [])
        number = len(self.sent)

        async def pass_on_answers(server):
            async for text in server:
                if number == 2 and json.loads(text).get("seq") == 4:
                    bot.transport.abort()
                else:
                    await bot.send(text)

        async with connect(self._address, proxy=None) as server:
            answers = asyncio.create_task(pass_on_answers(server))
            with suppress(ConnectionClosed):
                async for text in bot:
                    sent.append(json.loads(text))
                    if number == 1 and sent[-1].get("seq") == 2:
                        bot.transport.abort()
                    else:
                        await server.send(text)
            answers.cancel()
            await asyncio.gather(answers, return_exceptions=True)


def test_it_clears_a_solo_board_without_the_projects_code(stack):
    assert "minedash" not in EXAMPLE.read_text()
    finished = run(socket_of(stack))
    assert re.fullmatch(CLEARED, finished.stdout), finished.stderr
    assert finished.returncode == 0


def test_it_says_why_it_cannot_join(stack):
    finished = run(socket_of(stack), "AEIOU")
    assert finished.returncode == 1
    assert "five letters" in finished.stderr


async def test_it_joins_by_an_invite_and_resends_what_a_cut_left_unanswered(stack, enter):
    host, proxy, port = await enter(stack), CuttingProxy(stack), free_port()
    invite = f"http://{LOOPBACK}:{port}/games/r/{host.code}"
    await racing(host)
    async with serve(proxy.carry, LOOPBACK, port), running(invite) as bot:
        await host.wait_for(lambda: len(host.room["seats"]) == 2)
        await host.solve()
        await host.wait_phase("standings", timeout_s=60)
        assert re.fullmatch(CLEARED, (await bot.stdout.readline()).decode())
        bot.send_signal(signal.SIGINT)
        await host.wait_for(lambda: len(host.room["seats"]) == 1, "the bot to leave")
        assert await bot.wait() == 0

    first, second, third = proxy.sent
    assert proxy.paths == ["/games/ws"] * 3
    assert [sent[0]["type"] for sent in proxy.sent] == ["join", "rejoin", "rejoin"]
    assert (second[1], third[1]) == (first[-1], second[-1])
    (result,) = (row for row in host.race["standings"] if row["name"] == "Example")
    assert (result["kind"], result["status"], result["taps"]) == (
        "bot",
        "cleared",
        third[-2]["seq"],
    )


async def test_it_joins_by_a_code_plays_race_after_race_and_stops_when_removed(stack, enter):
    host = await enter(stack)
    await racing(host, size="hard")
    async with running(socket_of(stack), host.code.lower()) as bot:
        await host.wait_for(lambda: len(host.room["seats"]) == 2)
        for race in (1, 2):
            if race > 1:
                await racing(host, size="hard")
            await host.wait_for(lambda: host.race["racers"][1]["percent"], "the bot to move")
            host.send("end_race")
            await host.wait_phase("standings")
            assert (host.race["race"], (await bot.stdout.readline())[:7]) == (race, b"Reached")
        host.send("remove_seat", seat=host.room["seats"][1]["seat"])
        assert await bot.wait() == 1

"""Release 1.0's programs play on this server, and its scripts run on this release's library."""

import json
import re
import sys

import pytest

from tests.promises.release import run_python
from tests.promises.shapes import fields_lost

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.timeout(600)]

LOAD = [
    *("--players", "6", "--room-size", "3", "--size", "easy", "--rate", "10", "--seconds", "6"),
    *("--ramp", "0", "--watchers", "1", "--churn", "0.5", "--patience", "45", "--json"),
]


async def test_its_load_tester_loses_no_move_and_finds_its_fields_in_our_report(release, stack):
    command = ["-m", "minedash_cli", "loadtest", stack.url, *LOAD]
    old = json.loads(await run_python(release.python, *command))
    assert (old["players_raced"], old["errors"], old["failures"]) == (6, 0, [])
    assert old["moves_lost"] == old["moves_repeated"] == old["moves_unanswered"] == 0
    assert old["moves_acked"] > 0
    assert old["races_finished"] > 0
    assert old["reconnects"] > 0

    new = json.loads(await run_python(sys.executable, *command))
    assert old.keys() <= new.keys()
    del old["warnings"]  # How many there are depends on how busy this machine is.
    assert fields_lost(old, new) == []


async def test_its_example_client_clears_a_board(release, stack):
    socket = stack.url.replace("http", "ws") + "/ws"
    said = await run_python(release.python, release.source / "docs/example_client.py", socket)
    assert re.fullmatch(r"Cleared in [\d.]+ s\. Mines hit: \d+\.\n", said)


async def test_the_script_in_its_manual_runs_on_either_library(release, stack):
    (script,) = re.findall(r"```python\n(.*?)```", release.page("load-testing.md"), re.DOTALL)
    script = script.replace("http://127.0.0.1:8080", stack.url)
    assert stack.url in script
    for python in (release.python, sys.executable):
        assert re.fullmatch(r"\d+ \[\]\n", await run_python(python, "-c", script))

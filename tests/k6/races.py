"""The k6 script, run by a real k6 against a real stack. `make k6` runs these."""

import json
import subprocess

import pytest

from minedash_cli.launcher.network import LOOPBACK, free_port
from minedash_cli.launcher.process import plain_environment
from tests.k6.program import find_k6
from tests.support.stack_servers import ROOT

THRESHOLD_CROSSED = 99


@pytest.fixture
def k6(stack, tmp_path):
    """Plays one race in each room, and returns the finished process and its metrics."""

    def run(rooms=1, **variables):
        summary = tmp_path / "summary.json"
        command = [find_k6(), "run", "--no-usage-report", "--quiet", "--address", ""]
        command += [f"--vus={rooms}", f"--iterations={rooms}", f"--summary-export={summary}"]
        # The machine may be slow, and that is not what is tested.
        defaults = {"URL": stack.url, "PACE_MS": 50, "MAX_P99_MS": 60_000}
        command += [f"--env={name}={value}" for name, value in (defaults | variables).items()]
        command.append(ROOT / "tools/k6/races.js")
        process = subprocess.run(command, env=plain_environment(), capture_output=True, text=True)
        return process, json.loads(summary.read_text())["metrics"]

    return run


def test_it_clears_hard_boards_and_times_the_moves_that_the_server_counted(stack, k6):
    (rooms,) = stack.replicas("rooms")
    before = rooms.metric("minedash_moves_total")
    process, metrics = k6(rooms=5, ROOM_SIZE=3, SIZE="hard")
    assert (process.returncode, process.stderr) == (0, "")
    assert (metrics["races_cleared"]["passes"], metrics["ws_sessions"]["count"]) == (5, 15)
    assert 15 * 20 < metrics["moves"]["count"] <= rooms.metric("minedash_moves_total") - before
    assert 0 < metrics["move_latency"]["med"] <= metrics["move_latency"]["p(99)"]


def test_it_fails_if_moves_are_too_slow(k6):
    process, metrics = k6(ROOM_SIZE=1, MAX_P99_MS=0)
    assert (process.returncode, metrics["races_cleared"]["passes"]) == (THRESHOLD_CROSSED, 1)
    assert "'move_latency' have been crossed" in process.stderr


def test_it_fails_with_the_servers_words_if_it_is_refused(k6):
    process, metrics = k6(ROOM_SIZE=33)
    assert (process.returncode, metrics["races_cleared"]["fails"]) == (THRESHOLD_CROSSED, 1)
    assert "full" in process.stderr


def test_it_fails_if_nothing_answers(k6):
    process, metrics = k6(URL=f"http://{LOOPBACK}:{free_port()}")
    assert (process.returncode, metrics["races_cleared"]["fails"]) == (THRESHOLD_CROSSED, 1)
    assert "The socket failed" in process.stderr

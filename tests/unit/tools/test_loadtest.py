import asyncio
import json
import sys
import time

import pytest
from typer.testing import CliRunner

from minedash_cli.loadtest.crowd import Crowd
from minedash_cli.loadtest.histogram import Histogram
from minedash_cli.loadtest.pacer import Pacer
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.report import bottleneck_warnings, exit_code
from minedash_cli.main import app
from tests.support.faulty_gateway import FaultyGateway


async def load(gateway, until, players=1, **options):
    """Measure until the condition holds, rather than for a time that a slow machine might miss."""

    def watch(crowd):
        if crowd.stage == "measuring" and until(crowd.tally):
            crowd.interrupt()

    plan = Plan(gateway.url, players, size="easy", rate=100, ramp_s=0, **options)
    return await Crowd(plan, watch).run()


async def run_command(*arguments):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "minedash_cli", "loadtest", *arguments),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    output, errors = await process.communicate()
    return process.returncode, output.decode(), errors.decode()


async def test_players_fill_rooms_and_race_again_and_again_through_dropped_sockets():
    async with FaultyGateway({9: "drop", 30: "freeze"}) as gateway:
        report = await load(
            gateway, lambda _: all(r.race > 2 for r in gateway.rooms.values()), 5, room_size=3
        )
    assert sorted(len(room.seats) for room in gateway.rooms.values()) == [2, 3]
    assert report["races_finished"] >= 4
    assert report["reconnects"] == 1
    assert report["moves_refused"] >= 1
    assert (report["moves_lost"], report["errors"], report["failures"]) == (0, 0, [])


async def test_a_server_of_release_1_0_can_be_tested():
    async with FaultyGateway(command_ids=False) as gateway:
        report = await load(gateway, lambda tally: tally.races_finished > 1, 2)
    assert report["races_finished"] > 1
    assert (report["errors"], report["failures"]) == (0, [])


@pytest.mark.parametrize(
    ("fault", "lost", "repeated"), [("skip", 1, 0), ("forget", 1, 0), ("repeat", 0, 1)]
)
async def test_a_server_that_mishandles_one_move_is_caught(fault, lost, repeated):
    async with FaultyGateway({2 if fault == "forget" else 1: fault}) as gateway:
        report = await load(gateway, lambda tally: tally.acked > 5)
    assert (report["moves_lost"], report["moves_repeated"]) == (lost, repeated)
    assert exit_code(report) == 1


async def test_a_room_that_is_gone_on_return_has_lost_its_moves():
    async with FaultyGateway({4: "wipe"}) as gateway:
        report = await load(gateway, lambda tally: tally.errors)
    assert report["moves_lost"] == 3
    assert report["errors_by_code"] == {"room_not_found": 1}


async def test_a_slow_server_is_sent_flags_and_charged_for_the_whole_queue():
    async with FaultyGateway(delay_s=0.03) as gateway:
        report = await load(
            gateway, lambda tally: tally.latency.percentile_ms(100) and tally.sent > 25
        )
    assert {"uncover", "flag", "unmark"} == {move["action"] for move in gateway.moves}
    assert report["moves_acked"] == report["moves_sent"]
    assert report["latency_ms"]["max"] > 10 * 30
    assert report["rate_achieved"] < report["rate_asked"] / 2


async def test_a_gateway_that_goes_for_good_fails_the_run_without_claiming_a_loss():
    async with FaultyGateway({3: "vanish"}) as gateway:
        report = await load(gateway, lambda _: not gateway.server.is_serving(), patience_s=1)
    assert (exit_code(report), report["moves_lost"]) == (3, 0)
    assert report["moves_unanswered"] == report["moves_sent"] - 2


async def test_the_command_prints_one_object_and_exits_1_for_a_lost_move():
    async with FaultyGateway({1: "skip"}) as gateway:
        options = ["--players=1", "--size=easy", "--rate=50", "--seconds=0.2", "--json"]
        code, output, errors = await run_command(gateway.url, *options)
    assert (code, json.loads(output)["moves_lost"]) == (1, 1)
    assert "Acknowledged moves lost: 1" in errors


async def test_the_command_prints_a_summary_and_exits_4_for_a_missed_p99():
    async with FaultyGateway(delay_s=0.01) as gateway:
        options = ["--players=1", "--size=Easy", "--rate=50", "--seconds=0.2", "--max-p99=5"]
        code, output, errors = await run_command(gateway.url, *options)
    assert code == 4
    assert "0 lost" in output
    assert "in 1 room, " in output
    assert "against a limit of 5 ms" in errors


async def test_the_command_exits_3_at_once_for_a_gateway_that_is_down():
    async with FaultyGateway() as gateway:
        pass
    code, output, errors = await run_command(gateway.url, "--players=100", "--patience=600")
    assert (code, output) == (3, "")
    assert errors.startswith("Failed: Cannot reach ws://127.0.0.1")


@pytest.mark.parametrize(
    "option",
    ["--rate=0", "--rate=nan", "--seconds=inf", "--ramp=-1", "--room-size=33", "--bots=25", "-x"],
)
def test_a_bad_option_is_a_usage_error(option):
    result = CliRunner().invoke(app, ["loadtest", "127.0.0.1:0", "--players=8", option])
    assert result.exit_code == 2
    assert "is not an http" not in result.output


def test_a_bad_address_is_a_usage_error():
    result = CliRunner().invoke(app, ["loadtest", "ftp://127.0.0.1", "--players=8"])
    assert result.exit_code == 2
    assert "is not an http" in result.output


async def test_the_pacer_makes_up_the_turns_that_a_stall_delayed_and_owns_up():
    dues, done = [], asyncio.Event()

    def turn(due_at):
        dues.append(due_at)
        if len(dues) == 1:
            time.sleep(0.05)
        elif len(dues) == 100:
            done.set()

    pacer = Pacer([turn], rate=1000)
    pacer.start()
    await done.wait()
    pacer.stop()
    assert dues[99] - dues[0] == pytest.approx(0.099, abs=1e-5)
    tester = {"cpu_percent": 1, "lateness_ms": pacer.lateness.percentiles()}
    assert "late with moves" in next(bottleneck_warnings(tester))


@pytest.mark.parametrize(("cpu_percent", "warnings"), [(50, 0), (95, 1)])
def test_a_tester_with_no_cpu_to_spare_warns(cpu_percent, warnings):
    tester = {"cpu_percent": cpu_percent, "lateness_ms": {"p99": 2}}
    assert len(list(bottleneck_warnings(tester))) == warnings


def test_percentiles_are_at_most_one_percent_high_and_never_low():
    histogram = Histogram()
    assert histogram.percentiles()["p99"] is None
    for ms in range(1, 1001):
        histogram.add(ms / 1000)
    for name, exact in {"p50": 500, "p95": 950, "p99": 990, "max": 1000}.items():
        assert exact <= histogram.percentiles()[name] <= exact * 1.01

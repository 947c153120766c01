import asyncio
import json
import os
import signal

import psutil
import pytest
from typer.testing import CliRunner

from minedash_cli.main import app
from tests.support.faulty_gateway import FaultyGateway
from tests.support.load_testing import outcome_of, run_command, start_command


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


@pytest.mark.parametrize("options", ["--players=100", "--find-limit --players=100 --max-p99=9"])
async def test_the_command_exits_3_at_once_for_a_gateway_that_is_down(options):
    async with FaultyGateway() as gateway:
        pass
    code, output, errors = await run_command(gateway.url, *options.split(), "--patience=600")
    assert (code, output) == (3, "")
    assert errors.startswith("Failed: Cannot reach ws://127.0.0.1")


@pytest.mark.parametrize(
    "option",
    [
        *("--rate=0", "--rate=nan", "--seconds=inf", "--ramp=-1", "--room-size=33", "--bots=25"),
        *(
            "--workers=0",
            "--max-errors=-1",
            "--min-throughput=0",
            "--html=.",
            "--html=no/such",
            "-x",
        ),
    ],
)
def test_a_bad_option_is_a_usage_error(option):
    result = CliRunner().invoke(app, ["loadtest", "127.0.0.1:0", "--players=8", option])
    assert result.exit_code == 2
    assert "is not an http" not in result.output


def test_a_bad_address_is_a_usage_error():
    result = CliRunner().invoke(app, ["loadtest", "ftp://127.0.0.1", "--players=8"])
    assert result.exit_code == 2
    assert "is not an http" in result.output


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "Give --players, --stages or --find-limit"),
        ("--stages=200", "'200' is not PLAYERS:SECONDS"),
        ("--stages=200:30,", "'' is not PLAYERS:SECONDS"),
        ("--stages=2.5:30", "is not PLAYERS:SECONDS"),
        ("--stages=-1:30", "needs 0 or more players"),
        ("--stages=8:nan", "more than 0 seconds"),
        ("--stages=0:30", "one stage needs players"),
        ("--stages=8:1 --seconds=5", "takes the place of"),
        ("--find-limit", "needs --max-p99"),
        ("--find-limit --max-p99=9 --stages=8:1", "leave out --stages"),
        ("--find-limit --max-p99=9 --min-throughput=9", "leave out --min-throughput"),
        ("--players=8 --mix=chess=1", "'chess' is not one of race"),
        ("--players=8 --mix=solo", "solo needs a whole number"),
        ("--players=8 --mix=solo=1,solo=2", "given twice"),
        ("--players=8 --mix=solo=0", "needs a share above 0"),
    ],
)
def test_a_bad_schedule_or_mix_is_explained(options, words):
    result = CliRunner().invoke(app, ["loadtest", "127.0.0.1:0", *options.split()])
    assert result.exit_code == 2
    assert words in " ".join(result.output.replace("│", "").split())


async def test_the_lookahead_option_goes_into_the_mix_and_everyone_asks_for_it():
    async with FaultyGateway() as gateway:
        options = ["--players=2", "--size=easy", "--seconds=0.1", "--mix=lookahead=1", "--json"]
        _, output, _ = await run_command(gateway.url, *options, "--lookahead")
    assert json.loads(output)["runs"][0]["mix"] == "race=100,lookahead=100"
    assert gateway.arrivals.count("set_lookahead") == 2


async def test_a_search_that_passes_nothing_exits_4():
    async with FaultyGateway(delay_s=0.01) as gateway:
        options = ["--find-limit", "--max-p99=5", "--players=2", "--room-size=1", "--size=easy"]
        options += ["--rate=50", "--seconds=0.1", "--json"]
        code, output, errors = await run_command(gateway.url, *options)
    result = json.loads(output)
    assert [stage["players"] for stage in result["stages"]] == [2, 1]
    assert (code, result["limit"]["players"], result["limit"]["failed_at_players"]) == (4, 0, 1)
    assert "No stage passed. At 1, p99 latency was" in errors


async def two_workers_at_play(gateway):
    options = ["--players=2", "--room-size=1", "--workers=2", "--size=easy", "--rate=50"]
    process = await start_command(gateway.url, *options, "--seconds=100", "--json")
    while sum(room.race > 1 for room in gateway.rooms.values()) < 2:
        assert process.returncode is None
        await asyncio.sleep(0.02)
    return process, psutil.Process(process.pid).children()


async def test_ctrl_c_reaches_the_workers_too_and_there_is_still_a_report():
    async with FaultyGateway() as gateway:
        process, workers = await two_workers_at_play(gateway)
        os.killpg(process.pid, signal.SIGINT)
        code, output, errors = await outcome_of(process)
    result = json.loads(output)
    assert (code, result["players_raced"], result["moves_acked"]) == (0, 2, len(gateway.moves))
    assert "The run was cut short." in errors and "Traceback" not in errors
    assert not any(worker.is_running() for worker in workers)


async def test_a_dead_worker_ends_the_run_and_the_other_is_reported():
    async with FaultyGateway() as gateway:
        process, workers = await two_workers_at_play(gateway)
        workers[0].kill()
        code, output, errors = await outcome_of(process)
    assert (code, json.loads(output)["players_raced"]) == (5, 1)
    assert "of 2 was killed by signal 9." in errors


async def test_workers_leave_when_the_tester_is_killed():
    async with FaultyGateway() as gateway:
        process, _ = await two_workers_at_play(gateway)
        process.kill()
        # They share its output, so that ends only when they have gone.
        _, _, errors = await outcome_of(process)
    assert (gateway.arrivals.count("leave"), errors) == (2, "")

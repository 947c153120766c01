import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from minedash_cli.bench import results
from minedash_cli.bench.chart import latency_chart
from minedash_cli.bench.neighbours.catalogue import NEIGHBOURS
from minedash_cli.bench.neighbours.scene import Outcome
from minedash_cli.bench.parts import overload, racing, takeover
from minedash_cli.bench.parts.soak import growth_percent
from minedash_cli.bench.rig import Rig
from minedash_cli.bench.runner import PARTS
from minedash_cli.bench.stored_rooms import played_room
from minedash_cli.loadtest.measuring.tally import Tally
from minedash_cli.loadtest.playing.clients import Client, EntryAnswer
from minedash_cli.main import app


def run_of(players, p99, failures=()):
    report = {
        "players": players,
        "seconds": 20,
        "moves_per_second": 3 * players,
        "moves_lost": len(failures),
        "latency_ms": {"p50": p99 / 10, "p95": p99 / 2, "p99": p99, "max": 2 * p99},
        "bytes_per_player_per_second": 4000,
        "tester": {"cpu_us_per_move": 50},
        "failures": list(failures),
    }
    return {"room_size": 8, "report": report, "cpu_us_per_move": {"gateway": 200, "rooms": 100}}


def rig_with(race):
    rig = Rig(players=1000, seconds=20, soak_minutes=10, say=print)
    rig.race = race
    return rig


def bench(*arguments):
    return CliRunner().invoke(app, ["bench", *map(str, arguments)])


@pytest.mark.parametrize(
    ("limit", "tried", "most", "met"),
    [
        (700, [100, 500, 1000], "500 ", False),
        (1700, [100, 1000, 1500, 2000], "1,500 ", False),
        (2700, [100, 1000, 1500, 2000, 2500, 3000], "2,500 ", True),
        (9000, [100, 1000, 1500, 2000, 2500, 3000], "3,000 (the most tried)", True),
    ],
)
def test_capacity_is_the_largest_crowd_that_held(limit, tried, most, met):
    findings = racing.capacity(rig_with(lambda players: run_of(players, 100 * players / limit)))
    (verdict,) = findings["verdicts"]
    assert [run["report"]["players"] for run in findings["runs"]] == tried
    assert verdict["measured"].startswith(most)
    assert verdict["met"] is met


def test_the_load_is_judged_by_its_middle_round_and_shows_the_spread():
    echoes = [{"cpu_us_per_message": us} for us in (150, 50, 125)]
    cpu, latency = racing.judge_load([run_of(1000, p99) for p99 in (20, 80, 60)], echoes)
    assert (cpu["measured"], cpu["met"]) == (
        "2.40 times (2.00 to 6.00); the echo takes 125 µs",
        True,
    )
    assert "p99 60.0 ms (20.0 to 80.0)" in latency["measured"]
    assert not latency["met"]

    runs = [run_of(1000, 20), run_of(1000, 20), run_of(1000, 20, failures=[{"kind": "lost"}])]
    assert not any(verdict["met"] for verdict in racing.judge_load(runs, echoes))


@pytest.mark.parametrize(("extra_us", "met"), [(60, True), (120, False)])
def test_lookahead_is_judged_against_the_runs_without_it(extra_us, met):
    def race(players, repeat, lookahead=False):
        run = run_of(players, 20)
        run["cpu_us_per_move"]["rooms"] += extra_us * lookahead
        return run

    (verdict,) = racing.with_lookahead(rig_with(race))["verdicts"]
    assert verdict["measured"].startswith(f"{1 + extra_us / 300:.2f} times")
    assert verdict["met"] is met


def test_a_fast_run_that_lost_a_move_does_not_hold():
    assert racing.holds(run_of(1000, 5), p99_ms=50)
    assert not racing.holds(run_of(1000, 5, failures=[{"kind": "lost"}]), p99_ms=50)


def test_warming_up_is_not_growth_but_a_steady_climb_is():
    assert growth_percent([10, 50, 100, 100, 100, 100]) == 0
    assert growth_percent([80, 80, 100, 100, 120, 120]) == pytest.approx(20)


def test_the_chart_puts_more_players_to_the_right_and_slower_answers_higher():
    svg = ElementTree.fromstring(latency_chart([run_of(1000, 400), run_of(100, 4)]))
    p50, _, p99 = (
        [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        for line in svg.findall("{*}polyline")
    )
    assert p99[0][0] < p99[1][0]
    assert 0 < p99[1][1] < p50[1][1] < p99[0][1] < p50[0][1] < 380


def test_a_part_is_added_to_the_kept_results_and_all_are_published(tmp_path):
    capacity = racing.capacity(rig_with(lambda players: run_of(players, players / 12)))
    results.save({"capacity": {**capacity, "command": "c", "date": "d", "machine": "m"}}, tmp_path)
    assert bench("Boards", "--seconds=0.2", "--out", tmp_path).exit_code == 0
    kept = json.loads((tmp_path / "results.json").read_text())
    assert list(kept) == ["capacity", "boards"]
    assert all(figure > 0 for figure in kept["boards"]["figures"]["hard"].values())

    page = tmp_path / "docs" / "page.md"
    page.parent.mkdir()
    page.write_text(f"Before\n{results.BEGIN}\nstale\n{results.END}\nAfter\n")
    assert bench("--publish", page, "--out", tmp_path).exit_code == 0
    text = page.read_text()
    assert text.startswith("Before\n")
    assert text.endswith("\nAfter\n")
    assert "stale" not in text
    assert "| 1,000 (p99 is 125.0 ms at 1,500) | missed |" in text
    assert "| Hard boards per CPU-second |" in text
    assert (page.parent / results.CHART_NAME).exists()

    page.write_text("No markers")
    assert "needs the markers" in bench("--publish", page, "--out", tmp_path).output
    assert page.read_text() == "No markers"


def test_an_unknown_part_is_refused_and_a_strange_file_is_left_alone(tmp_path):
    assert bench("sock").exit_code == 2
    (tmp_path / "results.json").write_text("[1]")
    assert "does not hold benchmark results" in bench("boards", "--out", tmp_path).output
    assert (tmp_path / "results.json").read_text() == "[1]"


def test_a_played_room_has_the_logs_asked_for_and_nobody_in_it():
    room = played_room(racers=3, moves=20)
    logs = [[move.cell for move in racer.board.log] for racer in room.race.racers.values()]
    assert [len(log) for log in logs] == [20, 20, 20]
    assert logs[0] != logs[1]
    assert (room.phase, room.connections()) == ("standings", [])


@pytest.mark.parametrize(
    ("name", "did_it", "changes", "met"),
    [
        ("ghosts", True, {}, True),
        ("ghosts", False, {}, False),
        ("ghosts", True, {"latency_ms": {"p99": 100}}, False),
        ("ghosts", True, {"racing_percent": 10}, False),
        ("fsync-700", True, {"latency_ms": {"p99": 1500}}, True),
        ("fsync-700", True, {"latency_ms": {"p99": None}}, False),
        ("fsync-700", True, {"failures": [{"message": "A move was lost."}]}, False),
    ],
)
def test_a_neighbour_is_judged_by_its_own_outcome_and_the_bystanders(name, did_it, changes, met):
    report = {"latency_ms": {"p99": 9}, "racing_percent": 90, "failures": []} | changes
    assert NEIGHBOURS[name].judge(Outcome("", did_it, {}), report, {})["met"] is met


@pytest.mark.parametrize(("resumed_s", "met"), [(2.9, True), (3.1, False), (None, False)])
def test_a_takeover_that_is_late_or_never_comes_is_missed(resumed_s, met):
    result = {"resumed_s": resumed_s, "report": run_of(1000, 20)["report"]}
    assert takeover.judge("", result)["met"] is met


@pytest.mark.parametrize(
    ("answer", "met"),
    [(EntryAnswer("busy", 0.05), True), (EntryAnswer("busy", 5), False), (None, False)],
)
def test_an_arrival_must_be_let_in_or_refused_quickly(answer, met):
    inside, outside, guest = (Client("localhost", {}, Tally()) for _ in range(3))
    inside.started_at = outside.started_at = 1
    inside.first_answer, outside.first_answer = EntryAnswer("welcome", 0.01), answer
    assert overload.judge_admission([inside, outside, guest])[0]["met"] is met


def test_the_help_and_the_method_name_every_part():
    page = (Path(__file__).parents[3] / "docs" / "performance.md").read_text()
    words = set(re.findall(r"[\w-]+", bench("--help").output))
    assert [name for name in PARTS if name not in words or f"`{name}`" not in page] == []

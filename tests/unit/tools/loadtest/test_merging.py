import json

import pytest
from typer.testing import CliRunner

from minedash_cli.main import app
from tests.support.load_testing import NEW_YEAR, histogram_of, measurement_of, result_of

FAST, SLOW = list(range(1, 991)), [2000] * 20


@pytest.fixture
def merge(tmp_path):
    def run(*contents, options=("--json",)):
        paths = [tmp_path / f"{number}.json" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            if content is not None:
                path.write_text(content if isinstance(content, str) else json.dumps(content))
        return CliRunner().invoke(app, ["loadtest-merge", *map(str, paths), *options])

    return run


def test_percentiles_are_those_of_all_the_moves_and_the_rest_adds_up(merge):
    a = result_of(measurement_of(FAST, errors=["busy"]), "a")
    b = result_of(measurement_of(SLOW, errors=["busy"]), "b")
    merged = json.loads(merge(a, b).stdout)
    for figures in (merged, *merged["stages"], *merged["series"]):
        assert figures["latency_ms"] == histogram_of(FAST + SLOW).percentiles()
        assert figures["players"] == 16
    assert (merged["moves_per_second"], merged["errors_by_code"]) == (101, {"busy": 2})
    assert (merged["started_at"], merged["server_version"]) == ("2027-01-01T00:00:00Z", "1.0.0")
    assert merged["warnings"] == []


def test_merging_in_steps_is_merging_at_once_and_one_result_merges_to_itself(merge):
    a, b, c = (result_of(measurement_of([n] * n, [n]), str(n)) for n in (1, 20, 300))
    assert merge(merge(a, b).stdout, c).stdout == merge(a, b, c).stdout
    assert json.loads(merge(a).stdout) == a


def test_a_loss_on_one_machine_fails_the_whole_and_thresholds_judge_the_whole(merge):
    lossy = measurement_of(SLOW)
    lossy.departures.lost = 1
    a, b = result_of(measurement_of(FAST), "a"), result_of(lossy, "b")
    outcome = merge(a, b, options=["--max-p99=1500"])
    assert outcome.exit_code == 1
    assert "against a limit of 1500 ms" in outcome.stderr


def test_runs_that_were_not_side_by_side_get_a_warning(merge):
    later = result_of(measurement_of(FAST, began_at=NEW_YEAR + 6), "b")
    merged = json.loads(merge(result_of(measurement_of(FAST)), later).stdout)
    assert "together for only 40%" in merged["warnings"][0]
    assert [sample["second"] for sample in merged["series"]] == [0, 6]


def other(**changes):
    return result_of(measurement_of([1]), "b") | changes


def damaged():
    result = other()
    result["measurement"]["series"][0]["latency"] = "HISTF"
    return result


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot be read"),
        (json.dumps(other())[:200], "is not whole JSON"),
        ([1, 2], "is not a result"),
        ({"metrics": {}}, "is not a result"),
        ({"moves_acked": 5}, "has no histograms"),
        (other(format=2), "format that this release does not know"),
        (other(limit={"players": 8}), "is from --find-limit"),
        (damaged(), "is damaged at measurement.series.0.latency"),
        (result_of(measurement_of([1], [1]), "b"), "number of stages: 1 and 2"),
        (result_of(measurement_of([1], rate=5), "b"), "differ in --rate: 3 and 5"),
        (result_of(measurement_of([1]), "a"), "hold the same run"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_file_that_does_not_belong_is_named_with_the_reason(merge, content, words):
    outcome = merge(result_of(measurement_of([1]), "a"), content)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert "1.json" in outcome.stderr and words in outcome.stderr

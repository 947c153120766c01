import pytest

from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.verdict import bottleneck_warnings, exit_code, find_failures
from tests.support.load_testing import measurement_of, period_of


@pytest.mark.parametrize(
    ("thresholds", "code"),
    [
        (Thresholds(), 0),
        (Thresholds(max_p99_ms=11, max_errors=2, min_throughput=5), 0),
        (Thresholds(max_p99_ms=9), 4),
        (Thresholds(max_errors=0), 6),
        (Thresholds(min_throughput=5.1), 7),
        (Thresholds(max_p99_ms=9, max_errors=1, min_throughput=6), 4),
    ],
)
def test_each_threshold_has_its_exit_code(thresholds, code):
    measurement = measurement_of([10] * 50, errors=["busy", "internal"])
    assert exit_code(find_failures(measurement, thresholds)) == code


def test_a_long_light_stage_does_not_hide_a_slow_one_and_an_empty_one_is_not_slow():
    measurement = measurement_of([1] * 1000, [], [500])
    (failure,) = find_failures(measurement, Thresholds(max_p99_ms=100))
    assert "in stage 3" in failure["message"]


@pytest.mark.parametrize(("cpu_percent", "warnings"), [(50, 0), (95, 1)])
def test_a_tester_with_no_cpu_to_spare_warns(cpu_percent, warnings):
    assert len(list(bottleneck_warnings(period_of([], cpu_percent=cpu_percent)))) == warnings

import pytest

from minedash_cli.loadtest.limit import LimitSearch
from minedash_cli.loadtest.plan import Thresholds
from tests.support.load_testing import measurement_of, result_of, stage_of

THRESHOLDS = Thresholds(max_p99_ms=100, max_errors=0)


def search(capacity, ceiling=10_000, latencies_ms=(500,), **trouble):
    searching, tried = LimitSearch(ceiling, 8, THRESHOLDS), []
    while players := searching.next_players():
        tried.append(players)
        overloaded = stage_of(players, latencies_ms, **trouble)
        searching.record(stage_of(players, [10]) if players <= capacity else overloaded)
    return searching.limit(), tried


def test_it_doubles_and_then_halves_the_gap():
    limit, tried = search(1000)
    assert tried == [96, 192, 384, 768, 1536, 1152, 960, 1056, 1008]
    assert (limit["players"], limit["failed_at_players"], limit["bound_by"]) == (
        960,
        1008,
        "server",
    )


@pytest.mark.parametrize("capacity", [0, 7, 8, 50, 96, 777, 9999])
def test_it_ends_within_a_room_or_five_percent(capacity):
    limit, tried = search(capacity)
    assert limit["players"] <= capacity < limit["failed_at_players"]
    assert limit["failed_at_players"] <= max(limit["players"] + 8, limit["players"] * 1.05)
    assert len(tried) == len(set(tried))


@pytest.mark.parametrize("ceiling", [3, 250])
def test_it_never_tries_more_than_the_ceiling(ceiling):
    limit, tried = search(1000, ceiling)
    assert (max(tried), limit["players"], limit["bound_by"]) == (ceiling, ceiling, "ceiling")


@pytest.mark.parametrize(
    ("trouble", "bound_by", "words"),
    [
        ({"cpu_percent": 97}, "tester", "97% of a core"),
        ({"late_ms": 60}, "tester", "late with moves"),
        ({"missing": 8, "errors": ["too_many_connections"]}, "tester", "EXEMPT_ADDRESSES"),
        ({"missing": 8, "latencies_ms": [10]}, "server", "8 never got into a race"),
        ({"errors": ["busy"], "latencies_ms": [10]}, "server", "errors numbered 1"),
        ({"latencies_ms": []}, "server", "no move was timed"),
    ],
)
def test_it_says_whose_limit_it_is(trouble, bound_by, words):
    limit, _ = search(200, **trouble)
    assert (limit["players"], limit["bound_by"]) == (200, bound_by)
    assert words in limit["message"]


def test_a_search_that_was_cut_short_says_so():
    searching = LimitSearch(1000, 8, THRESHOLDS)
    searching.record(stage_of(96, [10]))
    assert (searching.limit()["players"], searching.limit()["bound_by"]) == (96, "interrupt")


def test_a_pass_between_races_is_called_into_question():
    searching = LimitSearch(96, 8, THRESHOLDS)
    searching.record(stage_of(96, [10], racing_percent=30))
    assert "Only 30% of them were racing" in searching.limit()["message"]


def test_overloading_the_server_does_not_fail_a_search_but_a_lost_move_does():
    measurement = measurement_of([10], [500], errors=["busy"])
    measurement.departures.unanswered = measurement.departures.lost = 1
    result = result_of(measurement, thresholds=THRESHOLDS, limit=search(200)[0])
    assert [failure["kind"] for failure in result["failures"]] == ["lost"]

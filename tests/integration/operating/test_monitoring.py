"""A real Prometheus scrapes a stack under load, with the profile's dashboard and alert rules."""

import re
from collections import Counter
from contextlib import suppress

import httpx
import pytest

from minedash_cli.launcher.process import Process, plain_environment
from tests.support.deployment.prometheus import Prometheus, alert_rules, dashboard_panels
from tests.support.deployment.serving import MINEDASH, wait_until

REPLICAS = {"gateway": 1, "rooms": 2, "boardgen": 1, "bots": 1}
LOAD = "--players 8 --room-size 4 --bots 1 --watchers 1 --size easy --rate 8 --seconds 120"
# It has nothing to show until something is wrong.
ALERTS_PANEL = "Alerts firing"


@pytest.fixture(scope="module")
def watched(open_stack):
    with open_stack(local=True, replicas=REPLICAS) as stack:
        yield stack


@pytest.fixture(scope="module")
def prometheus(watched):
    command = [MINEDASH, "loadtest", watched.url, *LOAD.split()]
    load = Process("load", command, plain_environment(), watched.directory, watched.group)
    prometheus = Prometheus(watched)
    load.start()
    prometheus.start()
    # A counter of refusals appears with the first one.
    assert httpx.get(f"{watched.url}/api/qr.svg?url=no", trust_env=False).is_client_error
    wait_until(prometheus.ready, "Prometheus")
    everything = f"sum(up) == {sum(REPLICAS.values())}"
    wait_until(lambda: prometheus.query(everything), "every replica to be scraped")
    yield prometheus
    load.kill()
    prometheus.kill()


def queries_of(panel):
    return [target["expr"].replace("$__rate_interval", "1m") for target in panel["targets"]]


def panel_shows(prometheus, title):
    (panel,) = (panel for panel in dashboard_panels() if panel["title"] == title)
    return [series for query in queries_of(panel) for series in prometheus.query(query)]


def test_each_replica_is_scraped_under_its_services_name(prometheus):
    assert Counter(labels["job"] for labels, _ in prometheus.query("up")) == REPLICAS


def test_every_query_of_the_dashboard_returns_data(prometheus):
    panels = [panel for panel in dashboard_panels() if panel["title"] != ALERTS_PANEL]
    empty = {query for panel in panels for query in queries_of(panel)}
    assert len(empty) > 20

    def all_have_returned_data():
        empty.difference_update(list(filter(prometheus.query, empty)))
        return not empty

    with suppress(AssertionError):
        wait_until(all_have_returned_data, "data", timeout_s=30)
    assert empty == set()


@pytest.mark.parametrize(
    ("title", "expected"),
    [("People", 8), ("Rooms", 2), ("Races", 2), ("Shards owned, of 16", 16), ("New rooms", 0)],
)
def test_the_top_of_the_dashboard_adds_up_the_replicas(prometheus, title, expected):
    wait_until(lambda: panel_shows(prometheus, title) == [({}, expected)], f"{title}: {expected}")


def test_the_alert_rules_read_only_metrics_that_exist(prometheus):
    expressions = " ".join(rule["expr"] for rule in alert_rules())
    selectors = set(re.findall(r"\b(?:minedash_\w+|up\b)(?:\{.*?\})?", expressions))
    # Nobody has been refused as busy.
    selectors.remove('minedash_refusals_total{code="busy"}')
    assert [selector for selector in selectors if not prometheus.query(selector)] == []


def test_stopping_redis_fires_its_alert_and_starting_it_clears_it(watched, prometheus):
    def is_shown():
        shown = [labels["alertname"] for labels, _ in panel_shows(prometheus, ALERTS_PANEL)]
        return "RedisUnreachable" in shown

    wait_until(lambda: not is_shown(), "Redis to be well")
    watched.redis.stop()
    wait_until(is_shown, "the alert")
    alerts = {alert["labels"]["alertname"]: alert for alert in prometheus.ask("alerts")["alerts"]}
    assert "docker compose logs redis" in alerts["RedisUnreachable"]["annotations"]["action"]

    watched.redis.start()
    wait_until(lambda: not is_shown(), "the alert to clear")

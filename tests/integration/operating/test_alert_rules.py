"""promtool's unit tests: each fault fires its own alert, at the right time, and no other."""

import re
import subprocess

import pytest
import yaml

from minedash.bus.subjects import SHARD_COUNT
from tests.support.deployment.prometheus import ALERTS, alert_rules
from tests.support.programs import find_promtool
from tests.support.stack_servers import ROOT

GATEWAY, OTHER_GATEWAY = 'job="gateway",instance="a"', 'job="gateway",instance="b"'
ROOMS, OTHER_ROOMS = 'job="rooms",instance="c"', 'job="rooms",instance="d"'
BOARDGEN, BOTS = 'job="boardgen",instance="e"', 'job="bots",instance="f"'
REPLICAS = [GATEWAY, OTHER_GATEWAY, ROOMS, OTHER_ROOMS, BOARDGEN, BOTS]
GONE = "stale"
FAULT_AT_S = 300
STEP_S = 15


def series(metric, *labels):
    return f"{metric}{{{','.join(labels)}}}"


def ready(need, replica):
    return series("minedash_ready", replica, f'need="{need}"')


LAG = [series("minedash_event_loop_lag_seconds_bucket", GATEWAY, f'le="{le}"') for le in (0.1, 1)]
ANSWER = [series("minedash_answer_seconds_bucket", ROOMS, f'le="{le}"') for le in (0.25, 1)]
SHARDS = [series("minedash_shards", replica) for replica in (ROOMS, OTHER_ROOMS)]
BUSY = series("minedash_refusals_total", GATEWAY, 'code="busy"')
DRAINING = series("minedash_draining", ROOMS)
FULLNESS = series("minedash_store_fullness", ROOMS)
REWINDS = series("minedash_store_rewinds_total", ROOMS)
ROOM_FAULTS = series("minedash_room_faults_total", ROOMS)

# A gauge's value, or how much a counter grows at each step.
HEALTHY = {
    **{series("up", replica): 1 for replica in REPLICAS},
    **{ready("nats", replica): 1 for replica in REPLICAS},
    ready("redis", ROOMS): 1,
    ready("redis", OTHER_ROOMS): 1,
    ready("stock", BOARDGEN): 1,
    **dict.fromkeys(SHARDS, SHARD_COUNT // 2),
    **dict.fromkeys(LAG + ANSWER, 100),
    **{bucket.replace('le="1"', 'le="+Inf"'): 100 for bucket in (LAG[1], ANSWER[1])},
    **dict.fromkeys([BUSY, DRAINING, REWINDS, ROOM_FAULTS], 0),
    series("minedash_refusals_total", GATEWAY, 'code="rate_limited"'): 5,
    FULLNESS: 0.7,
}

# What changes, the alert that it fires with its job if it has one, and after how many seconds.
FAULTS = {
    **{
        f"{job} has no container": (
            {series("up", replica): GONE for replica in REPLICAS if job in replica},
            f"ServiceAbsent {job}",
            60,
        )
        for job in ("gateway", "rooms", "boardgen", "bots")
    },
    "no gateway answers": (
        {series("up", GATEWAY): 0, series("up", OTHER_GATEWAY): 0},
        "ServiceAbsent gateway",
        60,
    ),
    "one gateway does not": ({series("up", GATEWAY): 0}, "ReplicaDown gateway", 120),
    "no NATS": ({ready("nats", ROOMS): 0, SHARDS[0]: 0}, "NatsUnreachable", 30),
    "no Redis": ({ready("redis", ROOMS): 0, SHARDS[0]: 0}, "RedisUnreachable", 30),
    "a shard is left": ({SHARDS[0]: SHARD_COUNT // 2 - 1}, "ShardsUnowned", 60),
    "draining": ({DRAINING: 1, BUSY: 3}, "LeftDraining", 3600),
    "a rewind": ({REWINDS: 1}, "RedisLostCommits", 0),
    "Redis fills": ({FULLNESS: 0.71}, "RedisFillingUp", 300),
    "a room raises": ({ROOM_FAULTS: 1}, "RoomFaults", 0),
    "lag": ({LAG[0]: 0}, "EventLoopLagging gateway", 300),
    "slow answers": ({ANSWER[0]: 80}, "MovesSlow", 300),
    "busy": ({BUSY: 1}, "PlayersTurnedAway", 300),
    "no boards": ({ready("stock", BOARDGEN): 0}, "BoardsOutOfStock", 300),
}


def values(name, before, after):
    """In promtool's notation, where "1+2x3" is 1 3 5 7."""
    steps, later_steps = FAULT_AT_S // STEP_S - 1, 300
    if after == GONE:
        return f"{before}+0x{steps} stale"
    if re.search("_(total|bucket){", name):
        return f"0+{before}x{steps} {before * steps + after}+{after}x{later_steps}"
    return f"{before}+0x{steps} {after}+0x{later_steps}"


def firing_at(seconds, *alerts):
    labels = [zip(("alertname", "job"), alert.split(), strict=False) for alert in alerts]
    return {
        "expr": 'count by (alertname, job) (ALERTS{alertstate="firing"})',
        "eval_time": f"{seconds}s",
        "exp_samples": [
            {"labels": series("", *(f'{key}="{value}"' for key, value in pairs)), "value": 1}
            for pairs in labels
        ],
    }


def check(directory, changes, *expectations):
    inputs = [
        {"series": name, "values": values(name, HEALTHY[name], after)}
        for name, after in (HEALTHY | changes).items()
    ]
    test = {"interval": f"{STEP_S}s", "input_series": inputs, "promql_expr_test": expectations}
    file = {"rule_files": [str(ALERTS)], "evaluation_interval": f"{STEP_S}s", "tests": [test]}
    (directory / "test.yml").write_text(yaml.safe_dump(file))
    command = [find_promtool(), "test", "rules", directory / "test.yml"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fires_its_own_alert_and_no_other(tmp_path, fault):
    changes, alert, after_s = FAULTS[fault]
    due_s = FAULT_AT_S + after_s
    check(tmp_path, changes, firing_at(due_s - STEP_S), firing_at(due_s + 90, alert))


def test_scaling_down_fires_nothing(tmp_path):
    gone = {name: GONE for name in HEALTHY if OTHER_ROOMS in name}
    check(tmp_path, gone | {SHARDS[0]: SHARD_COUNT}, firing_at(4000))


def test_every_alert_is_tested_is_documented_and_says_what_to_do():
    names = {rule["alert"] for rule in alert_rules()}
    assert {alert.split()[0] for _, alert, _ in FAULTS.values()} == names
    page = (ROOT / "docs/operating/monitoring.md").read_text()
    assert set(re.findall(r"^\| `([A-Z][a-z]\w+)` \|", page, re.MULTILINE)) == names
    for rule in alert_rules():
        assert set(rule["annotations"]) == {"summary", "action"}
        assert rule["labels"]["severity"] in ("critical", "warning")

"""Whether anything keeps growing under a steady load."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean
from time import monotonic

from redis import Redis

from minedash_cli.bench.findings import BenchError, Findings, Verdict
from minedash_cli.bench.parts.racing import holds
from minedash_cli.bench.rig import Rig, private_stack, resident_bytes, role, run_load
from minedash_cli.loadtest.plan import Plan

MAX_GROWTH_PERCENT = 5
_SAMPLES = 120
_MINUTES_BETWEEN_DROPS = 5


def soak(rig: Rig) -> Findings:
    rig.say(f"Soaking {rig.players:,} players for {rig.soak_minutes:g} minutes")
    seconds = rig.soak_minutes * 60
    megabytes: dict[str, list[float]] = defaultdict(list)
    keys: list[int] = []
    next_at = 0.0
    with private_stack() as stack, Redis.from_url(stack.redis_url) as redis:

        def sample() -> None:
            nonlocal next_at
            if monotonic() >= next_at:
                next_at = monotonic() + seconds / _SAMPLES
                keys.append(redis.dbsize())
                for process in stack.processes:
                    megabytes[role(process)].append(round(resident_bytes(process) / 1e6, 2))

        churn = rig.players / (_MINUTES_BETWEEN_DROPS * 60)
        run = run_load(stack, Plan(stack.url, rig.players, seconds=seconds, churn=churn), sample)

    grown = {name: growth_percent(samples) for name, samples in megabytes.items()}
    worst = max(grown, key=grown.__getitem__)
    verdict = Verdict(
        what=f"A {rig.soak_minutes:g}-minute soak at {rig.players:,} players",
        target=f"memory and Redis keys level off (within {MAX_GROWTH_PERCENT}%)",
        measured=f"memory {grown[worst]:+.1f}% at worst ({worst}), "
        f"keys {growth_percent(keys):+.1f}%, {run['report']['moves_lost']} lost",
        met=max(grown[worst], growth_percent(keys)) <= MAX_GROWTH_PERCENT and holds(run),
    )
    return Findings(verdicts=[verdict], runs=[run], figures={"mb": megabytes, "redis_keys": keys})


def growth_percent(samples: Sequence[float]) -> float:
    """The last third over the middle third. The first third is for warming up."""
    third = len(samples) // 3
    if not third:
        raise BenchError("The run was too short to show a trend.")
    return 100 * (mean(samples[-third:]) / mean(samples[-2 * third : -third]) - 1)

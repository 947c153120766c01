"""`make chaos`. It runs its own stack on loopback, and stops by itself."""

import argparse
import asyncio
import secrets
import shutil
import sys
import tempfile
import traceback
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from minedash_cli.launcher.stack import Stack
from tests.chaos.clustered_faults import CLUSTER_FAULTS, SENTINEL_FAULTS
from tests.chaos.clustered_scene import ClusteredScene
from tests.chaos.faults import (
    SERVICE_FAULTS,
    SINGLE_SERVER_FAULTS,
    kill_everything_for_longer_than_a_grace,
)
from tests.chaos.mutants import MUTANTS, mutate
from tests.chaos.racing_room import MOMENTS
from tests.chaos.scene import REPLICAS, Scene
from tests.support.clustered.nats_cluster import NatsCluster
from tests.support.clustered.redis_cluster import RedisCluster
from tests.support.clustered.sentinel_group import SentinelGroup

# A round of faults. Where there are several servers, their faults are most of it.
ROUNDS = {
    "single": SERVICE_FAULTS + SINGLE_SERVER_FAULTS,
    "cluster": SERVICE_FAULTS + 2 * CLUSTER_FAULTS,
    "sentinel": SERVICE_FAULTS + 2 * SENTINEL_FAULTS,
}
REPLICATED = {"cluster": RedisCluster, "sentinel": SentinelGroup}
# Less than any failover takes, so a room that waits for another primary's is caught.
LONGEST_BYSTANDER_WAIT_S = 1.0


def read_options():
    names = sorted({fault.__name__ for faults in ROUNDS.values() for fault in faults})
    parser = argparse.ArgumentParser(prog="make chaos ARGS=…", description=__doc__)
    parser.add_argument(
        "--on",
        choices=ROUNDS,
        default="single",
        help="one Redis and one NATS (the default), or Cluster or Sentinel with three NATS servers",
    )
    parser.add_argument(
        "--redis-replicas",
        type=int,
        choices=(0, 1),
        help="how many must hold a commit, on cluster or sentinel (default: 1). 0 must lose moves",
    )
    parser.add_argument("--faults", type=int, default=100, help="how many (default: 100)")
    parser.add_argument("--rooms", type=int, default=6, help="how many race at once (default: 6)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--only", choices=names, action="append", metavar="FAULT", help=str(names))
    parser.add_argument(
        "--without",
        choices=MUTANTS,
        help="take this safeguard out of a scratch copy of the source: the run must then fail",
    )
    options = parser.parse_args()
    if options.faults < 1 or options.rooms < 1:
        parser.error("--faults and --rooms must be at least 1")
    if options.on == "single" and options.redis_replicas is not None:
        parser.error("--redis-replicas needs --on cluster or --on sentinel")
    if unfit := set(options.only or ()) - {fault.__name__ for fault in ROUNDS[options.on]}:
        parser.error(f"--on {options.on} has no fault {', '.join(sorted(unfit))}")
    return options


def plan(options, rng):
    """Shuffled rounds of every kind, so that none is left out, and one long outage."""
    kinds = [f for f in ROUNDS[options.on] if not options.only or f.__name__ in options.only]
    faults = []
    while len(faults) < options.faults:
        faults += rng.sample(kinds, len(kinds))
    faults = faults[: options.faults]
    if len(faults) > len(kinds) and not options.only:
        faults[rng.randrange(len(kinds), len(faults))] = kill_everything_for_longer_than_a_grace
    return [(fault, rng.choice([None, *MOMENTS])) for fault in faults]


@contextmanager
def open_scene(options, directory):
    environment = mutate(options.without, directory / "source") if options.without else {}
    with ExitStack() as running:

        def start_stack(**settings):
            stack = Stack(directory, replicas=REPLICAS, settings=settings, environment=environment)
            return running.enter_context(stack)

        if options.on == "single":
            yield Scene(start_stack(), options.seed, options.rooms)
            return
        nats = running.enter_context(NatsCluster(directory))
        redis = running.enter_context(REPLICATED[options.on](directory))
        waited_for = 1 if options.redis_replicas is None else options.redis_replicas
        stack = start_stack(nats_url=nats.url, redis_url=redis.url, redis_replicas=waited_for)
        yield ClusteredScene(stack, options.seed, options.rooms, redis=redis, nats=nats)


async def run(scene, faults):
    async with scene.racing():
        for number, (fault, moment) in enumerate(faults, 1):
            print(f"{number:4} {fault.__name__:44}", end="", flush=True)
            print(f"{await scene.inject(fault, moment):5.2f} s")
            check_bystanders(scene)
            if scene.findings():
                break
            await asyncio.sleep(scene.rng.uniform(1, 3))


def check_bystanders(scene):
    """Here and not in the scene, which `make slow` also runs, on machines of any speed."""
    if (wait_s := max(scene.bystander_waits, default=0)) > LONGEST_BYSTANDER_WAIT_S:
        scene.ledger.findings.append(f"a room on a healthy primary stalled for {wait_s:.2f} s")


def report(scene):
    print(f"\n{'Seconds until play resumed':44} {'faults':>6} {'median':>7} {'worst':>7}")
    for name, times in sorted(scene.recoveries.items()):
        print(f"{name:44} {len(times):6} {median(times):7.2f} {max(times):7.2f}")
    lost, repeated = scene.totals()
    landed = ", ".join(f"{moment} {scene.moments[moment]}" for moment in MOMENTS)
    print(f"\nFaults: {sum(map(len, scene.recoveries.values()))} (with a room in a {landed})")
    print(f"Races checked: {scene.ledger.races}, in matches: {scene.ledger.match_races}")
    print(f"Moves acknowledged: {scene.ledger.acknowledged}, lost: {lost}, repeated: {repeated}")
    print(f"Most race time lost to one fault: {scene.ledger.longest_clock_gap_ms / 1000:.2f} s")
    if waits := scene.bystander_waits:
        print(
            f"Longest wait of a room while another primary was down: median {median(waits):.2f} s, "
            f"worst {max(waits):.2f} s, of {len(waits)}"
        )
    for finding in scene.findings():
        print(f"BROKEN: {finding}")


def main():
    options = read_options()
    directory = Path(tempfile.mkdtemp(prefix="minedash-chaos-"))
    print(f"Seed {options.seed}. Logs are in {directory}/logs, and are kept if the run fails.")
    with open_scene(options, directory) as scene:
        try:
            asyncio.run(run(scene, plan(options, scene.rng)))
        except Exception:
            scene.ledger.findings.append(f"the run could not go on\n{traceback.format_exc()}")
    report(scene)
    if scene.findings():
        sys.exit(1)
    shutil.rmtree(directory)


main()

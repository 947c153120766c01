"""`make chaos`. It runs its own stack on loopback, and stops by itself."""

import argparse
import asyncio
import secrets
import shutil
import sys
import tempfile
import traceback
from pathlib import Path
from statistics import median

from minedash_cli.launcher.stack import Stack
from tests.chaos.faults import FAULTS, kill_everything_for_longer_than_a_grace
from tests.chaos.mutants import MUTANTS, mutate
from tests.chaos.scene import REPLICAS, Scene
from tests.chaos.table import MOMENTS


def read_options():
    names = [fault.__name__ for fault in FAULTS]
    parser = argparse.ArgumentParser(prog="make chaos ARGS=…", description=__doc__)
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
    return options


def plan(options, dice):
    """Shuffled rounds of every kind, so that none is left out, and one long outage."""
    kinds = [fault for fault in FAULTS if not options.only or fault.__name__ in options.only]
    faults = []
    while len(faults) < options.faults:
        faults += dice.sample(kinds, len(kinds))
    faults = faults[: options.faults]
    if len(faults) > len(FAULTS) and not options.only:
        faults[dice.randrange(len(FAULTS), len(faults))] = kill_everything_for_longer_than_a_grace
    return [(fault, dice.choice([None, *MOMENTS])) for fault in faults]


async def run(scene, faults):
    async with scene.racing():
        for number, (fault, moment) in enumerate(faults, 1):
            print(f"{number:4} {fault.__name__:44}", end="", flush=True)
            print(f"{await scene.strike(fault, moment):5.2f} s")
            if scene.findings():
                break
            await asyncio.sleep(scene.dice.uniform(1, 3))


def report(scene):
    print(f"\n{'Seconds until play resumed':44} {'faults':>6} {'median':>7} {'worst':>7}")
    for name, times in sorted(scene.recoveries.items()):
        print(f"{name:44} {len(times):6} {median(times):7.2f} {max(times):7.2f}")
    lost, repeated = scene.totals()
    landed = ", ".join(f"{moment} {scene.moments[moment]}" for moment in MOMENTS)
    print(f"\nFaults: {sum(map(len, scene.recoveries.values()))} (with a room in a {landed})")
    print(f"Races checked: {scene.ledger.races}")
    print(f"Moves acknowledged: {scene.ledger.acknowledged}, lost: {lost}, repeated: {repeated}")
    print(f"Most race time lost to one fault: {scene.ledger.longest_clock_gap_ms / 1000:.2f} s")
    for finding in scene.findings():
        print(f"BROKEN: {finding}")


def main():
    options = read_options()
    directory = Path(tempfile.mkdtemp(prefix="minedash-chaos-"))
    print(f"Seed {options.seed}. Logs are in {directory}/logs, and are kept if the run fails.")
    environment = mutate(options.without, directory / "source") if options.without else {}
    with Stack(directory, replicas=REPLICAS, environment=environment) as stack:
        scene = Scene(stack, options.seed, options.rooms)
        try:
            asyncio.run(run(scene, plan(options, scene.dice)))
        except Exception:
            scene.ledger.findings.append(f"the run could not go on\n{traceback.format_exc()}")
    report(scene)
    if scene.findings():
        sys.exit(1)
    shutil.rmtree(directory)


main()

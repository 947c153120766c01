"""`make simulate`. Short runs on consecutive seeds, so that a failure is quick to replay."""

import argparse
import secrets
import time
from collections import Counter
from contextlib import nullcontext
from itertools import count

from tests.simulation.mutants import WITHOUT
from tests.simulation.run import FAULTS_PER_RUN, simulate


def read_options():
    parser = argparse.ArgumentParser(prog="make simulate ARGS=…", description=__doc__)
    parser.add_argument("--faults", type=int, default=10_000, help="at least (default: 10000)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="the first")
    parser.add_argument(
        "--without", choices=WITHOUT, help="take this safeguard out: the run must then fail"
    )
    options = parser.parse_args()
    if options.faults < 1:
        parser.error("--faults must be at least 1")
    return options


def main():
    options = read_options()
    started_at, cpu_before = time.monotonic(), time.process_time()
    faults, totals, longest_wait_s = Counter(), Counter(), 0
    for seed in count(options.seed):
        if (remaining := options.faults - faults.total()) <= 0:
            break
        with WITHOUT[options.without]() if options.without else nullcontext():
            outcome = simulate(seed, min(remaining, FAULTS_PER_RUN))
        print(f"Seed {seed}: {outcome.faults.total()} faults, checksum {outcome.checksum:08x}")
        faults += outcome.faults
        totals += outcome.totals
        longest_wait_s = max(longest_wait_s, outcome.longest_wait_s)

    for table in (faults, totals):
        print()
        for name, number in table.most_common():
            print(f"{number:8,} {name.replace('_', ' ')}")
    print(f"\nNothing was lost or repeated. Play always resumed, within {longest_wait_s:.1f} s.")
    wall_s, cpu_s = time.monotonic() - started_at, time.process_time() - cpu_before
    print(f"{faults.total():,} faults took {wall_s:.1f} s, and {cpu_s:.1f} s of CPU.")


main()

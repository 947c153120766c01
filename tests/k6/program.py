"""k6: the one on PATH, or else conda-forge's."""

import sys

from minedash_cli.launcher import LaunchError
from tests.support.conda_forge import find_or_fetch


def find_k6():
    return find_or_fetch("k6", ["k6"], ["k6=1"])["k6"]


if __name__ == "__main__":
    # `make k6` fetches it first, so that no download counts against a test's time limit.
    try:
        find_k6()
    except LaunchError as error:
        sys.exit(str(error))

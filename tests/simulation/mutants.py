"""The same two safeguards as in `tests/chaos/mutants.py`, taken out for the length of a block."""

from unittest.mock import patch

from tests.chaos.mutants import mutated_source
from tests.simulation.fakes.store import Database


def _without_lease_check():
    return patch.object(Database, "holds_lease", lambda *_: True)


def _without_commit_gate():
    module = {"__name__": "minedash_rooms.leasing.leases"}
    exec(mutated_source("commit-gate"), module)
    return patch("minedash_rooms.replica.ShardLeases", module["ShardLeases"])


WITHOUT = {"lease-check": _without_lease_check, "commit-gate": _without_commit_gate}

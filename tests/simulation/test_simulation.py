"""A short part of the simulation. `make simulate` runs much more, from any seed."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from minedash.rules.room import receipts
from minedash_rooms.storage.records import room
from tests.simulation.checks import BrokenPromiseError, LossError
from tests.simulation.mutants import WITHOUT
from tests.simulation.run import simulate


def failures():
    """Any change to the code shifts what a seed does, so no one seed is relied on."""
    for seed in range(12):
        try:
            simulate(seed)
        except BrokenPromiseError as error:
            yield seed, error


def test_nothing_acknowledged_is_lost_or_repeated_and_play_resumes():
    outcome = simulate(seed=1, fault_count=400)
    assert outcome.faults.total() >= 400
    assert outcome.totals["moves acknowledged"] > 200
    assert outcome.totals["commands done"] > 50
    assert outcome.totals["changes of owner"] > 50
    assert outcome.totals["races of matches"] > 0


def test_a_seed_gives_the_same_run_in_another_process():
    command = [sys.executable, "-m", "tests.simulation", "--seed", "2", "--faults", "50"]
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment)
    assert f"checksum {simulate(2, 50).checksum:08x}" in printed.decode()
    assert "checksum 00000000" not in printed.decode()


@pytest.mark.parametrize("safeguard", WITHOUT)
def test_a_loss_is_found_and_its_seed_told_without_the(safeguard):
    with WITHOUT[safeguard]():
        seed, loss = next((seed, e) for seed, e in failures() if isinstance(e, LossError))
    assert f'make simulate ARGS="--seed {seed} ' in loss.__notes__[0]


def test_a_command_that_lands_twice_is_found_without_receipts():
    handle_once = receipts.handle_once

    def forgetful(step, seat, connection, command):
        if command.type == "add_bot":
            seat.receipts = []
        handle_once(step, seat, connection, command)

    with patch.object(receipts, "handle_once", forgetful):
        assert any("seats given out" in str(error) for _, error in failures())


def test_play_that_does_not_resume_is_found_if_leases_never_run_out():
    with patch("minedash_rooms.leasing.leases.LEASE_MS", 10**9):
        assert any("without a fault for" in str(error) for _, error in failures())


def test_a_lost_point_is_found_if_a_match_is_not_read_back_whole():
    load_match = room.load_match

    def forgetful(record):
        return load_match(record | {"sides": []})

    with patch.object(room, "load_match", forgetful):
        assert any("points is" in str(error) for _, error in failures())

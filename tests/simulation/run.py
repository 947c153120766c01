"""One seeded run: storms of faults, each followed by a calm in which play must resume."""

import logging
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from tests.simulation.checks import BrokenPromiseError
from tests.simulation.fakes.virtual_time import Process, Scheduler
from tests.simulation.faults import Faults
from tests.simulation.party import Party
from tests.simulation.servers import Servers

FAULTS_PER_RUN = 500
RESUME_WITHIN_S = 20
"""It allows for a lease, a countdown, a freeze, and opening the next room."""

_PARTIES = 3
_STORM_S = 8
_FAULTS_PER_SECOND = (6, 15, 30)
_WIND_DOWN_S = 300


@dataclass
class Outcome:
    faults: Counter = field(default_factory=Counter)
    totals: Counter = field(default_factory=Counter)
    checksum: int = 0
    """Of all that the players heard, and when."""
    longest_wait_s: float = 0
    """From the end of a storm's last fault until every player had a new move accepted."""


def simulate(seed, fault_count=FAULTS_PER_RUN):
    """Runs whole storms until so many faults have struck. Any exception names the seed."""
    run = _Run(seed)
    try:
        with _failing_on_logged_exceptions(run.scheduler):
            return run.play(fault_count)
    except Exception as error:
        error.add_note(
            f"At {run.scheduler.now:.3f} s of seed {seed}. To see it again: "
            f'make simulate ARGS="--seed {seed} --faults {fault_count}"'
        )
        raise
    finally:
        run.end()


class _Run:
    def __init__(self, seed):
        self.scheduler, self._rng, self._outcome = Scheduler(), Random(seed), Outcome()
        self._servers = Servers(self.scheduler, self._rng)
        self._parties = [Party(self._servers, self._outcome.totals) for _ in range(_PARTIES)]
        self._faults = Faults(self._servers, self._parties)
        self._clients = Process(self.scheduler)
        self._hosts = [self._clients.create_task(party.keep_hosting()) for party in self._parties]
        for party in self._parties:
            self._clients.create_task(party.keep_moving())

    def play(self, fault_count):
        while self._faults.struck.total() < fault_count:
            self._storm()
            self._calm()
        for party in self._parties:
            party.closing = True
        self._wait(lambda: all(host.done() for host in self._hosts), _WIND_DOWN_S, "races to end")
        outcome = self._outcome
        outcome.checksum = outcome.totals.pop("checksum")
        outcome.faults = self._faults.struck
        outcome.totals["changes of owner"] = self._servers.database.changes_of_owner
        outcome.totals["virtual seconds"] = round(self.scheduler.now)
        return outcome

    def end(self):
        self._clients.crash()
        for server in self._servers.running:
            server.process.crash()
        self.scheduler.run_for(0)

    def _storm(self):
        rate, ends_at = self._rng.choice(_FAULTS_PER_SECOND), self.scheduler.now + _STORM_S
        while self.scheduler.now < ends_at:
            self.scheduler.run_for(self._rng.expovariate(rate))
            self._faults.inflict_one()
        self._faults.stop()

    def _calm(self):
        since = max(self._faults.over_at, self.scheduler.now)
        waiting = self._parties

        def all_have_played():
            nonlocal waiting
            waiting = [party for party in waiting if not party.has_played_since(since)]
            return not waiting

        self.scheduler.run_for(since - self.scheduler.now)
        self._wait(all_have_played, RESUME_WITHIN_S, "play to resume")
        self._outcome.totals["storms"] += 1
        self._outcome.longest_wait_s = max(self._outcome.longest_wait_s, self.scheduler.now - since)

    def _wait(self, condition, timeout_s, what):
        deadline = self.scheduler.now + timeout_s
        while not condition():
            if self.scheduler.now > deadline:
                raise BrokenPromiseError(f"waited {timeout_s} s without a fault for {what}")
            self.scheduler.run_for(0.1)
        self.scheduler.run_for(0)


@contextmanager
def _failing_on_logged_exceptions(scheduler):
    """The services log an exception and carry on. No fault here is an excuse for one."""

    def fail(error):
        raise error

    class Handler(logging.Handler):
        def emit(self, record):
            if record.exc_info:
                scheduler.after(0, fail, record.exc_info[1])

    handler = Handler()
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)

"""What goes wrong. A fault is counted when it strikes, not when it is set."""

from collections import Counter

from tests.simulation.fakes.store import Fate
from tests.simulation.servers import GatewayServer, RoomsServer

_LONGEST_S = 4.0
"""Past a lease, a store's time-out, a frontend's silence and the outage that holds a race."""

_SUBJECTS = (
    *["minedash.rooms.requests."] * 4,
    *["minedash.edges.frames."] * 4,
    "minedash.edges.heartbeat",
    "minedash.rooms.released",
    "minedash.boardgen.",
    "reply.",
)
_CALLS = ("write", "write", "write", "claim", "other")


class Faults:
    def __init__(self, servers, parties):
        self._servers, self._parties, self._rng = servers, parties, servers.rng
        self.struck = Counter()
        self.over_at = 0.0
        """When all that has struck will have passed."""
        self._weights = {
            self.lose_a_message: 55,
            self.delay_a_message: 55,
            self.repeat_a_message: 55,
            self.fail_a_store_call_before_it_takes_effect: 6,
            self.fail_a_store_call_after_it_takes_effect: 6,
            self.delay_a_store_call: 4,
            self.delay_a_commit_past_its_lease: 3,
            self.take_the_store_down: 1,
            self.stall_a_replica: 4,
            self.crash_a_replica: 3,
            self.stop_a_replica: 3,
            self.stall_a_gateway: 2,
            self.crash_a_gateway: 2,
            self.disconnect_a_server: 2,
            self.partition_a_server: 2,
            self.drop_a_socket: 8,
        }

    def inflict_one(self):
        (fault,) = self._rng.choices(list(self._weights), list(self._weights.values()))
        fault(lambda: self.struck.update([fault.__name__]))

    def stop(self):
        self._servers.network.traps.clear()
        self._servers.database.traps.clear()

    def lose_a_message(self, count):
        self._trap_message(count, lambda: ())

    def delay_a_message(self, count):
        self._trap_message(count, lambda: (self._duration_s(),))

    def repeat_a_message(self, count):
        self._trap_message(count, lambda: (0, self._duration_s()))

    def fail_a_store_call_before_it_takes_effect(self, count):
        self._trap_call(count, lambda: Fate(takes_effect=False, fails=True))

    def fail_a_store_call_after_it_takes_effect(self, count):
        self._trap_call(count, lambda: Fate(fails=True))

    def delay_a_store_call(self, count):
        self._trap_call(count, lambda: Fate(self._duration_s()))

    def delay_a_commit_past_its_lease(self, count):
        """As it lands, the store fails, so that the rooms are read back from whatever it left."""

        def delay():
            delay_s = self._rng.uniform(_LONGEST_S - 1, _LONGEST_S)
            self._servers.scheduler.after(
                delay_s, self._fail_store_for, self._lasting(0.5, delay_s)
            )
            return Fate(delay_s)

        self._set_trap(self._servers.database.traps["write"], count, delay)

    def take_the_store_down(self, count):
        self._fail_store_for(self._duration_s())
        count()

    def stall_a_replica(self, count):
        for server in self._pick(RoomsServer, count):
            server.process.stall(self._duration_s())

    def crash_a_replica(self, count):
        for server in self._pick(RoomsServer, count):
            server.crash()
            self._start_later(RoomsServer)

    def stop_a_replica(self, count):
        for server in self._pick(RoomsServer, count):
            server.stopping.set()
            self._start_later(RoomsServer)

    def stall_a_gateway(self, count):
        for server in self._pick(GatewayServer, count):
            server.process.stall(self._duration_s())

    def crash_a_gateway(self, count):
        for server in self._pick(GatewayServer, count):
            server.crash()
            self._start_later(GatewayServer)

    def disconnect_a_server(self, count):
        for server in self._pick(object, count):
            server.bus.disconnected_until = server.process.now() + self._duration_s()

    def partition_a_server(self, count):
        for server in self._pick(object, count):
            server.bus.partitioned_until = server.process.now() + self._duration_s()

    def drop_a_socket(self, count):
        player = self._rng.choice(self._rng.choice(self._parties).players)
        if player.drop_socket(unnoticed_s=self._duration_s()):
            count()

    def _fail_store_for(self, duration_s):
        self._servers.database.down_until = self._servers.scheduler.now + duration_s

    def _pick(self, kind, count):
        """One such server, unless none is up."""
        if running := [each for each in self._servers.of(kind) if not each.stopping.is_set()]:
            count()
            yield self._rng.choice(running)

    def _start_later(self, kind):
        self._servers.scheduler.after(self._duration_s(), kind, self._servers)

    def _trap_message(self, count, outcome):
        self._set_trap(self._servers.network.traps[self._rng.choice(_SUBJECTS)], count, outcome)

    def _trap_call(self, count, outcome):
        self._set_trap(self._servers.database.traps[self._rng.choice(_CALLS)], count, outcome)

    def _set_trap(self, traps, count, outcome):
        def spring():
            count()
            return outcome()

        traps.append(spring)

    def _duration_s(self):
        return self._lasting(self._rng.uniform(0, self._rng.choice([0.3, _LONGEST_S])))

    def _lasting(self, duration_s, starts_in_s=0):
        self.over_at = max(self.over_at, self._servers.scheduler.now + starts_in_s + duration_s)
        return duration_s

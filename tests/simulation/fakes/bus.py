"""A bus that keeps its messages in order, as NATS does, until a fault says otherwise."""

import asyncio
from collections import defaultdict, deque
from contextlib import suppress
from itertools import count


class Network:
    def __init__(self, scheduler, rng):
        self._scheduler, self._rng = scheduler, rng
        self._subscriptions = defaultdict(list)
        self._reply_numbers = count()
        self.traps = defaultdict(deque)
        """By the start of a subject. Each is sprung by one message, and gives the extra delay of
        every copy that is to arrive: so none, if the message is lost."""

    def subscribe(self, subject, bus, receive, queue=""):
        self._subscriptions[subject].append((bus, receive, queue))

    def unsubscribe(self, subject):
        del self._subscriptions[subject]

    def reply_subject(self):
        return f"reply.{next(self._reply_numbers)}"

    def send(self, subject, *message):
        queues = defaultdict(list)
        for bus, receive, queue in self._subscriptions.get(subject, ()):
            if bus.is_reachable:
                queues[queue].append((bus, receive))
        chosen = queues.pop("", []) + [self._rng.choice(group) for group in queues.values()]
        for bus, receive in chosen:
            due = self._scheduler.now + self._rng.uniform(0.0002, 0.002)
            bus.last_due = max(bus.last_due, due)
            for delay_s in self._spring_trap(subject):
                self._scheduler.at(bus.last_due + delay_s, bus.process.receive, receive, *message)

    def _spring_trap(self, subject):
        for start, traps in self.traps.items():
            if traps and subject.startswith(start):
                return traps.popleft()()
        return (0,)


class SimulatedBus:
    """One process's `Bus`."""

    def __init__(self, network, process):
        self._network, self.process = network, process
        self.last_due = 0.0
        self.disconnected_until = self.partitioned_until = float("-inf")
        """On the process's clock. It knows of a disconnection, and not of a partition."""

    @property
    def is_connected(self):
        return self.process.now() >= self.disconnected_until

    @property
    def is_reachable(self):
        cut_until = max(self.disconnected_until, self.partitioned_until)
        return self.process.alive and self.process.now() >= cut_until

    async def publish(self, subject, payload):
        self._send(subject, payload)

    async def subscribe(self, subject, subscriber, queue=""):
        self._network.subscribe(subject, self, subscriber, queue)

    async def request(self, subject, payload, timeout_s):
        replies, reply_subject = asyncio.Queue(), self._network.reply_subject()
        self._network.subscribe(reply_subject, self, replies.put_nowait)
        self._send(subject, payload, reply_subject)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout_s):
                    return await replies.get()
            return None
        finally:
            self._network.unsubscribe(reply_subject)

    async def serve(self, subject, responder, *, hear_all=False):
        def receive(payload, reply_subject):
            responding = responder(payload, lambda reply: self.publish(reply_subject, reply))
            self.process.create_task(responding)

        self._network.subscribe(subject, self, receive, "" if hear_all else "workers")

    def _send(self, subject, *message):
        if self.is_reachable:
            self._network.send(subject, *message)

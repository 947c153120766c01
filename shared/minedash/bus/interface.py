"""What the services ask of a message bus. `runtime/nats_bus.py` is the real one."""

from collections.abc import Awaitable, Callable
from typing import Protocol

Subscriber = Callable[[bytes], None]
Reply = Callable[[bytes], Awaitable[None]]
Responder = Callable[[bytes, Reply], Awaitable[None]]


class Bus(Protocol):
    """Any message may be lost, late or repeated."""

    @property
    def is_connected(self) -> bool: ...

    async def publish(self, subject: str, payload: bytes) -> None:
        """Nothing is kept for later: whatever matters is sent again."""

    async def subscribe(self, subject: str, subscriber: Subscriber, queue: str = "") -> None:
        """Of those who name the same `queue`, only one gets each message."""

    async def request(self, subject: str, payload: bytes, timeout_s: float) -> bytes | None:
        """The reply, or None if none came."""

    async def serve(self, subject: str, responder: Responder, *, hear_all: bool = False) -> None:
        """Take a share of the subject's requests, or hear every one. The first reply counts."""

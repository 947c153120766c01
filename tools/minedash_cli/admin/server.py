"""A command's connection to a running server, over NATS."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from pydantic import SecretStr

from minedash.bus.calls import A, Call, Q
from minedash.protocol.errors import RefusalError
from minedash.runtime import nats_bus
from minedash.runtime.service import StartError, read_settings
from minedash.runtime.settings import ServiceSettings
from minedash_cli.launcher.nats_address import read_nats_address
from minedash_cli.launcher.serve import default_data_directory

T = TypeVar("T")

_CONNECT_S = 4
_PATIENCE_S = 8
"""Long enough for the rooms of a replica that has crashed to be taken over."""
_RETRY_S = 0.2


class Server:
    def __init__(self, bus: nats_bus.NatsBus) -> None:
        self._bus = bus

    async def ask(self, call: Call[Q, A], question: Q) -> A:
        """Asks again while nobody answers. Every operator's call can be repeated."""
        give_up_at = time.monotonic() + _PATIENCE_S
        while True:
            try:
                return await call.ask(self._bus, question)
            except RefusalError as refusal:
                if refusal.code not in ("unavailable", "busy") or time.monotonic() > give_up_at:
                    raise
            await asyncio.sleep(_RETRY_S)


def run_on_server(data_dir: Path | None, act: Callable[[Server], Awaitable[T]]) -> T:
    """Exits with one line if the server cannot be reached, or refuses."""
    try:
        return asyncio.run(_run(_find(data_dir), act))
    except StartError as error:
        raise SystemExit(str(error)) from None
    except RefusalError as refusal:
        raise SystemExit(_explain(refusal)) from None


def _find(data_dir: Path | None) -> ServiceSettings:
    if data_dir is None and os.environ.get("MINEDASH_NATS_URL"):
        return read_settings(ServiceSettings)
    named = data_dir or os.environ.get("MINEDASH_DATA_DIR")
    directory = Path(named).expanduser() if named else default_data_directory()
    try:
        address = read_nats_address(directory)
    except OSError as error:
        raise StartError(f"Cannot read {directory}: {error.strerror}.") from None
    if address is None:
        raise StartError(
            f"No `minedash serve` is running on {directory}. "
            "Give its --data-dir, or set MINEDASH_NATS_URL."
        )
    return ServiceSettings.model_construct(nats_url=SecretStr(address[0]), nats_ca_file=address[1])


async def _run(settings: ServiceSettings, act: Callable[[Server], Awaitable[T]]) -> T:
    # Its faults are told in one line, below.
    logging.getLogger(nats_bus.__name__).disabled = True
    client = nats_bus.NatsClient()
    try:
        await asyncio.wait_for(nats_bus.connect(client, "admin", settings), _CONNECT_S)
    except TimeoutError:
        why = client.last_error or "no answer"
        raise StartError(f"Cannot reach NATS ({why}). Is the server running?") from None
    try:
        return await act(Server(nats_bus.NatsBus(client)))
    finally:
        await nats_bus.disconnect(client)


def _explain(refusal: RefusalError) -> str:
    match refusal.code:
        case "unavailable":
            return "The rooms service does not answer. It may be down, or lack Redis: see its log."
        case "internal":
            return "The rooms service could not do that: see its log."
        case "room_unreadable":
            return "The server cannot read that room. `minedash admin close` deletes it."
    return refusal.message

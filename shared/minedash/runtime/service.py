"""The life of a service process, from its settings to its exit."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

import uvloop
from nats.aio.client import Client
from pydantic import ValidationError

from minedash import __version__
from minedash.runtime import nats_bus
from minedash.runtime.logs import configure_logs
from minedash.runtime.metrics import READY, LoopLag
from minedash.runtime.ops import start_ops_server
from minedash.runtime.settings import ServiceSettings
from minedash.runtime.variables import unknown_variable_warnings

log = logging.getLogger(__name__)

S = TypeVar("S", bound=ServiceSettings)


class StartError(Exception):
    """A reason not to start that an operator can mend, told in one line."""


@dataclass
class Service:
    bus: nats_bus.NatsBus
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    checks: dict[str, Callable[[], bool]] = field(init=False)
    """The service is ready while all of these hold."""
    lag: LoopLag = field(default_factory=LoopLag)

    def __post_init__(self) -> None:
        self.checks = {"nats": lambda: self.bus.is_connected, "start-up": lambda: False}
        READY.labels("nats").set_function(self.checks["nats"])

    def ready_when(self, need: str, is_met: Callable[[], bool]) -> None:
        """Until a service has said what it needs besides NATS, it is not ready."""
        self.checks.pop("start-up", None)
        self.checks[need] = is_met
        READY.labels(need).set_function(is_met)


def run_service(
    name: str, settings_class: type[S], serve: Callable[[Service, S], Coroutine[Any, Any, None]]
) -> None:
    """Call `serve` once NATS answers. It returns after `stopping` is set and it has tidied up."""
    try:
        settings = read_settings(settings_class)
        configure_logs(name, settings.log_level)
        # Collections would otherwise walk every imported object, in the middle of races.
        gc.freeze()
        gc.set_threshold(10_000, 10, 10)
        uvloop.run(_run(name, settings, serve))
    except StartError as error:
        sys.exit(f"minedash {name}: {error}")


def read_settings(settings_class: type[S]) -> S:
    try:
        return settings_class()
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        raise StartError(f"MINEDASH_{str(first['loc'][0]).upper()}: {reason}") from None


async def _run(
    name: str, settings: S, serve: Callable[[Service, S], Coroutine[Any, Any, None]]
) -> None:
    client = nats_bus.NatsClient()
    service = Service(nats_bus.NatsBus(client))
    for signum in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(signum, service.stopping.set)
    try:
        ops = await start_ops_server(settings.ops_host, settings.ops_port, service.checks)
    except OSError as error:
        raise StartError(f"cannot listen on ops port {settings.ops_port}: {error}") from None
    log.info(
        "starting", extra={"version": __version__, "ops_port": ops.sockets[0].getsockname()[1]}
    )
    for warning in unknown_variable_warnings(os.environ):
        log.warning(warning)

    lag_watch = asyncio.create_task(service.lag.watch())
    connecting = asyncio.create_task(nats_bus.connect(client, name, settings))
    stop = asyncio.create_task(service.stopping.wait())
    await asyncio.wait([connecting, stop], return_when=asyncio.FIRST_COMPLETED)
    if not service.stopping.is_set():
        connecting.result()
        serving = asyncio.create_task(serve(service, settings))
        await _until_done_or_cut_off(serving, client)
        await nats_bus.disconnect(client)
    lag_watch.cancel()
    ops.close()
    log.info("stopped")


async def _until_done_or_cut_off(serving: asyncio.Task[None], client: Client) -> None:
    """nats-py closes for good on a protocol error; exiting lets a supervisor start afresh."""
    while not serving.done():
        if client.is_closed:
            raise StartError(f"NATS closed the connection: {client.last_error}")
        await asyncio.wait([serving], timeout=1)
    serving.result()

"""Wires the gateway together, and runs it under uvicorn."""

import asyncio
import resource
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import SystemRandom
from typing import cast

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError

from minedash.bus.link import Link
from minedash.protocol.errors import RefusalError
from minedash.runtime.clock import SystemClock
from minedash.runtime.service import Service, StartError, run_service
from minedash_gateway import routes
from minedash_gateway.assets import Assets
from minedash_gateway.limits import Limits
from minedash_gateway.pages.previews import Previews
from minedash_gateway.pages.routes import add_static_route, page_routes
from minedash_gateway.session import Gateway
from minedash_gateway.settings import Settings
from minedash_gateway.sockets import Sockets
from minedash_gateway.table_routes import table_routes
from minedash_gateway.traffic.http import HttpConnections

_SECURITY_HEADERS = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'self'; form-action 'self'; "
        "frame-ancestors 'none'; object-src 'none'",
    ),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
]


def main() -> None:
    run_service("gateway", Settings, serve)


async def serve(service: Service, settings: Settings) -> None:
    _raise_file_limit()
    listener = _listen(settings)
    assets, link = Assets(), Link(service.bus, SystemClock(), SystemRandom())
    gateway = Gateway(settings, link, Limits(settings, service.lag), assets.build)
    sockets = Sockets(gateway)
    service.ready_when("rooms", link.is_ready)

    app = bare_app()
    add_static_route(app, assets)
    app.include_router(routes.probe_routes(service))
    app.include_router(routes.api_routes(service, gateway))
    app.include_router(table_routes(service.bus, gateway.limits))
    app.include_router(page_routes(assets, Previews(assets, gateway, service.bus)))
    app.add_exception_handler(RefusalError, routes.handle_refusal)
    app.add_exception_handler(RequestValidationError, routes.handle_refusal)

    server = _Server(_uvicorn_config(app, HttpConnections(settings, gateway.limits), sockets))
    async with asyncio.TaskGroup() as group:
        deadlines = group.create_task(sockets.keep_deadlines())
        announcing = group.create_task(gateway.announcer.follow(service.bus, sockets.tell_everyone))
        group.create_task(server.serve([listener]))
        await link.run(service.stopping)
        sockets.close_all()
        server.should_exit = True
        deadlines.cancel()
        announcing.cancel()


def bare_app() -> FastAPI:
    return FastAPI(
        openapi_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )


def _uvicorn_config(app: FastAPI, http: HttpConnections, sockets: Sockets) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        headers=_SECURITY_HEADERS,
        # The limits read forwarded addresses themselves, for sockets and requests alike.
        proxy_headers=False,
        http=cast(type[asyncio.Protocol], http.protocol),
        ws=cast(type[asyncio.Protocol], sockets.protocol),
        timeout_graceful_shutdown=2,
    )


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The service's own handlers stay in charge."""
        yield


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server(
            (settings.host, settings.port), family=family, dualstack_ipv6=settings.host == "::"
        )
    except OSError as error:
        raise StartError(f"cannot listen on {settings.host}:{settings.port}: {error}") from None


def _raise_file_limit() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses a very high soft one.
    for wanted in (hard, 65_536, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return

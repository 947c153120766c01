"""The HTTP routes for the day's board and the tables of results."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response

from minedash.bus import calls
from minedash.bus.interface import Bus
from minedash.protocol.names import parse_name
from minedash.protocol.terms import KEY_HEADER, SECRET_PATTERN, Animal
from minedash_gateway.limits import Address, Limits, address_digest
from minedash_gateway.routes import ShareId, json_response
from minedash_gateway.traffic.metering import (
    REVIEW_COST,
    SHARE_COST,
    SUMMARY_COST,
    admit_reader,
    lookup_counter,
    wait_turn,
)

_Key = Annotated[str | None, Header(alias=KEY_HEADER, pattern=SECRET_PATTERN)]


def table_routes(bus: Bus, limits: Limits) -> APIRouter:
    router = APIRouter(prefix="/api")
    counted = Depends(lookup_counter(limits))

    reader = partial(admit_reader, limits)

    @router.get("/daily")
    async def today(request: Request, key: _Key = None) -> Response:
        query = calls.DailyQuery(None, key, await reader(request, SUMMARY_COST))
        return json_response(await calls.READ_DAILY.ask(bus, query))

    @router.get("/daily/{day}")
    async def days_table(request: Request, day: str, key: _Key = None) -> Response:
        query = calls.DailyQuery(day, key, await reader(request, SHARE_COST))
        return json_response(await calls.READ_DAILY.ask(bus, query))

    @router.get("/shares/{share}/table")
    async def challenge_table(request: Request, share: ShareId, key: _Key = None) -> Response:
        query = calls.ChallengeTableQuery(share, key, await reader(request, SHARE_COST))
        return json_response(await calls.READ_CHALLENGE_TABLE.ask(bus, query))

    @router.get("/daily/{day}/runs/{run}")
    async def replay(
        address: Annotated[Address, counted], day: str, run: str, key: _Key = None
    ) -> Response:
        await wait_turn(limits, address, REVIEW_COST)
        async with limits.review_turn(address):
            query = calls.RunQuery(day, run, key, address_digest(address))
            return json_response(await calls.REPLAY_RUN.ask(bus, query))

    @router.put("/daily/{day}/name")
    async def show_name(
        address: Annotated[Address, counted],
        day: str,
        name: str,
        animal: Animal | None = None,
        key: _Key = None,
    ) -> Response:
        query = calls.NameQuery(day, key, parse_name(name), animal, address_digest(address))
        return json_response(await calls.NAME_RUN.ask(bus, query))

    @router.delete("/daily/{day}/name")
    async def hide_name(
        address: Annotated[Address, counted], day: str, key: _Key = None
    ) -> Response:
        query = calls.NameQuery(day, key, None, None, address_digest(address))
        return json_response(await calls.NAME_RUN.ask(bus, query))

    return router

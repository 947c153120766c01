"""Charges a route's work to the address that asked for it."""

import asyncio
from collections.abc import Awaitable, Callable

from fastapi import Request

from minedash_gateway.limits import Address, Limits, address_digest

# What work costs beyond the request itself, in requests for a static file.
QR_COST_PER_CHARACTER = 1
SUMMARY_COST = 5
PUZZLE_COST = 10
SHARE_COST = 20
PREVIEW_COST = 20
"""A page with a preview is compressed for each request."""
REVIEW_COST = 100


def lookup_counter(limits: Limits) -> Callable[[Request], Awaitable[Address]]:
    async def count_lookup(request: Request) -> Address:
        address = address_of(request, limits)
        limits.look_up(address)
        return address

    return count_lookup


async def admit_reader(limits: Limits, request: Request, cost: int) -> str:
    """For what pages read often. As lookups, a school's would leave none for its QR codes."""
    limits.refuse_if_overloaded()
    await wait_turn(limits, address := address_of(request, limits), cost)
    return address_digest(address)


def address_of(request: Request, limits: Limits) -> Address:
    peer = request.client.host if request.client else ""
    return limits.address_of(peer, request.headers.getlist("x-forwarded-for"))


async def wait_turn(limits: Limits, address: Address, cost: float) -> None:
    await asyncio.sleep(limits.requests.reserve(address, cost))

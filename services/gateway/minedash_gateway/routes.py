"""What the gateway answers over HTTP to programs: the probes and the API."""

import io
import math
import re
from collections import OrderedDict
from typing import Annotated

import orjson
import segno
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse

from minedash import __version__
from minedash.bus import calls
from minedash.protocol.codes import CODE_ALPHABET, CODE_LENGTH
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.json_schema import protocol_schema
from minedash.protocol.review import Lesson
from minedash.protocol.server import ServerInfo, error_view
from minedash.protocol.terms import PROTOCOL_VERSION
from minedash.runtime.metrics import REFUSALS
from minedash.runtime.ops import readiness
from minedash.runtime.service import Service
from minedash_gateway.assets import Asset
from minedash_gateway.limits import Address, address_digest
from minedash_gateway.session import Gateway
from minedash_gateway.traffic.metering import (
    PUZZLE_COST,
    QR_COST_PER_CHARACTER,
    REVIEW_COST,
    SHARE_COST,
    admit_reader,
    lookup_counter,
    wait_turn,
)

_INVITE = re.compile(rf"https?://[!-~]{{1,200}}/r/[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
SHARE_ID = re.compile(r"[0-9a-f]{32}")
_STATUSES: dict[ErrorCode, int] = {
    "malformed": 400,
    "bad_name": 400,
    "out_of_turn": 403,
    "replay_withheld": 403,
    "out_of_range": 404,
    "share_not_found": 404,
    "entry_timeout": 408,
    "rate_limited": 429,
    "too_many_connections": 429,
    "too_large": 431,
    "internal": 500,
}
_QR_CODES_KEPT = 1024


def probe_routes(service: Service) -> APIRouter:
    router = APIRouter()

    @router.api_route("/healthz", methods=["GET", "HEAD"])
    async def alive() -> Response:
        return PlainTextResponse("alive\n")

    @router.api_route("/readyz", methods=["GET", "HEAD"])
    async def ready() -> Response:
        status, body = readiness(service.checks)
        return PlainTextResponse(body, status)

    return router


def api_routes(service: Service, gateway: Gateway) -> APIRouter:
    router = APIRouter(prefix="/api")

    limits = gateway.limits
    qr_codes: OrderedDict[str, Asset] = OrderedDict()
    schema = Asset("application/schema+json", orjson.dumps(protocol_schema()))

    counted = Depends(lookup_counter(limits))

    @router.get("/info")
    async def info() -> Response:
        return json_response(
            ServerInfo(
                version=__version__,
                protocol=PROTOCOL_VERSION,
                build=gateway.build,
                public_url=gateway.settings.public_url,
                lan_url=gateway.settings.lan_url,
            )
        )

    @router.get("/protocol.schema.json")
    async def json_schema(request: Request) -> Response:
        return await schema.respond(request)

    @router.get("/qr.svg")
    async def qr_code(request: Request, url: str, address: Annotated[Address, counted]) -> Response:
        if not _INVITE.fullmatch(url):
            raise RefusalError.of("not_an_invite")
        if url not in qr_codes:
            await wait_turn(limits, address, QR_COST_PER_CHARACTER * len(url))
        code = qr_codes[url] = qr_codes.get(url) or _qr_code(url)
        qr_codes.move_to_end(url)
        if len(qr_codes) > _QR_CODES_KEPT:
            qr_codes.popitem(last=False)
        return await code.respond(request)

    @router.get("/shares/{share}")
    async def shared_race(address: Annotated[Address, counted], share: ShareId) -> Response:
        await wait_turn(limits, address, SHARE_COST)
        query = calls.ShareQuery(share, address_digest(address))
        return json_response(await calls.READ_SHARE.ask(service.bus, query))

    @router.get("/shares/{share}/reviews/{seat}")
    async def shared_review(
        address: Annotated[Address, counted], share: ShareId, seat: int
    ) -> Response:
        await wait_turn(limits, address, REVIEW_COST)
        async with limits.review_turn(address):
            query = calls.SharedReviewQuery(share, seat, address_digest(address))
            return json_response(await calls.REVIEW_SHARE.ask(service.bus, query))

    @router.get("/puzzles/{lesson}")
    async def puzzle(request: Request, lesson: Lesson) -> Response:
        await admit_reader(limits, request, PUZZLE_COST)
        return json_response(await calls.FIND_PUZZLE.ask(service.bus, calls.PuzzleQuery(lesson)))

    return router


async def handle_refusal(_: Request, error: Exception) -> Response:
    return refusal_response(error if isinstance(error, RefusalError) else RefusalError("malformed"))


def refusal_response(refusal: RefusalError) -> Response:
    REFUSALS.labels(refusal.code).inc()
    response = json_response(error_view(refusal), _STATUSES.get(refusal.code, 503))
    if refusal.retry_after_ms:
        response.headers["retry-after"] = str(math.ceil(refusal.retry_after_ms / 1000))
    return response


async def _share_id(share: str) -> str:
    if not SHARE_ID.fullmatch(share):
        raise RefusalError("share_not_found")
    return share


ShareId = Annotated[str, Depends(_share_id)]


def json_response(body: object, status: int = 200) -> Response:
    return Response(orjson.dumps(body), status, {"cache-control": "no-store"}, "application/json")


def _qr_code(url: str) -> Asset:
    svg = io.BytesIO()
    # Choosing the best mask is most of the work, and any mask scans.
    code = segno.make(url, error="m", micro=False, mask=2)
    code.save(svg, kind="svg", border=2, light="#fff", omitsize=True, xmldecl=False)
    return Asset("image/svg+xml", svg.getvalue())

"""What the gateway answers over HTTP to programs: the probes and the API."""

import io
import re
from functools import lru_cache
from typing import Annotated

import orjson
import segno
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse

from minedash import __version__
from minedash.bus import calls
from minedash.protocol.codes import CODE_ALPHABET, CODE_LENGTH
from minedash.protocol.errors import ErrorCode, RefusalError
from minedash.protocol.server import ServerInfo, error_view
from minedash.protocol.terms import PROTOCOL_VERSION
from minedash.runtime.metrics import REFUSALS
from minedash.runtime.ops import readiness
from minedash.runtime.service import Service
from minedash_gateway.assets import Asset
from minedash_gateway.session import Gateway

_INVITE = re.compile(rf"https?://[!-~]{{1,200}}/r/[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
_SHARE = re.compile(r"[0-9a-f]{32}")
_STATUSES: dict[ErrorCode, int] = {
    "malformed": 400,
    "out_of_range": 404,
    "share_not_found": 404,
    "rate_limited": 429,
    "internal": 500,
}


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

    async def count_lookup(request: Request) -> None:
        peer = request.client.host if request.client else ""
        forwarded_for = request.headers.getlist("x-forwarded-for")
        gateway.limits.lookups.take(gateway.limits.address_of(peer, forwarded_for))

    counted = [Depends(count_lookup)]

    @router.get("/info")
    async def info() -> Response:
        return _json(
            ServerInfo(
                version=__version__,
                protocol=PROTOCOL_VERSION,
                build=gateway.build,
                public_url=gateway.settings.public_url,
                lan_url=gateway.settings.lan_url,
            )
        )

    @router.get("/qr.svg", dependencies=counted)
    async def qr_code(request: Request, url: str) -> Response:
        if not _INVITE.fullmatch(url):
            raise RefusalError.of("not_an_invite")
        return _qr_code(url).respond(request)

    @router.get("/shares/{share}", dependencies=counted)
    async def shared_race(share: _ShareId) -> Response:
        return _json(await calls.READ_SHARE.ask(service.bus, calls.ShareQuery(share)))

    @router.get("/shares/{share}/reviews/{seat}", dependencies=counted)
    async def shared_review(share: _ShareId, seat: int) -> Response:
        return _json(
            await calls.REVIEW_SHARE.ask(service.bus, calls.SharedReviewQuery(share, seat))
        )

    return router


async def refusal_response(_: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, RefusalError) else RefusalError("malformed")
    REFUSALS.labels(refusal.code).inc()
    return _json(error_view(refusal), _STATUSES.get(refusal.code, 503))


async def _share_id(share: str) -> str:
    if not _SHARE.fullmatch(share):
        raise RefusalError("share_not_found")
    return share


_ShareId = Annotated[str, Depends(_share_id)]


def _json(body: object, status: int = 200) -> Response:
    return Response(orjson.dumps(body), status, {"cache-control": "no-store"}, "application/json")


@lru_cache(maxsize=1024)
def _qr_code(url: str) -> Asset:
    svg = io.BytesIO()
    # Choosing the best mask is most of the work, and any mask scans.
    code = segno.make(url, error="m", micro=False, mask=2)
    code.save(svg, kind="svg", border=2, light="#fff", omitsize=True, xmldecl=False)
    return Asset("image/svg+xml", svg.getvalue())

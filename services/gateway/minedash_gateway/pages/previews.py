"""The title and the picture that a chat app shows for an invite or a challenge (Open Graph)."""

import asyncio
import html
import re
from contextlib import suppress

from fastapi import Request

from minedash.bus import calls
from minedash.bus.interface import Bus
from minedash.protocol.codes import parse_code
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import SharedRace
from minedash_gateway.assets import Assets
from minedash_gateway.limits import address_digest
from minedash_gateway.routes import SHARE_ID
from minedash_gateway.session import Gateway
from minedash_gateway.traffic.metering import PREVIEW_COST, SHARE_COST, address_of, wait_turn

_LONGEST_LOOKUP_S = 0.5
"""The page waits for it, and can do without."""


class Previews:
    def __init__(self, assets: Assets, gateway: Gateway, bus: Bus) -> None:
        self._assets, self._bus = assets, bus
        self._limits, self._public_url = gateway.limits, gateway.settings.public_url

    async def of_invite(self, request: Request) -> str:
        """It never asks about the room, so it cannot take a seat or tell which codes are in use."""
        try:
            code = parse_code(request.path_params["code"])
        except RefusalError:
            return ""
        await wait_turn(self._limits, address_of(request, self._limits), PREVIEW_COST)
        return self._tags(
            request, self._text(request, "pages.invite.title", code=code), "pages.home.description"
        )

    async def of_challenge(self, request: Request) -> str:
        share, title = request.path_params["share"], self._text(request, "pages.challenge.title")
        if not SHARE_ID.fullmatch(share):
            return ""
        address = address_of(request, self._limits)
        await wait_turn(self._limits, address, PREVIEW_COST + SHARE_COST)
        query = calls.ShareQuery(share, address_digest(address))
        with suppress(RefusalError, TimeoutError):
            async with asyncio.timeout(_LONGEST_LOOKUP_S):
                title = self._dare(request, await calls.READ_SHARE.ask(self._bus, query))
        return self._tags(request, title, "pages.challenge.description")

    def _dare(self, request: Request, race: SharedRace) -> str:
        best = race["standings"][0]
        # Isolated, so that a name written right to left does not turn the sentence round.
        name = f"\u2068{best['name']}\u2069"
        if best["time_ms"] is None or best["team"]:
            return self._text(request, "pages.challenge.beat_name", name=name)
        minutes, hundredths = divmod(best["time_ms"] // 10, 6000)
        time = f"{minutes}:{hundredths / 100:05.2f}"
        return self._text(request, "pages.challenge.beat_time", name=name, time=time)

    def _text(self, request: Request, key: str, **params: str) -> str:
        languages = self._assets.languages
        text = languages[languages.of(request)].text(key)
        return re.sub(r"\{\{(\w+)\}\}", lambda found: params.get(found[1], found[0]), text)

    def _tags(self, request: Request, title: str, description_key: str) -> str:
        scheme = "https" if request.headers.get("x-forwarded-proto") == "https" else "http"
        base = self._public_url or f"{scheme}://{request.headers.get('host', '')}/"
        properties = {
            "og:type": "website",
            "og:site_name": self._text(request, "common.app_name"),
            "og:title": title,
            "og:description": self._text(request, description_key),
            "og:image": f"{base}static/{self._assets.build}/icons/preview.png",
            "og:image:width": "1200",
            "og:image:height": "630",
            "twitter:card": "summary_large_image",
        }
        return "".join(
            f'<meta property="{name}" content="{html.escape(value)}">\n'
            for name, value in properties.items()
        )

"""The web client's addresses, and what becomes of those that are only nearly right."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from minedash.protocol.codes import parse_code
from minedash.protocol.errors import RefusalError
from minedash_gateway.assets import Assets
from minedash_gateway.pages.previews import Previews

_PAGES = {
    "/": "index.html",
    "/r/": "index.html",
    "/r/{code}": "index.html",
    "/watch": "watch.html",
    "/watch/{code}": "watch.html",
    "/classic": "classic.html",
    "/daily": "daily.html",
    "/stats": "stats.html",
    "/learn": "learn.html",
    "/c/{share}": "challenge.html",
    "/manifest.webmanifest": "manifest.webmanifest",
}
_SPELLINGS = {
    **dict.fromkeys(("r", "room", "join"), "r"),
    **dict.fromkeys(("watch", "tv"), "watch"),
    **dict.fromkeys(("c", "challenge"), "c"),
}
_FOR_PROGRAMS = ("api/", "static/")
_DEEPEST = 16
"""Each depth is a page of its own in memory, in each language."""


def add_static_route(app: FastAPI, assets: Assets) -> None:
    """Call this first. A visit loads a hundred files, and behind the routers each costs thrice."""

    async def static(request: Request) -> Response:
        if asset := assets.static(request.path_params["build"], request.path_params["name"]):
            return await asset.respond(request)
        raise HTTPException(404)

    app.add_route("/static/{build}/{name:path}", static)


def page_routes(assets: Assets, previews: Previews) -> APIRouter:
    """Include these last: they answer every address."""
    router = APIRouter()

    def serve_page(path: str, name: str) -> Callable[[Request], Awaitable[Response]]:
        preview = {"/r/{code}": previews.of_invite, "/c/{share}": previews.of_challenge}.get(path)

        async def serve(request: Request) -> Response:
            tags = await preview(request) if preview else ""
            page = assets.page(name, path.count("/") - 1, assets.languages.of(request))
            return await page.with_tags(tags).respond(request)

        return serve

    async def any_other(request: Request) -> Response:
        path, depth = request.path_params["path"], request.scope["raw_path"].count(b"/") - 1
        if path.startswith(_FOR_PROGRAMS) or depth > _DEEPEST:
            raise HTTPException(404)
        meant = address_meant(path)
        if meant is None:
            page = assets.page("not-found.html", depth, assets.languages.of(request))
            return await page.respond(request, 404)
        # Relative, because behind a proxy the gateway does not know its own address.
        return RedirectResponse(("../" * depth or "./") + meant)

    for path, name in _PAGES.items():
        router.add_route(path, serve_page(path, name))
    router.add_route("/{path:path}", any_other)
    return router


def address_meant(path: str) -> str | None:
    """Sees through case, stray slashes and punctuation, `.html`, and a code with nothing before."""
    parts = (re.sub(r"\.html?|[\W_]", "", part) for part in path.lower().split("/"))
    match [part for part in parts if part]:
        case [] | ["index"]:
            return ""
        case ["classic" | "daily" | "stats" | "learn" as page, *_]:
            return page
        case [page, detail, *_] if page in _SPELLINGS:
            return f"{_SPELLINGS[page]}/{detail if _SPELLINGS[page] == 'c' else detail.upper()}"
        case [page] if page in _SPELLINGS:
            return {"r": "r/", "watch": "watch"}.get(_SPELLINGS[page])
        case [code]:
            with suppress(RefusalError):
                return f"r/{parse_code(code)}"
    return None

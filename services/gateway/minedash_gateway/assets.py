"""The web client's files, read and compressed once.

Everything but the pages is served under a path that holds a hash of the whole client, so a page
can never load a mix of two versions, even from gateways that are half-way through an upgrade, and
a browser can keep those files for good.
"""

import asyncio
import gzip
import hashlib
import html
import json
import posixpath
import re
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import brotli
import rcssmin
import rjsmin
from fastapi import Request, Response

from minedash_gateway.i18n.catalogue import keys_named_in
from minedash_gateway.i18n.languages import ENGLISH, Languages

WEB_DIR = Path(__file__).parent / "web"

_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_IMMUTABLE = "public, max-age=31536000, immutable"
_PAGES_VARY = "accept-encoding, accept-language, cookie"
_TEMPLATES = (".html", ".webmanifest")
_TEXT = re.compile(r"\{\{t ([\w.]+)\}\}")
_ENTRY_SCRIPT = re.compile(r'<script type="module" src="\{\{static\}\}/([^"]+)"')
_IMPORT = re.compile(r'\b(?:import|from)"(\.[^"]+\.js)";')
_ANY_IMPORT = re.compile(_IMPORT.pattern + r'|\bimport\("(\.[^"]+)"\)')
_STYLE_SHEET = re.compile(r'\s*<link rel="stylesheet" href="\{\{static\}\}/([^"]+)">')
_MINIFIERS = {".css": rcssmin.cssmin, ".js": rjsmin.jsmin}
_COMPRESSOR = ThreadPoolExecutor(1, "brotli")
"""A large file takes a tenth of a second, which the sockets must not wait for."""


def _as_served(path: Path) -> bytes:
    """Comments and spaces would be a third of a first visit."""
    served: bytes = _MINIFIERS.get(path.suffix, bytes)(path.read_bytes())
    return served


@dataclass(frozen=True)
class Asset:
    media_type: str
    body: bytes
    cache_control: str = "no-cache"
    is_shared: bool = False
    """A text that many will ask for, and so is worth the slowest compression."""
    vary: str = "accept-encoding"

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self.body, 9 if self.is_shared else 5, mtime=0)

    @cached_property
    def _brotli(self) -> Future[bytes]:
        """An eighth smaller. Browsers ask for it only over HTTPS, or from their own machine."""
        return _COMPRESSOR.submit(brotli.compress, self.body)

    @cached_property
    def _etag(self) -> str:
        return f'W/"{hashlib.sha256(self.body).hexdigest()[:16]}"'

    def with_tags(self, tags: str) -> "Asset":
        """At the top of a page's head, since some chat apps read only its first part."""
        if not tags:
            return self
        body = self.body.replace(b"<base ", tags.encode() + b"<base ", 1)
        return replace(self, body=body, is_shared=False)

    async def respond(self, request: Request, status: int = 200) -> Response:
        headers = {"cache-control": self.cache_control, "etag": self._etag, "vary": self.vary}
        if status == 200 and self._etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        body, accepted = self.body, request.headers.get("accept-encoding", "")
        if self.is_shared and "br" in accepted:
            if not self._brotli.done():
                await asyncio.shield(asyncio.wrap_future(self._brotli))
            body, headers["content-encoding"] = self._brotli.result(), "br"
        elif "gzip" in accepted and len(self._gzipped) < len(body):
            body, headers["content-encoding"] = self._gzipped, "gzip"
        return Response(body, status, headers, self.media_type)


class Assets:
    def __init__(self) -> None:
        self._files = {
            path.relative_to(WEB_DIR).as_posix(): Asset(
                _MEDIA_TYPES[path.suffix], _as_served(path), _IMMUTABLE, path.suffix != ".png"
            )
            for path in sorted(WEB_DIR.rglob("*"))
            if path.suffix in _MEDIA_TYPES
        }
        whole = b"".join(name.encode() + asset.body for name, asset in self._files.items())
        self.build = hashlib.sha256(whole).hexdigest()[:12]
        catalogues = [name for name in self._files if name.startswith("locales/")]
        self.languages = Languages({Path(n).stem: self._files[n].body for n in catalogues})
        self._templates: dict[str, tuple[str, tuple[str, ...]]] = {}
        self._pages: dict[tuple[str, int, str], Asset] = {}
        head = self._files.pop("head.html").body.decode()
        for name in [name for name in self._files if name.endswith(".html")]:
            self._join_style_sheets(name, self._files[name].body.decode().replace("{{head}}", head))

    def _join_style_sheets(self, name: str, page: str) -> None:
        """As one file they weigh half as much. A link that has a `media` is left as it is."""
        joined = name.replace(".html", ".css")
        sheets = b"".join(self._files[sheet].body for sheet in _STYLE_SHEET.findall(page))
        self._files[joined] = Asset(_MEDIA_TYPES[".css"], sheets, _IMMUTABLE, is_shared=True)
        link = f'<link rel="stylesheet" href="{{{{static}}}}/{joined}">\n{{{{preload}}}}'
        page = _STYLE_SHEET.sub("", page).replace("{{preload}}", link)
        self._files[name] = Asset(_MEDIA_TYPES[".html"], page.encode())

    def static(self, build: str, name: str) -> Asset | None:
        return (
            self._files.get(name) if build == self.build and not name.endswith(_TEMPLATES) else None
        )

    def page(self, name: str, depth: int, language: str = ENGLISH) -> Asset:
        """`depth` counts the folders between the page's address and the app's base."""
        if (name, depth, language) not in self._pages:
            text = self._in_language(name, language).replace("{{base}}", "../" * depth or "./", 1)
            self._pages[name, depth, language] = Asset(
                self._files[name].media_type, text.encode(), is_shared=True, vary=_PAGES_VARY
            )
        return self._pages[name, depth, language]

    def _in_language(self, name: str, language: str) -> str:
        """Its scripts' texts travel in the page, so that none can run before they arrive."""
        template, keys = self._template(name)
        catalogue = self.languages[language]

        def escape(text: str) -> str:
            return html.escape(text) if name.endswith(".html") else json.dumps(text)[1:-1]

        page = _TEXT.sub(lambda placeholder: escape(catalogue.text(placeholder[1])), template)
        page = page.replace("{{locale}}", escape(catalogue.locale))
        page = page.replace("{{direction}}", escape(catalogue.direction))
        return page.replace("{{catalogue}}", self.languages.for_page(language, keys))

    def _template(self, name: str) -> tuple[str, tuple[str, ...]]:
        """What a page has in every language, and the keys of its scripts' texts."""
        if name not in self._templates:
            text = self._files[name].body.decode()
            entries = _ENTRY_SCRIPT.findall(text)
            # Preloaded, they arrive in one round trip.
            at_once = self._modules(entries, _IMPORT)
            links = (f'<link rel="modulepreload" href="{{{{static}}}}/{m}">' for m in at_once)
            for placeholder, value in (
                ("preload", "\n".join(links)),
                ("static", f"static/{self.build}"),
                ("build", self.build),
            ):
                text = text.replace("{{" + placeholder + "}}", value)
            scripts = b"".join(self._files[m].body for m in self._modules(entries, _ANY_IMPORT))
            self._templates[name] = text, keys_named_in(scripts.decode())
        return self._templates[name]

    def _modules(self, entries: list[str], imports: re.Pattern[str]) -> list[str]:
        """All that `entries` import, directly or not."""
        found = list(entries)
        for module in found:
            for match in imports.finditer(self._files[module].body.decode()):
                relative = match[1] or match[2]
                imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
                if imported not in found:
                    found.append(imported)
        return found

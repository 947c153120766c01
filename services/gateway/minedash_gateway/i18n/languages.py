"""The languages that the client has catalogues for, and which of them a request is to get."""

import json
import re
from collections.abc import Mapping

from fastapi import Request

from minedash_gateway.i18n.catalogue import Catalogue

ENGLISH = "en"
LANGUAGE_COOKIE = "minedash_language"
"""Set by the page, once a player has chosen."""

_ACCEPTED = re.compile(r"([a-z][\w-]*)\s*(?:;\s*q=([01](?:\.\d*)?))?")
_LONGEST_HEADER = 512


class Languages:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        """Takes each catalogue's file by its language tag."""
        english = Catalogue(ENGLISH, sources[ENGLISH])
        self._catalogues = {
            code: english if code == ENGLISH else Catalogue(code, source, english)
            for code, source in sorted(sources.items())
        }
        # A tag finds its own file, else its language's, else that of any region of its language.
        self._codes = {code.split("-")[0].lower(): code for code in reversed(self._catalogues)}
        self._codes |= {code.lower(): code for code in self._catalogues}

    def __getitem__(self, code: str) -> Catalogue:
        return self._catalogues[code]

    def of(self, request: Request) -> str:
        chosen = request.cookies.get(LANGUAGE_COOKIE, "")
        if chosen in self._catalogues:
            return chosen
        return self.best_for(request.headers.get("accept-language", ""))

    def best_for(self, accept_language: str) -> str:
        listed = _ACCEPTED.findall(accept_language[:_LONGEST_HEADER].lower())
        weighted = [(tag.replace("_", "-"), float(weight or 1)) for tag, weight in listed]
        for tag, weight in sorted(weighted, key=lambda each: -each[1]):
            while tag and weight:
                if tag in self._codes:
                    return self._codes[tag]
                tag = tag.rpartition("-")[0]
        return ENGLISH

    def for_page(self, code: str, keys: tuple[str, ...]) -> str:
        """The JSON that `lib/text.js` reads, safe to put in a `script` element."""
        data = {
            "texts": self[code].texts_for(keys),
            "fallback": self[code].fallback_for(keys),
            "languages": {each.code: each.name for each in self._catalogues.values()},
        }
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")

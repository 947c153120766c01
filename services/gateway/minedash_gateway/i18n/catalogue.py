"""The client's texts in one language, and the part of them that one page needs."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property

Entries = dict[str, "str | Entries"]

# Up to the key's end, or to where a script works the rest of it out.
_KEY = re.compile(r'\b(?:t|tParts)\(\s*["`]([\w.]+)')
_PLURAL_FORM = re.compile(r"_(zero|one|two|few|many)$")


def keys_named_in(scripts: str) -> tuple[str, ...]:
    """A key brings all that begin with it: its plural forms and contexts, or its whole group."""
    return tuple(set(_KEY.findall(scripts)))


class Catalogue:
    def __init__(self, code: str, source: bytes, fallback: "Catalogue | None" = None) -> None:
        """`code` is the file's name. An empty text counts as missing."""
        self.code, self._fallback = code, fallback
        try:
            self._entries: Entries = json.loads(source)
            self._texts = {key: text for key, text in _flatten(self._entries) if text}
        except ValueError as error:
            raise ValueError(f"locales/{code}.json is not a catalogue: {error}") from None
        self.name = self._texts.get("language.name", code)
        self.locale = self._texts.get("language.locale", code)
        self.direction = self._texts.get("language.direction", "ltr")

    def text(self, key: str) -> str:
        return (
            self._fallback.text(key) if self._fallback and key in self._lacks else self._texts[key]
        )

    def texts_for(self, keys: tuple[str, ...]) -> Entries:
        return self._select(
            lambda key: key in self._texts and key not in self._lacks and key.startswith(keys)
        )

    def fallback_for(self, keys: tuple[str, ...]) -> Entries:
        """Kept apart, since their plural forms go by the rules of another language."""
        if self._fallback is None:
            return {}
        return self._fallback._select(lambda key: key in self._lacks and key.startswith(keys))

    @cached_property
    def _lacks(self) -> set[str]:
        """Languages differ in their plural forms, but all have `_other`, which can stand in."""
        wanted = self._fallback._texts if self._fallback else {}
        others = {key: _PLURAL_FORM.sub("_other", key) for key in wanted}
        return {
            key
            for key, other in others.items()
            if (other if other in wanted else key) not in self._texts
        }

    def _select(self, is_wanted: Callable[[str], bool]) -> Entries:
        return _filter(self._entries, is_wanted, "")


def _flatten(entries: object, group: str = "") -> Iterator[tuple[str, str]]:
    if not isinstance(entries, dict):
        raise ValueError(f"{group[:-1] or 'the whole'} is neither a text nor a group of texts")
    for name, entry in entries.items():
        if isinstance(entry, str):
            yield group + name, entry
        else:
            yield from _flatten(entry, f"{group}{name}.")


def _filter(entries: Entries, is_wanted: Callable[[str], bool], group: str) -> Entries:
    kept: Entries = {}
    for name, entry in entries.items():
        if isinstance(entry, str):
            if is_wanted(group + name):
                kept[name] = entry
        elif inner := _filter(entry, is_wanted, f"{group}{name}."):
            kept[name] = inner
    return kept

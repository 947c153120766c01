"""Players' names: any script, shown as typed, but visible and short."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, count
from typing import get_args

import regex

from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import Animal

MAX_NAME_LENGTH = 24

ANIMALS: tuple[Animal, ...] = get_args(Animal)
ANIMAL_NAMES: Mapping[Animal, str] = {animal: animal.title() for animal in ANIMALS}
SUGGESTED_NAMES = tuple(ANIMAL_NAMES.values())

# Unicode files these as letters or symbols, yet they draw nothing.
_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
# These would reverse the text that follows a name.
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def parse_name(text: str) -> str:
    # Normalising a long run of accents takes quadratic time, and no name shrinks this much.
    if len(text := " ".join(text.split())) > 16 * MAX_NAME_LENGTH:
        raise RefusalError.of("name_too_long", {"count": MAX_NAME_LENGTH})
    kept = "".join(char for char in text if char.isspace() or not _is_control(char))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if not any(map(_is_visible, name)):
        raise RefusalError.of("name_invisible")
    if len(name) > MAX_NAME_LENGTH:
        raise RefusalError.of("name_too_long", {"count": MAX_NAME_LENGTH})
    return name


def unique_name(wanted: str | None, taken: Iterable[str]) -> str:
    """`wanted`, with a number after it if it is taken; or a free suggestion."""
    used = {name.casefold() for name in taken}
    if wanted is None:
        free = (name for name in SUGGESTED_NAMES if name.casefold() not in used)
        wanted = next(free, SUGGESTED_NAMES[0])
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    names = (_shorten(wanted, MAX_NAME_LENGTH - len(suffix)) + suffix for suffix in suffixes)
    return next(name for name in names if name.casefold() not in used)


def animal_for(
    name: str | None, taken: Iterable[Animal | None], names: Mapping[Animal, str] = ANIMAL_NAMES
) -> Animal:
    """The one that the name is that of, or else one that nobody has."""
    used = set(taken)
    named = (animal for animal in ANIMALS if name and names[animal].casefold() == name.casefold())
    return next(named, None) or next((each for each in ANIMALS if each not in used), ANIMALS[0])


@lru_cache(maxsize=256)
def _shorten(name: str, most: int) -> str:
    """By whole characters as a reader sees them, so that no emoji or accent is cut in two."""
    starts = (start.rstrip() for start in accumulate(regex.findall(r"\X", name)))
    return max((s for s in starts if len(s) <= most), key=len, default=SUGGESTED_NAMES[0])


def _is_control(char: str) -> bool:
    return char in _DIRECTION_CONTROLS or unicodedata.category(char) in ("Cc", "Cs")


def _is_visible(char: str) -> bool:
    category = unicodedata.category(char)
    # An emoji newer than this Python's Unicode tables reads as unassigned.
    is_new_emoji = category == "Cn" and 0x1F000 <= ord(char) <= 0x1FAFF
    return (category[0] in "LNPS" or is_new_emoji) and char not in _BLANK_GLYPHS

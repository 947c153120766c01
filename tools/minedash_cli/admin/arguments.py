"""What an operator types or pastes, checked before the server is asked."""

import re
import unicodedata

import typer

from minedash.protocol.codes import parse_code
from minedash.protocol.errors import RefusalError

MAX_ANNOUNCEMENT_LENGTH = 120
"""What a phone can show above a race."""

_SHARE = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")


def room_code(text: str) -> str:
    try:
        return parse_code(text)
    except RefusalError as refusal:
        raise typer.BadParameter(refusal.message) from None


def share_id(link: str) -> str:
    """From a whole link, or by itself."""
    if found := _SHARE.search(link.lower().rpartition("/c/")[2]):
        return found[0]
    raise typer.BadParameter("A shared race's link ends in /c/ and 32 letters and digits.")


def one_line(words: list[str]) -> str:
    text = unicodedata.normalize("NFC", " ".join(" ".join(words).split()))
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise typer.BadParameter("That has control characters, or is not in UTF-8.")
    return text


def announcement(words: list[str]) -> str:
    text = one_line(words)
    if not text:
        raise typer.BadParameter("Give the text, or --clear.")
    if len(text) > MAX_ANNOUNCEMENT_LENGTH:
        raise typer.BadParameter(
            f"That has {len(text)} characters, and {MAX_ANNOUNCEMENT_LENGTH} fit on a phone."
        )
    return text

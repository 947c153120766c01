"""Room codes, and the forms in which people type and paste them."""

import re
import unicodedata

from minedash.protocol.errors import RefusalError

# No vowels, so a code spells no word; no L or Q, which pass for I and O.
CODE_ALPHABET = "BCDFGHJKMNPRSTVWXZ"
CODE_LENGTH = 5

_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
_IN_LINK = re.compile(r".*/(?:R|WATCH)/([^/?#\s]+)", re.DOTALL)


def parse_code(text: str) -> str:
    """The code in any case, with stray spaces or punctuation, or inside an invite link."""
    text = unicodedata.normalize("NFKC", text).upper()
    if link := _IN_LINK.match(text):
        text = link[1]
    code = "".join(filter(str.isalnum, text))
    if not _CODE.fullmatch(code):
        raise RefusalError("bad_code")
    return code

"""The client's catalogues as flat tables, and a pseudo-language that is made from the English."""

import json
import re
import shutil
from functools import cache

from minedash_gateway.assets import WEB_DIR

LOCALES = WEB_DIR / "locales"
TRANSLATIONS = sorted({path.stem for path in LOCALES.glob("*.json")} - {"en"})
PSEUDO = "en-XA"

# A pattern's name, such as `one_two`, is no plural.
FORM = re.compile(r"(?<![._]one)(?<!_two)(_ordinal)?_(zero|one|two|few|many|other)$")
PLACEHOLDER = re.compile(r"\{\{(\w+)(?:, (?:number|list)(?:\(.*?\))?)?\}\}")

_ACCENTS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçđéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁßÇÐÉƑĞĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ",
)
_LONGER_BY = 0.4


def flatten(entries, prefix=""):
    for name, entry in entries.items():
        if isinstance(entry, str):
            yield prefix + name, entry
        else:
            yield from flatten(entry, f"{prefix}{name}.")


@cache
def texts_of(language):
    return dict(flatten(pseudo_catalogue() if language == PSEUDO else _read(language)))


@cache
def families_of(language):
    """Each key's texts, by the suffix for their plural form."""
    families = {}
    for name, text in texts_of(language).items():
        key = FORM.sub("", name)
        families.setdefault(key, {})[name.removeprefix(key)] = text
    return families


def copy_gateway_with(catalogues, folder):
    """With `folder` on its PYTHONPATH, a gateway runs from the copy, which has these as well."""
    package = shutil.copytree(WEB_DIR.parent, folder / WEB_DIR.parent.name)
    for language, catalogue in catalogues.items():
        (package / "web" / "locales" / f"{language}.json").write_text(json.dumps(catalogue))


def _read(language):
    return json.loads((LOCALES / f"{language}.json").read_bytes())


def pseudo_catalogue():
    """It has no ASCII letter. Nor has what `Intl` writes for it, since that is in Greek."""
    about = {"name": "Þšéúđó", "locale": "el", "direction": "ltr"}
    return _pseudo(_read("en")) | {"language": about}


def _pseudo(entry):
    if isinstance(entry, dict):
        return {key: _pseudo(value) for key, value in entry.items()}
    length, added = len(PLACEHOLDER.sub("", entry)), 0
    letters, seen = len(re.findall("[A-Za-z]", PLACEHOLDER.sub("", entry))), 0

    def lengthen(found):
        """Each word takes its share, so that there are no new places to break a line."""
        nonlocal added, seen
        if found[1]:
            return found[0]
        seen += len(found[0])
        more = round(length * _LONGER_BY * seen / letters) - added
        added += more
        return (found[0] + (found[0].lower() * more)[:more]).translate(_ACCENTS)

    return re.sub(f"{PLACEHOLDER.pattern}|[A-Za-z]+", lengthen, entry)

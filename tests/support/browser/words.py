"""Lets a test name what it looks for in English, whatever the language of the device.

Each function takes a page or a locator, and gives what Playwright is to match.
"""

import re
from functools import cache
from weakref import WeakKeyDictionary

from tests.support.catalogues import PLACEHOLDER, families_of

LANGUAGE_OF_CONTEXT = WeakKeyDictionary()


def language_of(scope):
    return LANGUAGE_OF_CONTEXT[getattr(scope, "page", scope).context]


def words(scope, english):
    language = language_of(scope)
    return english if language == "en" else re.compile(_translated(english, language))


def exactly(scope, english):
    language = language_of(scope)
    return english if language == "en" else re.compile(f"^{_translated(english, language)}$")


def starting(scope, english):
    language = language_of(scope)
    return re.compile(f"^{english if language == 'en' else _translated(english, language)}")


def pattern_of(text, fill):
    """`fill` gives the pattern for a placeholder, by its name."""
    parts = PLACEHOLDER.split(text)
    return "".join(fill(part) if at % 2 else _literal(part) for at, part in enumerate(parts))


def _literal(text):
    return r"\s+".join(re.escape(word).replace("/", r"\/") for word in re.split(r"\s+", text))


@cache
def _translated(english, language):
    """Any text of the catalogue that it may be: as it stands, filled in, or as a part."""
    texts = [
        (key, " ".join(text.split()))
        for key, forms in families_of("en").items()
        for text in forms.values()
    ]
    found = [(key, {}) for key, text in texts if text == english] or [
        *((key, filled) for key, text in texts if (filled := _parameters(text, english))),
        *((key, {}) for key, text in texts if english in text),
    ]
    patterns = {
        pattern_of(text, lambda name, filled=filled: _parameter(filled.get(name), language))
        for key, filled in found
        for text in families_of(language)[key].values()
    }
    return f"(?:{'|'.join(sorted(patterns)) or _literal(english)})"


def _parameters(text, english):
    names = PLACEHOLDER.findall(text)
    has_words = re.search("[a-z]", PLACEHOLDER.sub("", text))
    found = has_words and re.fullmatch(pattern_of(text, lambda _: "(.+)"), english)
    return found and dict(zip(names, found.groups(), strict=True))


def _parameter(value, language):
    if value is None:
        return ".*"
    return value if value.isdigit() else f"(?:{_literal(value)}|{_translated(value, language)})"

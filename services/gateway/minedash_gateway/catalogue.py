"""The part of the client's catalogue of texts that one page needs.

It goes by the keys that the page's scripts name, so it serves for a catalogue in any language.
"""

import re

Entries = dict[str, "str | Entries"]

# Up to the key's end, or to where a script works the rest of it out.
_KEY = re.compile(r'\b(?:t|tParts)\(\s*["`]([\w.]+)')


def texts_for(catalogue: Entries, scripts: str) -> Entries:
    """A key brings all that begin with it: its plural forms and contexts, or its whole group."""
    return _beginning_with(tuple(set(_KEY.findall(scripts))), catalogue, "")


def _beginning_with(keys: tuple[str, ...], entries: Entries, group: str) -> Entries:
    kept: Entries = {}
    for name, entry in entries.items():
        if isinstance(entry, str):
            if (group + name).startswith(keys):
                kept[name] = entry
        elif inner := _beginning_with(keys, entry, f"{group}{name}."):
            kept[name] = inner
    return kept

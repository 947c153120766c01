"""A backup's contents, in words."""

from collections import Counter

from minedash.bus.backup import Thing
from minedash_cli.plurals import counted

_NOUNS: dict[Thing, str] = {
    "share": "shared race",
    "days_board": "daily board",
    "result": "table result",
    "save_key": "saved-game key",
}


def things(counts: Counter[Thing]) -> str:
    return ", ".join(counted(counts[kind], noun) for kind, noun in _NOUNS.items() if counts[kind])

"""The name of every key.

Redis Cluster runs a script in one slot, so a shard's keys share a hash tag.
"""

from functools import lru_cache
from typing import NamedTuple

from minedash.bus.subjects import shard_of

# Part of the stored format. Tag N hashes to the middle of the Nth sixteenth of the slots, so equal
# ranges of slots get equal numbers of shards.
_TAGS = (
    *("0ae", "1od", "2ce", "3be", "4ee", "5de", "6ge", "7fe"),
    *("8fd", "9gd", "10aj", "11am", "12bl", "13bk", "14dm", "15dj"),
)

FORMAT = "minedash:format"
SECRET = "minedash:secret"
RESTORED_SECRETS = "minedash:restored-secrets"
DRAINING = "minedash:draining"
NOTICE = "minedash:notice"
REPLICAS = "minedash:replicas"
SHARE_EXPIRIES = "minedash:{shares}:expiries"
SHARE_SIZES = "minedash:{shares}:sizes"


def prefix(shard: int) -> str:
    return f"minedash:{{{_TAGS[shard]}}}:"


def lease(shard: int) -> str:
    return f"{prefix(shard)}lease"


def index(shard: int) -> str:
    return f"{prefix(shard)}index"


@lru_cache(maxsize=4096)
def room(code: str) -> str:
    return f"{prefix(shard_of(code))}room:{code}"


def share(share_id: str) -> str:
    return f"minedash:share:{share_id}"


class TableKeys(NamedTuple):
    runs: str
    order: str
    replays: str
    """A challenge has none."""


def days_board(day: str) -> str:
    return f"minedash:{{daily}}:{day}:board"


def days_table(day: str) -> TableKeys:
    return TableKeys(*(f"minedash:{{daily}}:{day}:{part}" for part in TableKeys._fields))


def challenge_table(share_id: str) -> TableKeys:
    """Beside the shares' sizes, which count it."""
    return TableKeys(*(f"minedash:{{shares}}:{share_id}:{part}" for part in TableKeys._fields))

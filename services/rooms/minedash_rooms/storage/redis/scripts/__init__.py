"""The Lua scripts that run in Redis."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files

Argument = str | bytes | int
Command = tuple[Argument, ...]

SOURCES: dict[Argument, str] = {}
"""By their digests, for a server that does not have one yet."""

# A Redis at `maxmemory` would refuse every script, even one that only deletes. Running races must
# finish, so the service itself refuses what is new, before that point.
_FLAGS = "#!lua flags=allow-oom"


class Script:
    def __init__(self, *parts: str) -> None:
        texts = [(files(__name__) / f"{part}.lua").read_text() for part in parts]
        source = "\n".join([_FLAGS, *texts])
        self.digest = sha1(source.encode(), usedforsecurity=False).hexdigest()
        SOURCES[self.digest] = source

    def __call__(self, keys: Sequence[str], *arguments: Argument) -> Command:
        return "EVALSHA", self.digest, len(keys), *keys, *arguments


CLAIM = Script("now", "lease", "claim")
COMMIT = Script("now", "lease", "commit")
INSPECT = Script("now", "lease", "inspect")
MIGRATE = Script("now", "lease", "migrate")
REGISTER = Script("now", "register")
RESERVE_SHARE = Script("now", "shares/reserve_share")
PUT_SHARE = Script("shares/put_share")
EMPTY_SHARE = Script("shares/empty_share")
SET_DEFAULT = Script("set_default")
WRITE = Script("write")

OPEN_DAY = Script("tables/day", "tables/open_day")
BEGIN_ATTEMPT = Script("tables/day", "tables/begin_attempt")
FINISH_ATTEMPT = Script("tables/day", "tables/finish_attempt")
REPLACE_RESULT = Script("tables/replace_result")
READ_TABLE = Script("tables/read_table")
ADD_CHALLENGER = Script("tables/add_challenger")

READ_RUNS = Script("backup/read_runs")
RESTORE_BOARD = Script("tables/day", "backup/restore_board")
RESTORE_DAYS_RUNS = Script("tables/day", "backup/restore_days_runs")

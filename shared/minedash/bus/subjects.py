"""Every NATS subject. Only our own ids go into one, never a user's text."""

from zlib import crc32

# Part of the stored format: rooms are filed in Redis under their shard.
SHARD_COUNT = 16

# "edges" is what release 1.0 calls the frontends.
FRONTEND_HEARTBEATS = "minedash.edges.heartbeat"
LEASES_RELEASED = "minedash.rooms.released"
SHARE_QUERIES = "minedash.rooms.share"
SHARE_REVIEWS = "minedash.rooms.share-review"
DAILY_QUERIES = "minedash.rooms.daily"
DAILY_REPLAYS = "minedash.rooms.daily-replay"
DAILY_NAMES = "minedash.rooms.daily-name"
CHALLENGE_TABLES = "minedash.rooms.share-table"
BOT_OFFERS = "minedash.bots.offer"
RACE_BOARDS = "minedash.boardgen.race"
CLASSIC_BOARDS = "minedash.boardgen.classic"
HINTS = "minedash.boardgen.hint"
PUZZLES = "minedash.boardgen.puzzle"
REVIEWS = "minedash.boardgen.review"
ANNOUNCEMENT_QUERIES = "minedash.rooms.announcement"
ADMIN_ROOMS = "minedash.admin.rooms"
ADMIN_SHOW = "minedash.admin.show"
ADMIN_CLOSE = "minedash.admin.close"
ADMIN_UNSHARE = "minedash.admin.unshare"
ADMIN_UNLIST = "minedash.admin.unlist"
ADMIN_ANNOUNCE = "minedash.admin.announce"
ADMIN_DRAIN = "minedash.admin.drain"
ADMIN_BACKUP = "minedash.admin.backup"
ADMIN_RESTORE = "minedash.admin.restore"


def shard_of(code: str) -> int:
    return crc32(code.encode()) % SHARD_COUNT


def replica_requests(replica: str) -> str:
    return f"minedash.rooms.requests.{replica}"


def frontend_frames(frontend: str) -> str:
    return f"minedash.edges.frames.{frontend}"

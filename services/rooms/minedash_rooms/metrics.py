"""What the rooms service reports."""

from prometheus_client import Counter, Gauge, Histogram

from minedash.runtime.metrics import LATENCY_BUCKETS

ROOMS = Gauge("minedash_rooms", "Rooms that this replica owns")
LOADED_ROOMS = Gauge("minedash_loaded_rooms", "Those of its rooms that are in memory")
EVICTIONS = Counter("minedash_evicted_rooms_total", "Deserted rooms deleted early, to make way")
WAIT = Gauge("minedash_wait_seconds", "How long requests wait, less the disk's time, smoothed")
HELD_VIEWS = Counter("minedash_held_views_total", "Times that a busy room's view had to wait")
STORE_FULLNESS = Gauge("minedash_store_fullness", "The share of maxmemory in use, where it is most")
STORE_REWINDS = Counter("minedash_store_rewinds_total", "Shards that Redis had lost commits of")
SHARDS = Gauge("minedash_shards", "Shards that this replica holds the lease of")
MOVES = Counter("minedash_moves_total", "Moves received, repeats included")
ROOM_FAULTS = Counter("minedash_room_faults_total", "Rooms that raised, or could not be read")
STORE_FAULTS = Counter("minedash_store_faults_total", "Calls to Redis that failed")
PLAYERS = Gauge("minedash_players", "Those who are connected to its rooms", ["kind"])
RACES = Gauge("minedash_races", "Races under way that a person is connected to")
ROOMS_OPENED = Counter("minedash_rooms_opened_total", "Rooms opened", ["mode"])
ROOMS_CLOSED = Counter("minedash_rooms_closed_total", "Rooms closed", ["why"])
RACES_STARTED = Counter("minedash_races_started_total", "Races started", ["mode"])
RACES_ENDED = Counter("minedash_races_ended_total", "Races ended", ["mode", "outcome"])
DAILY_ATTEMPTS = Counter("minedash_daily_attempts_total", "Counted attempts at the day's board")
DRAINING = Gauge("minedash_draining", "1 while an operator has stopped new rooms")
DROPPED_BATCHES = Counter("minedash_dropped_batches_total", "Request batches lost to a full inbox")
COMMIT_TIME = Histogram("minedash_commit_seconds", "One commit to Redis", buckets=LATENCY_BUCKETS)
ANSWER_TIME = Histogram(
    "minedash_answer_seconds",
    "From the arrival of a batch's oldest request to its answer, commit included",
    buckets=LATENCY_BUCKETS,
)

"""The vocabulary and the fixed numbers that both directions of the protocol use."""

from typing import Literal

PROTOCOL_VERSION = 1
MAX_MESSAGE_BYTES = 4096
MOVE_WINDOW = 32
"""The most moves that a client keeps unanswered."""
COMMAND_WINDOW = 16
"""How many of a seat's latest commands with an `id` are known again if they are repeated."""
MAX_SEATS = 32
MAX_WATCHERS = 100
MAX_HANDICAP_S = 120
MAX_TEAMS = 4
MAX_RECENT_TIMES = 10
SECRET_PATTERN = r"^[A-Za-z0-9_-]{16,64}$"
KEY_HEADER = "minedash-key"
"""Carries a device's key in an HTTP request."""

Phase = Literal["lobby", "setup", "countdown", "racing", "standings"]
Mode = Literal["race", "solo", "challenge", "classic", "daily"]
Penalty = Literal["freeze_3", "freeze_5", "freeze_10", "out"]
BotLevel = Literal["easy", "medium", "hard"]
RacerKind = Literal["human", "bot", "ghost"]
Status = Literal["racing", "cleared", "out"]
Ending = Literal["finished", "time_limit", "host"]
Format = Literal["single", "match_3", "match_5", "match_7", "knockout"]
ClosingTime = Literal[0, 30, 60]
AwardKind = Literal[
    "no_hits", "comeback", "photo_finish", "fastest_clear", "most_squares", "most_hits"
]
CheerKind = Literal["clap", "wow", "fire", "phew"]
Animal = Literal[
    "otter", "fox", "heron", "tiger", "badger", "penguin", "gecko", "panda",
    "koala", "owl", "lion", "frog", "hare", "whale", "llama", "eagle",
    "wolf", "bear", "monkey", "turtle", "octopus", "parrot", "zebra", "hedgehog",
    "elephant", "giraffe", "dolphin", "crab", "bee", "duck", "swan", "sloth",
]  # fmt: skip
"""Each has an emoji in Unicode 12, which older phones and TVs can draw."""

FREEZE_MS: dict[Penalty, int] = {"freeze_3": 3_000, "freeze_5": 5_000, "freeze_10": 10_000}
SOLO_FREEZE: Penalty = "freeze_5"
"""What a mine costs in solo if Out was chosen."""
GENTLE_FREEZE_MS = 1_000
"""What a mine costs a player with the gentle penalty, whatever the host chose for the rest."""

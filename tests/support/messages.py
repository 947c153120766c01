"""One good example of every client message, and ways to spoil them."""

from hypothesis import strategies as st

ENTRIES = [
    {"type": "create", "protocol": 1, "game": "solo", "name": "Ann", "client": "c" * 16},
    {"type": "join", "protocol": 1, "code": "KWPTR", "name": "Bob", "bot": True},
    {"type": "rejoin", "protocol": 1, "code": "KWPTR", "token": "t" * 32, "take_over": True},
    {"type": "watch", "protocol": 1, "code": "KWPTR"},
    {"type": "restore", "protocol": 1, "save": "AAAA", "clock_ms": 5},
    {"type": "challenge", "protocol": 1, "share": "0" * 32, "name": "Cat"},
]
HOST_COMMANDS = [
    {"type": "add_bot", "level": "easy"},
    {"type": "remove_seat", "seat": 1},
    {"type": "set_locked", "locked": True},
    {"type": "set_options", "size": "easy", "penalty": "out", "hidden_boards": True},
    {"type": "set_options", "size": "custom", "width": 8, "height": 6, "mines": 5},
    {"type": "set_options", "format": "knockout", "teams": 2, "closing_s": 30},
    {"type": "set_handicap", "seat": 1, "handicap_s": 5},
    {"type": "set_help", "seat": 1, "gentle": True, "hints": False},
    {"type": "set_team", "seat": 1, "team": 2},
    {"type": "race_bots", "size": "easy", "recent_ms": [31_000, 28_500]},
    {"type": "start_classic", "size": "easy", "no_guess": True},
    *({"type": kind} for kind in ("open_lobby", "open_setup", "reset_scores")),
    *(
        {"type": kind}
        for kind in ("start_race", "restart", "end_race", "end_match", "balance_teams")
    ),
]
COMMANDS = [
    {"type": "move", "race": 1, "seq": 1, "action": "flag", "cell": 0},
    {"type": "move", "race": 1, "seq": 1, "action": "chord", "cell": 0, "flags": [1]},
    {"type": "rename", "name": "Dan", "animal": "owl"},
    {"type": "follow", "seat": 1},
    {"type": "cheer", "cheer": "clap"},
    {"type": "set_page_hidden", "hidden": True},
    {"type": "set_lookahead", "on": True},
    {"type": "get_review", "seat": 1},
    *({"type": kind} for kind in ("pause", "resume", "get_hint", "share_race", "ping", "leave")),
    *HOST_COMMANDS,
]

_ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.integers(0, 70) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@st.composite
def mangled_messages(draw, examples=ENTRIES + COMMANDS):
    """An example as it is, or with one field dropped, added or replaced."""
    message = dict(draw(st.sampled_from(examples)))
    field = draw(st.sampled_from([*message, "extra"]))
    change = draw(st.sampled_from(["keep", "drop", "replace"]))
    if change == "drop":
        message.pop(field, None)
    elif change == "replace":
        message[field] = draw(_ANY_JSON)
    return message

"""The race: rivals on one layout, against one clock."""

from minedash.board.sizes import RACE_PRESETS
from minedash.protocol import client
from minedash.rules.model.variant import Variant
from minedash.rules.variants.command_sets import BASICS, HOSTING, PAUSING

RACE = Variant(
    name="race",
    opens_in="lobby",
    access="open",
    becomes_when_joined=None,
    presets=RACE_PRESETS,
    days_board=False,
    starts_covered=False,
    has_party_options=True,
    countdown_ms=3_000,
    has_time_limit=True,
    clock_stops=True,
    runs_unattended=False,
    waits_for_player=False,
    has_graces=True,
    last_look_ms=1_500,
    classic_moves=False,
    penalty_swaps={},
    max_logged_moves=1_000,
    ranked=True,
    scored=True,
    best_time_keys={},
    saved=False,
    commands=BASICS | HOSTING | PAUSING | {client.EndRace, client.Follow},
    refusals={
        client.GetHint: "no_hints",
        client.StartClassic: "not_classic",
        client.Restart: "no_restart",
    },
)

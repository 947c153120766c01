"""Classic minesweeper: one player, a covered board, and a timer that nothing stops."""

from minedash.board.sizes import CLASSIC_PRESETS
from minedash.protocol import client
from minedash.rules.model.variant import Variant
from minedash.rules.variants.command_sets import BASICS

CLASSIC = Variant(
    name="classic",
    opens_in="setup",
    access="private",
    becomes_when_joined=None,
    presets=CLASSIC_PRESETS,
    days_board=False,
    starts_covered=True,
    has_party_options=False,
    countdown_ms=0,
    has_time_limit=False,
    clock_stops=False,
    runs_unattended=False,
    waits_for_player=False,
    has_graces=False,
    last_look_ms=0,
    classic_moves=True,
    penalty_swaps={},
    max_logged_moves=2_000,
    ranked=False,
    scored=False,
    best_time_keys={False: "classic", True: "classic_no_guess"},
    saved=True,
    commands=BASICS | {client.StartClassic},
    refusals={},
)

"""Solo: a race dealt to one person. It waits for them, and they cannot go out."""

from dataclasses import replace

from minedash.protocol import client
from minedash.protocol.terms import SOLO_FREEZE
from minedash.rules.variants.command_sets import BASICS, HOSTING, PAUSING
from minedash.rules.variants.race import RACE

SOLO = replace(
    RACE,
    name="solo",
    opens_in="setup",
    becomes_when_joined=RACE,
    has_party_options=False,
    countdown_ms=0,
    has_time_limit=False,
    waits_for_player=True,
    penalty_swaps={"out": SOLO_FREEZE},
    ranked=False,
    scored=False,
    best_time_keys={True: "solo"},
    saved=True,
    commands=BASICS | HOSTING | PAUSING | {client.GetHint, client.Restart},
    refusals={client.EndRace: "ends_when_cleared", client.StartClassic: "not_classic"},
)

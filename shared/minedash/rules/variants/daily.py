"""The day's board: one person, one attempt, and a clock that they cannot stop."""

from dataclasses import replace

from minedash.board.sizes import RACE_PRESETS
from minedash.protocol import client
from minedash.protocol.terms import Penalty
from minedash.rules.variants.command_sets import BASICS
from minedash.rules.variants.race import RACE

SPEC = RACE_PRESETS["hard"]
PENALTY: Penalty = "freeze_5"

DAILY = replace(
    RACE,
    name="daily",
    opens_in="setup",
    access="private",
    days_board=True,
    has_party_options=False,
    runs_unattended=True,
    has_graces=False,
    ranked=False,
    scored=False,
    commands=BASICS | {client.Rename, client.EndRace, client.ShareRace},
    refusals={client.Restart: "no_restart", client.StartClassic: "not_classic"},
)

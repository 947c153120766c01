"""A challenge: solo on a shared board, among its ghosts and under its penalty."""

from dataclasses import replace

from minedash.protocol import client
from minedash.rules.variants.solo import SOLO

CHALLENGE = replace(
    SOLO,
    name="challenge",
    access="closed",
    becomes_when_joined=None,
    penalty_swaps={},
    ranked=True,
    best_time_keys={},
    saved=False,
    commands=SOLO.commands - {client.Restart},
    refusals={**SOLO.refusals, client.Restart: "no_restart"},
)

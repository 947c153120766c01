"""Plays `tests/transcripts` to the Python queues."""

import json
from pathlib import Path

import pytest

from minedash.protocol import client
from minedash.resend import CommandQueue, MoveQueue

TRANSCRIPTS = Path(__file__).parents[2] / "transcripts"
FIRST_ID = 70
ROUNDING_S = 1e-9


def transcripts(file):
    named = json.loads((TRANSCRIPTS / file).read_text("utf-8"))
    return pytest.mark.parametrize("steps", named.values(), ids=list(named))


def run_until(queue, now):
    """What is sent, as the server reads it, and what is settled."""
    sent, settled = queue.take_unsent(), []
    while queue.wake_at <= now + ROUNDING_S:
        settled += queue.tick(queue.wake_at + ROUNDING_S / 100) or []
        sent += queue.take_unsent()
    return [json.loads(each.encode()) for each in sent], settled


@transcripts("moves.json")
def test_moves(steps):
    queue = MoveQueue()
    for step in steps:
        now = step["at"] / 1000
        sent, _ = run_until(queue, now)
        if "receive" in step:
            queue.receive(step["receive"], now)
        elif "disconnect" in step or "reload" in step:
            queue.disconnect()
        for cell in range(step.get("moves", 0)):
            queue.add("flag", cell, now)
        if "move" in step:
            queue.add(*step["move"], now)
        sent += run_until(queue, now)[0]
        assert [move["seq"] for move in sent] == step.get("sent", []), step
        if "cells" in step:
            assert [move["cell"] for move in sent] == step["cells"], step
        if "pending" in step:
            assert [move.seq for move in queue.pending] == step["pending"], step
        if "race" in step:
            assert {move.race for move in queue.pending} == {step["race"]}, step


@transcripts("commands.json")
def test_commands(steps):
    queue, given = CommandQueue(FIRST_ID), []
    for step in steps:
        now = step["at"] / 1000
        sent, settled = run_until(queue, now)
        if "receive" in step:
            settled += queue.receive(step["receive"], now)
        elif "disconnect" in step:
            queue.disconnect()
        elif "command" in step:
            fields = dict(step["command"])
            queue.add(fields.pop("type"), fields, now)
            given.append(step["command"])
        sent += run_until(queue, now)[0]
        parsed = [client.parse_message(json.dumps(each).encode()) for each in sent]
        assert [each.model_dump(exclude_unset=True) for each in parsed] == [
            given[number - FIRST_ID] | {"id": number} for number in step.get("sent", [])
        ], step
        assert {str(each.id): each.outcome for each in settled} == step.get("settled", {}), step

"""A room of 32 over a modelled link, on virtual time. The link's buffer is endless and unseen."""

from collections import deque
from random import Random

import orjson
import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from minedash_gateway.traffic.frames import text_frame
from minedash_gateway.traffic.pacer import Pacer

TICK_S = 0.05
SLOW, FAST = 8_000, 10_000_000


class Link:
    def __init__(self, bytes_per_s, *, answers_pings=True):
        self.sent, self.received, self.pings = [], [], 0
        self.now = 0.0
        self._bytes_per_s, self._answers_pings = bytes_per_s, answers_pings
        self._pacer, self._on_the_way, self._free_at = Pacer(), deque(), 0.0
        self._client = ClientProtocol(parse_uri("ws://game.test"), state=State.OPEN)

    def send(self, kind, **fields):
        message = orjson.dumps({"type": kind, "sent_at": self.now, **fields})
        self.sent.append(orjson.loads(message))
        self._pacer.credit -= len(message)
        is_free = self._pacer.credit > 0
        self._write(text_frame(message) if is_free else self._pacer.send(message, self.now))

    def run(self, seconds):
        until = self.now + seconds
        while self._on_the_way and self._on_the_way[0][0] <= until:
            self.now, data = self._on_the_way.popleft()
            self._client.receive_data(data)
            for frame in self._client.events_received():
                if frame.opcode is Opcode.TEXT:
                    self.received.append((self.now, orjson.loads(frame.data)))
                elif self._answers_pings:
                    self.pings += 1
                    self._write(self._pacer.pong(bytes(frame.data), self.now))
        self.now = until

    def _write(self, data):
        self._free_at = max(self._free_at, self.now) + len(data) / self._bytes_per_s
        self._on_the_way.append((self._free_at, data))


def race(link, *, room_chance, seed=0):
    """Half a minute in three phases. Returns the racers as they end."""
    rng = Random(seed)
    racers = [{"seat": seat, "percent": 0, "miniature": "0" * 100} for seat in range(32)]
    link.send("welcome")
    link.run(TICK_S)
    for tick in range(600):
        if tick % 200 == 0 or rng.random() < room_chance:
            link.send("room", phase=tick // 200, next_race=2, dealing=False, racers=racers)
            link.send("board", race=1, seq=tick)
        elif tick % 4 == 0:
            changed = rng.sample(racers, 24)
            for racer in changed:
                racer["percent"] += 1
            link.send("progress", race=1, racers=changed)
        elif tick % 7 == 0:
            link.send("board", race=1, seq=tick)
        elif tick % 101 == 0:
            link.send("done", id=tick)
        link.run(TICK_S)
    link.run(60)
    return racers


@pytest.mark.parametrize(("room_chance", "longest_wait_s"), [(0, 1.5), (0.3, 3)])
def test_a_slow_link_gets_answers_soon_and_views_that_never_go_back(room_chance, longest_wait_s):
    link = Link(SLOW)
    racers = race(link, room_chance=room_chance)

    seen = {}
    for _, message in link.received:
        for racer in message.get("racers", ()):
            assert racer["percent"] >= seen.get(racer["seat"], racer)["percent"]
            seen[racer["seat"]] = racer
    assert [seen[seat] for seat in range(32)] == racers

    in_order = [message for _, message in link.received if message["type"] != "progress"]
    assert in_order == [message for message in link.sent if message in in_order]
    assert {message["phase"] for message in in_order if message["type"] == "room"} == {0, 1, 2}
    assert all(message in in_order for message in link.sent if message["type"] == "done")

    boards = [(at, message["seq"]) for at, message in link.received if message["type"] == "board"]
    for board in (message for message in link.sent if message["type"] == "board"):
        acknowledged_at = next(at for at, seq in boards if seq >= board["seq"])
        assert acknowledged_at - board["sent_at"] < longest_wait_s


@pytest.mark.parametrize("answers_pings", [True, False])
def test_a_good_link_gets_every_message_and_few_pings(answers_pings):
    link = Link(FAST, answers_pings=answers_pings)
    race(link, room_chance=0.05)
    assert [message for _, message in link.received] == link.sent
    assert link.pings < len(link.sent) / 5


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("board", {"authors": "0" * 480}), ("rival_board", {}), ("cheers", {})],
)
def test_what_others_do_does_not_queue_up_before_a_slow_links_answers(kind, fields):
    link = Link(SLOW)
    link.send("welcome")
    for tick in range(600):
        link.run(TICK_S)
        is_own = tick % 10 == 0
        view = {"race": 1, "seq": tick // 10, "cells": "1" * 480, "is_own": is_own}
        link.send("board" if is_own else kind, **view, **fields)
    link.run(60)

    answers = [(at, message) for at, message in link.received if message.get("is_own")]
    assert len(answers) == 60
    assert max(at - message["sent_at"] for at, message in answers) < 1.5
    of_kind = [message for _, message in link.received if message["type"] == kind]
    assert of_kind == [message for message in link.sent if message in of_kind]
    assert kind == "cheers" or of_kind[-1] == link.sent[-1]

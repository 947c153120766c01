"""Any inputs in any order keep the room's invariants, and survive being stored."""

import copy
import random
from dataclasses import replace

import pytest

from minedash.board import moves
from minedash.board.cells import count_uncovered
from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_PRESETS
from minedash.protocol import client
from minedash.rules import machine, variants
from minedash.rules.model import events
from minedash.rules.race import ranking
from minedash.rules.race.saves import to_save
from minedash_rooms.hosting.hosted import HostedRoom
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import read_room
from minedash_rooms.storage.records.share import read_share, write_share
from tests.support.table import EASY, Table, token_of

PEOPLE = ["Ann", "Bob", "Cat", "Dan"]
CIPHER = Cipher(b"key")
SEEDS = range(25)
USE_UP_A_MOVE = ("frozen", "paused", "not_racing")


def any_command(table, rng):
    seat = rng.choice([*table.room.seats, 99])
    yes = rng.random() < 0.5
    return rng.choice(
        [
            *[("start_race", {}), ("open_setup", {}), ("resume", {})] * 4,
            *[(kind, {}) for kind in ("pause", "end_race", "open_lobby", "reset_scores")],
            *[(kind, {}) for kind in ("get_hint", "share_race", "restart")],
            rng.choice([("leave", {}), ("remove_seat", {"seat": seat})]),
            ("get_review", {"seat": seat}),
            ("add_bot", {"level": "easy"}),
            ("rename", {"name": rng.choice(PEOPLE)}),
            ("set_page_hidden", {"hidden": yes}),
            ("set_lookahead", {"on": yes}),
            ("set_locked", {"locked": rng.random() < 0.2}),
            ("set_handicap", {"seat": seat, "handicap_s": rng.choice([0, 2])}),
            ("set_options", {"penalty": rng.choice(["out", "freeze_3"]), "hidden_boards": yes}),
            ("start_classic", {"size": "easy"}),
        ]
    )


def any_move(table, name, rng):
    racer = table.race and table.race.racers.get(table.seats.get(name))
    seq = max((racer.seq if racer else 0) + rng.choice([1, 1, 1, 1, 1, 1, 0, 2]), 1)
    action = rng.choice(["uncover"] * 4 + ["chord", "flag", "unmark", "question"])
    race = table.room.next_race - 1
    return "move", {"race": race, "seq": seq, "action": action, "cell": rng.randrange(20, 66)}


def any_layout(table, rng):
    first = table.room.board_request.first_cell
    if first is None:
        return EASY
    shape = CLASSIC_SHAPES["easy"]
    mines = rng.sample([cell for cell in range(shape.area) if cell != first], shape.mines)
    return Layout(shape.width, shape.height, tuple(mines), first)


def act(table, people, rng):
    name, roll = rng.choice(people), rng.random()
    connected = name in table.connections and table.room.seat_of(table.connections[name])
    if table.room.board_request and roll < 0.5:
        table.deal(any_layout(table, rng) if roll > 0.05 else None)
    elif roll < 0.15:
        table.wait(rng.choice([0.01, 0.01, 1, 1, 3, 3, 3, 3, 31, 31, 200]))
    elif roll < 0.17:
        table.outage(rng.choice([1, 60]))
    elif not connected:
        if table.rejoin(name):
            table.join(name, former_token=rng.choice([token_of(name), None]))
    elif roll < 0.21:
        table.drop(name)
    elif roll < 0.23:
        table.rejoin(name, take_over=True)
    else:
        kind, fields = any_command(table, rng) if roll < 0.5 else any_move(table, name, rng)
        before = copy.deepcopy(table.room)
        if roll < 0.3:
            send_twice(table, name, kind, fields | {"id": rng.randrange(10**9)})
        elif table.send(name, kind, **fields) not in (None, "left", *USE_UP_A_MOVE):
            assert table.room == before


def send_twice(table, name, kind, fields):
    answer = table.send(name, kind, **fields)
    after_first = copy.deepcopy(table.room)
    assert table.send(name, kind, **fields) == (None if answer == "left" else answer)
    assert table.room == after_first


def move_on(table, rng):
    """Now and then a game goes on in a new room: from its save, or as a challenge."""
    race, fresh = table.race, Table(None)
    fresh.now = table.now + rng.choice([0, 5000])
    racer = race and race.racers.get(table.seats["Ann"])
    chance = 0.15 if table.room.variant.starts_covered else 0.03  # Classic games are short.
    if racer and (save := to_save(race, racer, table.now)) and rng.random() < chance:
        save = CIPHER.decrypt(CIPHER.encrypt(save))
        fresh.open(machine.restore, "Ann", client.Restore(protocol=1, save=""), save)
        assert save.clock_ms <= fresh.clock_ms
        again = to_save(fresh.race, fresh.racer("Ann"), fresh.now)
        assert replace(again, saved_at=save.saved_at, clock_ms=save.clock_ms) == save
        return fresh
    is_shareable = race and race.standings and client.ShareRace in race.variant.commands
    if is_shareable and race.started and rng.random() < 0.15:
        record = read_share(write_share(ranking.record(race)))
        assert record == ranking.record(race)
        entry = client.Challenge(protocol=1, share="s" * 16, name="Ann")
        fresh.open(machine.challenge, "Ann", entry, record)
        return fresh
    return table


def check_invariants(table):
    room, race = table.room, table.race
    seats, present = room.seats.values(), room.humans_present()
    assert (
        len({seat.name.casefold() for seat in seats})
        == len({s.colour for s in seats})
        == len(seats)
    )
    assert room.due_at is None or room.due_at > table.now
    if present:
        host = room.seats[room.host]
        assert not host.bot
        assert host.away_since is None or table.now - host.away_since < 30_000
    if race is None:
        return
    if race.clock.running and race.variant.clock_stops:
        assert present and race.paused_by is None and race.ending is None
    if race.ending is None:
        assert all(seat.number in race.racers for seat in present)
    assert race.limit_ms is None or table.clock_ms <= race.limit_ms
    for racer in race.racers.values():
        board = racer.board
        assert board.seats == [racer.seat] and {move.seat for move in board.log} <= {racer.seat}
        assert board.uncovered == count_uncovered(board.cells)
        assert (race.percent(board.uncovered) == 100) == (racer.status == "cleared")
        if racer.kind != "ghost":
            assert racer.hits == board.cells.count("*")
            assert len(board.log) <= racer.seq
            assert board.restored or racer.taps == len(board.log)
    if race.standings and race.started and race.layout:
        check_replay(race)


def check_replay(race):
    record, classic = ranking.record(race), race.variant.classic_moves
    for racer in record.racers:
        cells, hits, last_safe_ms = racer.start.cells, racer.start.cells.count("*"), 0
        for move in racer.moves:
            outcome = moves.play(record.layout, cells, move.action, move.cell, classic=classic)
            cells, hits = outcome.cells, hits + len(outcome.hits)
            last_safe_ms = move.at_ms if outcome.opened else last_safe_ms
        standing = racer.standing
        # A ghost's board stops where the visitor finished, but its standing is the original's.
        assert standing["kind"] == "ghost" or cells == race.racers[standing["seat"]].board.cells
        assert standing["hits"] == hits
        if last_safe_ms or not racer.restored:
            assert standing["last_safe_ms"] == last_safe_ms // 10 * 10
        assert standing["uncovered_count"] == count_uncovered(cells)


def play_at_random(seed):
    """Yields the table after each input."""
    rng = random.Random(seed)
    table = Table("Ann", game="classic" if seed % 5 == 0 else "race")
    table.room.options.spec = RACE_PRESETS["easy"]
    people = [*PEOPLE[: 1 + seed % 4], "Ann"]
    for _ in range(300):
        act(table, people, rng)
        if any(isinstance(event, events.RoomExpired) for event in table.events):
            return
        yield table
        table = move_on(table, rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_invariants_hold_and_redis_always_has_the_room_as_it_is(seed):
    hosted, stored = None, {}
    for table in play_at_random(seed):
        check_invariants(table)
        if hosted is None or hosted.room is not table.room:
            hosted = HostedRoom(table.room, CIPHER, write_whole=True)
        hosted.note(table.events)
        table.events.clear()
        if write := hosted.take_write():
            stored = {} if write.replace else stored
            stored |= {name.encode(): value for name, value in write.fields.items()}
        hosted.take_deliveries(table.now)
        loaded, _ = read_room(stored)
        # A deadline that changed nothing is not worth a write, and passes again harmlessly.
        # So does one that only moved ghosts.
        for event in machine.tick(loaded, table.now):
            assert loaded.race.racers[event.seat].kind == "ghost"
        assert loaded == table.room


def test_the_outcome_does_not_depend_on_how_often_the_room_is_ticked():
    for table in play_at_random(1):
        lazy, punctual = copy.deepcopy(table.room), copy.deepcopy(table.room)
        for now in range(table.now, table.now + 40_000, 700):
            machine.tick(punctual, now)
        for room in (lazy, punctual):
            machine.tick(room, table.now + 40_000)
        assert lazy == punctual


def test_random_play_reaches_every_mode_phase_and_ending():
    reached = set()
    for seed in SEEDS:
        for table in play_at_random(seed):
            reached |= {table.room.phase, table.race and table.race.variant.name}
            for racer in table.race.racers.values() if table.race else ():
                reached.add(racer.board.restored and f"restored {table.race.variant.name}")
            reached |= {table.race and table.race.ending}
            table.events.clear()
    assert reached >= {"lobby", "setup", "countdown", "racing", "standings"}
    assert reached >= {*variants.BY_NAME, "finished", "time_limit", "host"}
    assert reached >= {"restored solo", "restored classic"}

"""Any inputs in any order keep the room's invariants, and survive being stored."""

import copy
import random
from dataclasses import replace
from typing import get_args

import pytest

from minedash.board import moves
from minedash.board.cells import count_uncovered
from minedash.board.layout import Layout
from minedash.board.sizes import CLASSIC_SHAPES, RACE_PRESETS
from minedash.protocol import client
from minedash.protocol.terms import Format
from minedash.rules import machine, variants
from minedash.rules.match import sides
from minedash.rules.model import events
from minedash.rules.race import ranking
from minedash.rules.race.pacing import FASTEST_PACE_MS
from minedash.rules.race.saves import to_save
from minedash_rooms.hosting.hosted import HostedRoom
from minedash_rooms.storage.cipher import Cipher
from minedash_rooms.storage.records.room import read_room
from minedash_rooms.storage.records.share import read_share, write_share
from tests.support.table import EASY, KEY, MINE, Table, token_of

PEOPLE = ["Ann", "Bob", "Cat", "Dan"]
CIPHER = Cipher(b"key")
SEEDS = range(30)
FORMATS = get_args(Format)
PARTIES = [
    {"format": kind, "teams": teams, "closing_s": 30 * (teams % 2)}
    for kind in FORMATS
    for teams in (0, 1, 2, 3)
]
USE_UP_A_MOVE = ("frozen", "paused", "not_racing")


def any_bot_race(rng):
    recent_ms = rng.choices([0, 4_000, 30_000, 2**31 - 1], k=rng.randrange(4))
    return {"size": rng.choice(["easy", "easy", None, "beginner"]), "recent_ms": recent_ms}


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
            rng.choice([("add_bot", {"level": "easy"}), ("race_bots", any_bot_race(rng))]),
            ("rename", {"name": rng.choice(PEOPLE)}),
            ("set_page_hidden", {"hidden": yes}),
            ("set_lookahead", {"on": yes}),
            ("set_locked", {"locked": rng.random() < 0.2}),
            ("set_handicap", {"seat": seat, "handicap_s": rng.choice([0, 2])}),
            ("set_options", {"penalty": rng.choice(["out", "freeze_3"]), "hidden_boards": yes}),
            ("start_classic", {"size": "easy"}),
            rng.choice(
                [
                    ("set_options", {"format": rng.choice(FORMATS), "teams": rng.randrange(5)}),
                    ("set_help", {"seat": seat, "gentle": yes, "hints": rng.random() < 0.5}),
                    ("set_team", {"seat": seat, "team": rng.randint(1, 3)}),
                    *[(kind, {}) for kind in ("balance_teams", "end_match")],
                    ("follow", {"seat": seat}),
                    ("cheer", {"cheer": "wow"}),
                ]
            ),
        ]
    )


def any_move(table, name, rng):
    racer = table.race and table.race.racers.get(table.seats.get(name))
    seq = max((racer.seq if racer else 0) + rng.choice([1, 1, 1, 1, 1, 1, 0, 2]), 1)
    action = rng.choice(["uncover"] * 4 + ["chord", "flag", "unmark", "question"])
    race = table.room.next_race - 1
    move = {"race": race, "seq": seq, "action": action, "cell": rng.randrange(20, 66)}
    return "move", move | {"flags": rng.choice([None, [], [MINE]])}


def any_layout(table, rng):
    first = table.room.board_request.first_cell
    if first is None:
        return EASY
    shape = CLASSIC_SHAPES["easy"]
    mines = rng.sample([cell for cell in range(shape.area) if cell != first], shape.mines)
    return Layout(shape.width, shape.height, tuple(mines), first)


def finish_job(table, rng, succeeds):
    if table.room.posting:
        table.post()
    elif table.room.variant.days_board:
        table.deal_days_board(counts=succeeds)
    else:
        table.deal(any_layout(table, rng) if succeeds else None)


def act(table, people, rng):
    name, roll = rng.choice(people), rng.random()
    connected = name in table.connections and table.room.seat_of(table.connections[name])
    if (table.room.board_request and roll < 0.5) or (table.room.posting and roll < 0.1):
        finish_job(table, rng, succeeds=roll > 0.05)
    elif roll < 0.15:
        table.wait(rng.choice([0.01, 0.01, 1, 1, 3, 3, 3, 3, 31, 31, 200]))
    elif roll < 0.17:
        table.outage(rng.choice([1, 60]))
    elif not connected:
        if table.rejoin(name):
            table.join(name, former_token=rng.choice([token_of(name), None]), bot=name == "Cat")
    elif roll < 0.18:
        table.cut_off(name, 3)
    elif roll < 0.21:
        table.drop(name)
    elif roll < 0.23:
        table.rejoin(name, take_over=True)
    else:
        kind, fields = any_command(table, rng) if roll < 0.5 else any_move(table, name, rng)
        if roll < 0.3:
            send_twice(table, name, kind, fields | {"id": rng.randrange(10**9)})
        else:
            send_once(table, name, kind, fields)


def send_once(table, name, kind, fields):
    before = copy.deepcopy(table.room)
    if table.send(name, kind, **fields) not in (None, "left", *USE_UP_A_MOVE):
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
        entry = client.Challenge(protocol=1, share="s" * 16, name="Ann", key=KEY)
        fresh.open(machine.challenge, "Ann", entry, record)
        return fresh
    return table


def check_invariants(table):
    room, race = table.room, table.race
    seats, present = room.seats.values(), room.clients_present()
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
    assert all(seat.team in (range(1, room.options.teams + 1) or [None]) for seat in seats)
    paced = [seat for seat in seats if seat.pace_ms is not None]
    assert len(paced) <= 3
    assert all(seat.bot and seat.pace_ms >= FASTEST_PACE_MS for seat in paced)
    if room.match:
        check_match(table.view(None)["match"], room)
    if race is None:
        return
    if race.clock.running and race.variant.clock_stops:
        assert present or race.variant.runs_unattended
        assert race.paused_by is None and race.ending is None
    if race.ending is None:
        assert all((s.number in race.racers) == sides.has_part(room, s) for s in present)
    assert race.limit_ms is None or table.clock_ms <= race.limit_ms
    for racer in race.racers.values():
        board = racer.board
        sharing = [r.seat for r in race.racers.values() if r.board.number == board.number]
        team = [r.seat for r in race.racers.values() if r.board.team == board.team]
        assert board.seats == sharing == (team if board.team else [racer.seat])
        own_moves = [move for move in board.log if move.seat == racer.seat]
        assert board.team or len(own_moves) == len(board.log)
        assert board.uncovered == count_uncovered(board.cells)
        assert (race.percent(board.uncovered) == 100) == (racer.status == "cleared")
        if board.team:
            # A removed player's hits stay on the board, and an overtaken chord is not logged.
            assert sum(race.racers[seat].hits for seat in team) <= board.cells.count("*")
            assert len(own_moves) <= racer.taps <= racer.seq or board.restored
            assert all(
                a == "." for a, c in zip(board.authors, board.cells, strict=True) if c == "."
            )
        elif racer.kind != "ghost":
            assert racer.hits == board.cells.count("*")
            assert len(board.log) <= racer.seq
            assert board.restored or racer.taps == len(board.log)
    if race.standings and race.started and race.layout:
        check_replay(race)


def check_match(match, room):
    rows = match["rows"]
    listed = [player["seat"] for row in rows for player in row["players"]]
    assert len(listed) == len(set(listed))
    assert [row["place"] for row in rows] == sorted(row["place"] for row in rows)
    assert match["played"] <= match["races"] or match["deciding"] or match["winners"] is not None
    if match["winners"] is None:
        assert (match["format"], match["teams"]) == (room.options.format, room.options.teams)
        assert set(listed) <= set(room.seats) and match["awards"] == []
        playing = sum(row["playing"] for row in rows)
        assert not room.is_between_races or playing >= (1 if match["teams"] == 1 else 2)
    else:
        first = [player["seat"] for row in rows if row["place"] == 1 for player in row["players"]]
        assert match["winners"] == first or (match["teams"], match["winners"]) == (1, [])
        assert room.is_between_races and not any(row["playing"] for row in rows)
        assert all(set(award["seats"]) <= set(listed) for award in match["awards"])


def check_replay(race):
    record, classic = ranking.record(race), race.variant.classic_moves
    for racer in record.racers:
        cells, hits, last_safe_ms = racer.start.cells, racer.start.cells.count("*"), 0
        for move in racer.moves:
            outcome = moves.play(record.layout, cells, move.action, move.cell, classic=classic)
            is_own = not racer.standing["team"] or move.seat == racer.standing["seat"]
            cells, hits = outcome.cells, hits + is_own * len(outcome.hits)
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
    game = "daily" if seed >= 25 else "classic" if seed % 5 == 0 else "race"
    table = Table("Ann", game=game, key=KEY)
    table.room.options.spec = RACE_PRESETS["easy"]
    people = [*PEOPLE[: 1 + seed % 4], "Ann"]
    for _ in range(300):
        act(table, people, rng)
        if any(isinstance(event, events.RoomExpired) for event in table.events):
            return
        yield table
        table = move_on(table, rng)


def party_at_random(seed, options):
    """As `play_at_random`, but hurried along, so that matches are played to their end."""
    rng, table = random.Random(seed), Table(*PEOPLE)
    table.send("Ann", "set_options", size="easy", **options)
    for _ in range(200):
        room, roll = table.room, rng.random()
        host = next((name for name, seat in table.seats.items() if seat == room.host), None)
        racers = [seat for seat in room.clients_present() if room.is_playing(seat)]
        if roll < 0.5 or not room.clients_present():
            act(table, PEOPLE, rng)
        elif room.board_request:
            table.deal()
        elif room.is_between_races and roll > 0.95:
            send_once(table, host, "race_bots", any_bot_race(rng))
        elif room.is_between_races:
            table.send(host, "open_setup" if room.phase == "lobby" else "start_race")
        elif room.phase == "countdown" or not racers:
            table.wait(3)
        elif roll < 0.65:
            table.send(host, "end_race")
        else:
            seat = rng.choice(racers).number
            name = next(name for name in table.seats if table.seats[name] == seat)
            for cell in sorted(set(range(63)) - set(EASY.mines))[: rng.choice([40, 63])]:
                if table.racer(name).cells[cell] == ".":
                    table.move(name, "uncover", cell)
        if any(isinstance(event, events.RoomExpired) for event in table.events):
            return
        yield table


@pytest.mark.parametrize("seed", SEEDS)
def test_the_invariants_hold_and_redis_always_has_the_room_as_it_is(seed):
    check_each(play_at_random(seed))


@pytest.mark.parametrize(("seed", "options"), list(enumerate(PARTIES)), ids=str)
def test_they_hold_in_every_format_with_and_without_teams(seed, options):
    check_each(party_at_random(seed, options))


def test_random_parties_reach_podiums_deciding_races_and_people_who_sit_a_race_out():
    reached = set()
    for seed, options in enumerate(PARTIES):
        for table in party_at_random(seed, options):
            if match := table.room.match:
                reached |= {match.podium and match.format, match.deciding and "deciding"}
                reached.add(table.room.live_race and len(table.race.racers) < 4 and "sitting out")
                reached.add(races_matched_bots(table.room) and "matched bots")
            table.events.clear()
    assert reached >= {*FORMATS, "deciding", "sitting out", "matched bots"} - {"single"}


def races_matched_bots(room):
    return bool(room.live_race) and any(seat.pace_ms for seat in room.seats.values())


def check_each(tables):
    hosted, stored = None, {}
    for table in tables:
        check_invariants(table)
        if hosted is None or hosted.room is not table.room:
            hosted = HostedRoom(table.room, CIPHER, write_whole=True)
        hosted.note(table.events)
        table.events.clear()
        if write := hosted.take_write():
            stored = {} if write.replace else stored
            stored |= {name.encode(): value for name, value in write.fields.items()}
        hosted.take_deliveries(table.now)
        hosted.take_progress(table.now)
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
            reached.add(races_matched_bots(table.room) and "matched bots")
            table.events.clear()
    assert reached >= {"lobby", "setup", "countdown", "racing", "standings"}
    assert reached >= {*variants.BY_NAME, "finished", "time_limit", "host"}
    assert reached >= {"restored solo", "restored classic", "matched bots"}

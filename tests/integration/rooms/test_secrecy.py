"""Every byte sent to players and a TV, held against what each had earned at that moment."""

import asyncio
import base64

import orjson
import pytest
from pydantic import TypeAdapter
from redis import Redis

from minedash.board.cells import uncovered_mask
from minedash.board.lookahead import Lookahead
from minedash.board.moves import play
from minedash.protocol.server import ServerMessage
from minedash_rooms.storage.records.room import read_room
from minedash_rooms.storage.redis import keys
from tests.support.racing import find_mine, racing

DOCUMENTED = TypeAdapter(ServerMessage)


def stored_room(stack, code):
    with Redis.from_url(stack.redis_url) as redis:
        return redis.hgetall(keys.room(code))


def traffic(player):
    """Fails on any field that the protocol does not list."""
    for raw in player.received:
        DOCUMENTED.validate_json(raw, extra="forbid")
    return [orjson.loads(raw) for raw in player.received]


def earned(player, layout):
    """The player's board after each of their own moves, worked out from the layout."""
    boards = [layout.opened]
    for move in player.acknowledged:
        outcome = play(layout, boards[-1], move.action, move.cell, classic=False)
        boards.append(boards[-1] if move.refusal else outcome.cells)
    return boards


def miniatures(messages):
    races = (m if m["type"] == "progress" else m.get("race") for m in messages)
    racers = (racer for race in races if isinstance(race, dict) for racer in race["racers"])
    return [(racer["seat"], racer["miniature"]) for racer in racers if racer["miniature"]]


@pytest.fixture
async def party(stack, enter):
    ann = await enter(stack)
    return (
        ann,
        await enter(stack, "join", code=ann.code),
        await enter(stack, "watch", code=ann.code),
    )


async def test_nobody_is_sent_anything_that_they_have_not_earned(stack, party):
    ann, bob, tv = party
    await racing(*party, size="hard", penalty="out")
    mine = await find_mine(bob)
    await bob.play("flag", mine)
    await bob.play("unmark", mine)
    await bob.play("uncover", mine)
    await ann.solve(moves=5)
    ann.link.drop()
    await ann.wait_for(lambda: ann.welcomes == 2 and ann.cells)
    ann.send("end_race")
    await asyncio.gather(*(player.wait_phase("standings") for player in party))

    stored = stored_room(stack, ann.code)
    layout = read_room(stored)[0].race.layout
    boards = {player.seat: earned(player, layout) for player in (ann, bob)}
    for player in party:
        messages = traffic(player)
        assert {m["type"] for m in messages} <= {"welcome", "room", "board", "progress", "pong"}
        own = [m for m in messages if m["type"] == "board" and m["cells"]]
        assert bool(own) == (player is not tv)
        assert all(m["cells"] == boards[player.seat][m["seq"]] for m in own)
        assert all(not m["blast"] for m in own if player is ann)
        assert not any("ahead" in m for m in messages)
        assert miniatures(messages)
        for seat, mask in miniatures(messages):
            assert mask in map(uncovered_mask, boards[seat])
        for other in {ann, bob} - {player}:
            assert other.token.encode() not in b"".join(player.received)
        first_board = next((i for i, m in enumerate(messages) if m.get("cells")), len(messages))
        phases = [m["phase"] for m in messages[:first_board] if m["type"] == "room"]
        assert player is tv or phases[-1] == "racing"

    kept = b"".join(stored.values()).decode() + "".join(p.log() for p in stack.processes)
    assert ann.token not in kept and bob.token not in kept


async def test_lookahead_goes_to_the_connection_that_asked_and_follows_its_own_cells(stack, party):
    ann, bob, tv = party
    ann.send("set_lookahead", on=True)
    await racing(*party, size="hard")
    await asyncio.gather(ann.solve(moves=5), bob.solve(moves=10))
    layout = read_room(stored_room(stack, ann.code))[0].race.layout
    boards = [m for m in traffic(ann) if m["type"] == "board"]
    assert {m["cells"] is None for m in boards} == {True, False}
    for board in boards:
        assert board.get("ahead") == (board["cells"] and Lookahead(layout).ahead(board["cells"]))

    ann.link.drop()
    await ann.wait_for(lambda: ann.welcomes == 2 and "ahead" not in ann.board)
    assert b"ahead" not in b"".join(bob.received + tv.received)


async def test_flagging_a_mine_and_a_safe_square_look_the_same_and_the_save_is_sealed(stack, enter):
    ann = await enter(stack, game="solo")
    await racing(ann)
    opened = await ann.wait_board()
    layout = read_room(stored_room(stack, ann.code))[0].race.layout
    safe = next(c for c, shown in enumerate(opened) if shown == "." and c not in layout.mines)

    answers = []
    for cell in (layout.mines[0], safe):
        before = len(ann.received)
        await ann.play("flag", cell)
        (answer,) = (m for m in traffic(ann)[before:] if m["type"] != "pong")
        assert answer["cells"] == opened[:cell] + "F" + opened[cell + 1 :]
        assert layout.solution.encode() not in base64.urlsafe_b64decode(answer["save"])
        answers.append(answer | {"cells": "", "seq": 0, "taps": 0, "save": ""})
        await ann.play("unmark", cell)
    assert answers[0] == answers[1]


async def test_hidden_boards_send_only_percentages_until_the_race_ends(party):
    ann, bob, tv = party
    await racing(*party, hidden_boards=True)
    await bob.solve()
    for player in party:
        await player.wait_for(lambda p=player: p.race["racers"][1]["percent"] == 100)
        assert miniatures(traffic(player)) == []
    ann.send("end_race")
    await tv.wait_phase("standings")
    assert miniatures(traffic(tv))


async def test_a_handicapped_player_gets_neither_board_nor_miniatures_even_by_reloading(party):
    ann, bob, _ = party
    ann.send("set_handicap", seat=ann.seat, handicap_s=120)
    await racing(*party)
    await bob.solve()
    await ann.wait_for(lambda: ann.race["racers"][1]["percent"] == 100)
    ann.link.drop()
    await ann.wait_for(lambda: ann.welcomes == 2)
    assert (await ann.play("uncover", 0)).refusal == "not_racing"
    messages = traffic(ann)
    assert miniatures(messages) == []
    assert {m["cells"] for m in messages if m["type"] == "board"} == {None}


def shown_cells(player, race):
    """Every position with numbers or flags that came for this race, with the type that had it."""
    views = (m for m in traffic(player) if m.get("cells") and m["race"] == race)
    return [(view["type"], view["cells"]) for view in views]


async def test_no_team_learns_anothers_numbers_or_flags_nor_does_a_teammate_who_is_out(
    stack, enter, party
):
    ann, bob, tv = party
    cat, dan = [await enter(stack, "join", code=ann.code) for _ in range(2)]
    for player in (ann, bob, cat, dan):
        player.send("set_lookahead", on=True)
    await racing(ann, bob, cat, dan, tv, size="hard", penalty="out", teams=2)
    opened = await cat.wait_board()
    mine = await find_mine(dan)
    await dan.play("uncover", mine)
    last_seen = dan.cells
    await ann.play("flag", next(c for c, shown in enumerate(last_seen) if shown == "."))
    await ann.solve(moves=10)
    await bob.solve(moves=2)
    await cat.wait_for(lambda: cat.cells == bob.cells)
    for player in (dan, cat):
        player.send("follow", seat=ann.seat)
        await player.expect("error", key="not_cleared")
        player.link.drop()
        await player.wait_for(lambda p=player: p.welcomes == 2)
        await player.play("flag" if player is dan else "unmark", mine)

    layout = read_room(stored_room(stack, ann.code))[0].race.layout
    theirs = {("board", cells) for cells in earned(bob, layout)}
    assert {("board", opened)} < set(shown_cells(cat, 1)) <= theirs
    assert set(shown_cells(bob, 1)) == theirs and shown_cells(tv, 1) == []
    for board in (m for m in traffic(bob) + traffic(cat) if m.get("cells")):
        assert set(board["authors"]) <= {".", "1"}
        assert board.get("ahead") in (None, Lookahead(layout).ahead(board["cells"]))

    since_out = [m for m in traffic(dan) if m["type"] == "board" and m["status"] == "out"]
    assert ann.cells != last_seen and len(since_out) > 1
    assert {board["cells"] for board in since_out} == {last_seen}
    assert {digit for board in since_out for digit in board.get("ahead", "")} == {"."}


async def test_whoever_is_knocked_out_gets_no_number_and_a_clear_earns_numbers_but_no_flags(
    stack, enter, party
):
    ann, bob, tv = party
    cat = await enter(stack, "join", code=ann.code)
    await racing(ann, bob, cat, tv, format="knockout")
    await asyncio.gather(ann.solve(moves=1), bob.solve(moves=1))
    ann.send("end_race")
    ann.send("start_race")
    await bob.wait_for(lambda: bob.race["race"] == 2 and bob.cells)
    await ann.wait_for(lambda: ann.race["race"] == 2 and ann.cells)
    await ann.solve()
    for player in (ann, cat):
        player.send("follow", seat=bob.seat)
    await cat.expect("error", key="not_cleared")
    cat.send("get_review", seat=bob.seat)
    await cat.expect("error", code="out_of_turn")
    await bob.play("flag", read_room(stored_room(stack, ann.code))[0].race.layout.mines[0])
    await bob.solve(moves=1)
    unflagged = ("rival_board", bob.cells.replace("F", "."))
    await ann.wait_for(lambda: unflagged in shown_cells(ann, 2))
    cat.link.drop()
    await cat.wait_for(lambda: cat.welcomes == 2)
    cat.send("cheer", cheer="clap")
    for player in (ann, cat, tv):
        await player.wait_for(lambda p=player: any(m["type"] == "cheers" for m in traffic(p)))
    await bob.play("flag", 0)

    assert not any("F" in cells for kind, cells in shown_cells(ann, 2) if kind == "rival_board")
    assert shown_cells(cat, 2) == shown_cells(tv, 2) == []
    assert {m["type"] for m in traffic(bob)}.isdisjoint({"rival_board", "cheers"})

import asyncio
from contextlib import suppress

import httpx
import nats
import pytest

from minedash.board.sizes import RACE_SHAPES, Shape, custom_spec, most_mines
from minedash.bus import calls
from minedash.bus.fair_queue import Asker
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import LESSONS
from minedash.rules.model.room import BoardRequest
from minedash.runtime.clock import SystemClock
from minedash.runtime.nats_bus import NatsBus
from minedash_cli.player import Player
from minedash_rooms import boardgen as jobs
from tests.support.proofs import assert_steps_hold
from tests.support.solving import assert_proof_holds, clears_by_deduction


@pytest.fixture
async def bus(stack):
    client = await nats.connect(stack.nats_url)
    yield NatsBus(client)
    await client.close()


async def deal(bus, size):
    """An empty stock refuses rather than keep its asker waiting, so ask again."""
    while True:
        with suppress(RefusalError):
            return await calls.DEAL_RACE.ask(bus, calls.RaceBoardQuery(size))


async def test_boards_keep_coming_past_the_first_stock_and_none_comes_twice(stack, bus):
    boards = []
    for _ in range(12):
        boards += await asyncio.gather(*(deal(bus, "hard") for _ in range(50)))
    assert len(set(boards)) == 600
    assert {len(board.mines) for board in boards} == {RACE_SHAPES["hard"].mines}
    assert clears_by_deduction(boards[-1])
    (boardgen,) = stack.replicas("boardgen")
    assert boardgen.metric("minedash_boards_dealt_total", game="race", size="hard") >= 600
    assert boardgen.metric("minedash_board_stock", size="easy") > 0


@pytest.mark.parametrize("no_guess", [False, True])
async def test_a_classic_board_is_dealt_for_the_cell_that_was_clicked(bus, no_guess):
    board = await calls.DEAL_CLASSIC.ask(bus, calls.ClassicBoardQuery("hard", 479, no_guess))
    assert (board.width, board.height, len(board.mines), board.opening) == (30, 16, 99, 479)
    assert 479 not in board.mines
    assert clears_by_deduction(board) or not no_guess


@pytest.mark.parametrize("cell", [-1, 64])
async def test_a_first_cell_off_the_board_is_refused(bus, cell):
    with pytest.raises(RefusalError) as refusal:
        await calls.DEAL_CLASSIC.ask(bus, calls.ClassicBoardQuery("easy", cell, no_guess=True))
    assert refusal.value.code == "out_of_range"


@pytest.mark.parametrize(
    ("query", "key"),
    [
        (calls.RaceBoardQuery("beginner"), "no_such_size"),
        (calls.RaceBoardQuery("custom"), "no_such_size"),
        (calls.RaceBoardQuery("custom", shape=Shape(5, 5, 24)), "no_board"),
        (calls.RaceBoardQuery("custom", shape=Shape(31, 5, 1)), "no_board"),
        (calls.ClassicBoardQuery("expert", 0, no_guess=False), "no_such_size"),
        (calls.ClassicBoardQuery("custom", 0, no_guess=True, shape=Shape(5, 5, 24)), "no_board"),
    ],
)
async def test_a_board_that_cannot_be_made_is_refused(bus, query, key):
    call = calls.DEAL_RACE if isinstance(query, calls.RaceBoardQuery) else calls.DEAL_CLASSIC
    with pytest.raises(RefusalError) as refusal:
        await call.ask(bus, query)
    assert refusal.value.key == key


async def test_the_largest_and_densest_board_is_played_saved_reviewed_and_shared(make_stack):
    stack = make_stack(replicas={"bots": 0}, settings={"actions_burst": 1000})
    mines = most_mines(30, 30, no_guess=True)
    async with Player(stack.url, game="solo") as ann:
        ann.send("set_options", size="custom", width=30, height=30, mines=mines)
        ann.send("start_race")
        await ann.solve(moves=5)
        ann.send("get_hint")
        assert (await ann.expect("hint"))["proof"]
        async with Player(stack.url, "restore", save=ann.board["save"]) as restored:
            assert await restored.wait_board() == ann.cells
        await ann.solve()
        await ann.wait_phase("standings")
        ann.send("get_review", seat=ann.seat)
        assert {step["verdict"] for step in (await ann.expect("review"))["steps"]} == {"proved"}
        ann.send("share_race")
        share = (await ann.expect("shared"))["share"]
    async with Player(stack.url, "challenge", share=share) as bob:
        assert len(await bob.wait_board()) == 900


async def test_a_hint_comes_with_its_proof(bus):
    board = await deal(bus, "medium")
    query = calls.HintQuery(board.width, board.height, len(board.mines), board.opened)
    hint = await calls.FIND_HINT.ask(bus, query)
    assert_proof_holds(board, board.opened, hint)
    assert hint["steps"][-1]["safe"][0] == hint["cell"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_puzzle_is_served(stack, lesson):
    puzzle = httpx.get(f"{stack.url}/api/puzzles/{lesson}").json()
    assert puzzle["pattern"] == lesson
    assert_steps_hold(puzzle["width"], puzzle["cells"], puzzle["steps"], total=None)


@pytest.mark.parametrize("lesson", ["two_numbers", "1-2-1", "%00"])
def test_there_is_no_puzzle_for_what_is_no_lesson(stack, lesson):
    answer = httpx.get(f"{stack.url}/api/puzzles/{lesson}")
    assert (answer.status_code, answer.json()["code"]) == (400, "malformed")


async def test_a_game_played_by_deduction_is_reviewed_as_proved_throughout(stack):
    async with Player(stack.url, "create", game="solo") as player:
        player.send("start_race")
        await player.solve()
        await player.wait_phase("standings")
        player.send("get_review", seat=player.seat)
        review = await player.expect("review")
        assert len(review["steps"]) == player.board["taps"]
    assert {step["verdict"] for step in review["steps"]} == {"proved"}
    assert [step["proof"] is None for step in review["steps"]].count(True) == 1


async def test_a_replica_that_is_stopped_first_answers_what_it_was_asked(make_stack):
    stack = make_stack(replicas={"gateway": 0, "rooms": 0, "bots": 0})
    (boardgen,) = stack.replicas("boardgen")
    client = await nats.connect(stack.nats_url)
    bus = NatsBus(client)
    query = calls.ClassicBoardQuery("hard", 0, no_guess=True)
    asked = [asyncio.create_task(calls.DEAL_CLASSIC.ask(bus, query)) for _ in range(5)]
    await asked[0]
    boardgen.terminate()
    assert len(set(await asyncio.gather(*asked))) == 5
    await client.close()


async def test_rooms_asks_again_after_a_fault_but_not_after_a_spent_budget(make_stack):
    stack = make_stack(replicas={"gateway": 0, "rooms": 0, "bots": 0, "boardgen": 0})
    client = await nats.connect(stack.nats_url)
    bus, answers = NatsBus(client), ["internal", "busy", "no_board"]

    async def refuse(_):
        raise RefusalError(answers.pop(0))

    await calls.DEAL_RACE.serve(bus, refuse)
    with pytest.raises(RefusalError):
        await jobs.deal(bus, SystemClock(), BoardRequest(1, custom_spec(Shape(9, 9, 9))), Asker())
    assert answers == ["no_board"]
    await client.close()

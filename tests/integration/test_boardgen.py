import asyncio
from contextlib import suppress

import nats
import pytest

from minedash.board.sizes import RACE_SHAPES
from minedash.bus import calls
from minedash.protocol.errors import RefusalError
from minedash.runtime.nats_bus import NatsBus
from minedash_cli.player import Player
from tests.support.solving import assert_proof_holds, clears_by_deduction


@pytest.fixture
async def bus(stack):
    client = await nats.connect(stack.nats_url)
    yield NatsBus(client)
    await client.close()


async def deal(bus, size):
    """An empty stock refuses rather than keep its asker waiting, so ask again, as rooms does."""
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


async def test_a_hint_comes_with_its_proof(bus):
    board = await deal(bus, "medium")
    query = calls.HintQuery(board.width, board.height, len(board.mines), board.opened)
    assert_proof_holds(board, board.opened, await calls.FIND_HINT.ask(bus, query))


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

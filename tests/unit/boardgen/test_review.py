from collections import Counter
from random import Random

import numpy as np
import orjson
import pytest

from minedash.board.cells import COVERED, DIGITS, MINE
from minedash.board.layout import Layout
from minedash.board.moves import play
from minedash.board.sizes import CLASSIC_SHAPES, RACE_PRESETS, Shape
from minedash.rules.model.log import LoggedMove, MoveLog, Start
from minedash.rules.model.record import RaceRecord, RacerRecord
from minedash_boardgen.analysis.review import review_of
from minedash_boardgen.making.deal import race_batch
from minedash_boardgen.steps import finish
from tests.support.proofs import assert_steps_hold
from tests.support.solving import (
    assert_proof_holds,
    assert_proves_a_mine,
    could_be_safe,
    drawn,
    random_layout,
)

WIDTH, HEIGHT, PICTURE = drawn(
    """
    ......
    ..*...
    ....*.
    """
)
LAYOUT = Layout(WIDTH, HEIGHT, tuple(c for c, shown in enumerate(PICTURE) if shown == MINE), 0)
# It opens as  01....
#              01....
#              01....
SAFE, OTHER_SAFE, CENTRE_MINE, UNPROVED = 2, 14, 8, 5


def review(moves, layout=LAYOUT, *, mode="race", status="racing", duration_ms=0, **log):
    """A move is (at_ms, action, cell), with a seat after them if it is a teammate's."""
    cells = COVERED * len(layout.solution) if mode == "classic" else layout.opened
    log = {"start": Start(0, cells), "restored": False, "overflowed": False} | log
    logged = MoveLog.of(LoggedMove(*move[:3], percent=0, seat=(*move, 7)[3]) for move in moves)
    racer = RacerRecord(
        standing={"seat": 7, "status": status, "gentle": False}, moves=logged, **log
    )
    record = RaceRecord(3, mode, RACE_PRESETS["easy"], "freeze_5", layout, duration_ms, [racer])
    return finish(review_of(record, racer))


def verdicts(result):
    return [step["verdict"] for step in result["steps"]]


def positions(result):
    """(cells, proof) at the start and after each step, as a client rebuilds them."""
    cells = list(result["start_cells"])
    for step in [{"changes": [], "proof": result["start_proof"]}, *result["steps"]]:
        for cell, shown in step["changes"]:
            cells[cell] = shown
        yield "".join(cells), None if step["proof"] is None else result["proofs"][step["proof"]]


def test_each_move_is_proved_a_guess_or_no_risk_at_all():
    result = review(
        [
            (100, "uncover", UNPROVED),
            (200, "uncover", SAFE),
            (300, "uncover", SAFE),
            (400, "flag", 17),
            (500, "uncover", CENTRE_MINE),
        ]
    )
    assert verdicts(result) == ["guess", "proved", None, None, "mistake"]
    assert [step["mines"] for step in result["steps"]] == [[], [], [], [], [CENTRE_MINE]]
    assert (result["race"], result["seat"], result["missing"]) == (3, 7, None)


def test_a_hit_on_a_square_that_might_have_been_safe_is_only_a_guess():
    assert verdicts(review([(1, "uncover", 16)])) == ["guess"]


def test_a_chord_is_judged_by_the_numbers_and_not_by_its_flags():
    assert verdicts(review([(1, "flag", CENTRE_MINE), (2, "chord", 7)])) == [None, "proved"]
    assert verdicts(review([(1, "flag", SAFE), (2, "chord", 7)])) == [None, "mistake"]


def test_classics_first_click_is_no_guess_and_a_lost_board_has_no_proof():
    moves = [(0, "question", 5), (0, "uncover", 0), (900, "uncover", CENTRE_MINE)]
    result = review(moves, mode="classic", status="out")
    assert verdicts(result) == [None, None, "mistake"]
    assert [proof is not None for _, proof in positions(result)] == [False, False, True, False]
    assert (16, "M") in result["steps"][-1]["changes"]


def test_stalls_are_the_longest_waits_between_uncovers_with_freezes_left_out():
    moves = [
        (12_000, "uncover", CENTRE_MINE),
        (20_000, "flag", 16),
        (21_000, "uncover", SAFE),
        (22_500, "uncover", OTHER_SAFE),
    ]
    result = review(moves, start=Start(10_000, LAYOUT.opened), duration_ms=30_000)
    assert [(stall["from_ms"], stall["to_ms"]) for stall in result["stalls"]] == [
        (22_500, 30_000),
        (17_000, 21_000),
        (10_000, 12_000),
    ]


def test_the_freeze_that_a_restored_game_begins_in_is_no_stall():
    start = Start(10_000, LAYOUT.opened, frozen_until_ms=14_000)
    result = review([(16_000, "uncover", SAFE)], start=start, restored=True)
    assert result["stalls"] == [{"from_ms": 14_000, "to_ms": 16_000}]


@pytest.mark.parametrize(
    ("log", "end_ms"),
    [({}, 9_000), ({"status": "out"}, 500), ({"overflowed": True}, 500)],
)
def test_a_review_runs_to_the_end_of_the_race_only_if_the_log_does(log, end_ms):
    result = review([(500, "uncover", SAFE)], duration_ms=9_000, **log)
    assert result["end_ms"] == end_ms
    assert bool(result["stalls"]) == (end_ms == 9_000)


@pytest.mark.parametrize(
    ("log", "moves", "words"),
    [
        ({"restored": True}, "first", "moves before that are missing"),
        ({"overflowed": True}, "last", "last ones are missing"),
        ({"restored": True, "overflowed": True}, "both", "first and last moves are missing"),
    ],
)
def test_a_review_says_which_moves_are_missing(log, moves, words):
    assert review([], **log)["missing_moves"] == moves
    assert words in review([], **log)["missing"]


def test_a_review_replays_to_the_same_boards_with_a_proof_for_each_unfinished_one():
    rng = Random(1)
    for layout in list(race_batch("medium", 64, np.random.default_rng(1))):
        boards, moves, cleared = [layout.opened], [], False
        while not cleared:
            action = rng.choice(["uncover", "uncover", "chord", "flag", "unmark", "unmark"])
            cell = rng.choice(
                [
                    c
                    for c, shown in enumerate(boards[-1])
                    if (shown in DIGITS) == (action == "chord")
                ]
            )
            cells, _, _, cleared = play(layout, boards[-1], action, cell, classic=False)
            boards.append(cells)
            moves.append((len(moves), action, cell))
        replayed = list(positions(review(moves, layout, status="cleared")))
        assert [cells for cells, _ in replayed] == boards
        assert replayed.pop()[1] is None
        for cells, proof in replayed:
            assert_proof_holds(layout, cells, proof)


def test_every_safe_move_and_every_mistake_has_a_sound_proof_about_its_own_square():
    rng, seen = Random(3), Counter()
    for _ in range(150):
        layout = random_layout(Shape(6, 5, 7), rng)
        order = rng.sample(range(30), 30)
        result = review([(at, "uncover", cell) for at, cell in enumerate(order)], layout)
        for (cells, _), step in zip(positions(result), result["steps"], strict=False):
            verdict, cell = step["verdict"], step["cell"]
            assert (step["move_proof"] is not None) == (verdict in ("proved", "mistake"))
            if verdict == "guess":
                numbers = [c for c, shown in enumerate(cells) if shown in DIGITS]
                shown_mines = [c for c, shown in enumerate(cells) if shown == MINE]
                assert could_be_safe(6, cells, cell, numbers, shown_mines, total=7)
            elif verdict:
                proof = result["proofs"][step["move_proof"]]
                assert proof["cell"] == cell
                check = assert_proof_holds if verdict == "proved" else assert_proves_a_mine
                check(layout, cells, proof)
                indices = result["steps_of_proofs"][step["move_proof"]]
                steps = [result["proof_steps"][index] for index in indices]
                assert_steps_hold(6, cells, steps, total=7)
                assert steps[-1]["safe" if verdict == "proved" else "mines"][0] == cell
                seen[verdict, proof["reason"].split()[0]] += 1
    kinds = {(verdict, word) for verdict in ("proved", "mistake") for word in ("The", "With")}
    assert set(seen) >= kinds | {("mistake", "Every")}


def test_a_chord_is_explained_by_its_own_number():
    result = review([(1, "uncover", SAFE), (2, "flag", CENTRE_MINE), (3, "chord", SAFE)])
    assert result["proofs"][result["steps"][-1]["move_proof"]]["numbers"] == [SAFE]


def causes(result):
    return [(own["cause"], own["at_ms"], own["cell"]) for own in result["puzzles"]]


def test_a_hit_becomes_a_puzzle_of_the_position_before_it_without_the_wrong_flags():
    moves = [(100, "flag", SAFE), (200, "question", 5), (300, "uncover", CENTRE_MINE)]
    (own,) = review(moves)["puzzles"]
    assert (own["cause"], own["at_ms"], own["cell"]) == ("hit", 300, CENTRE_MINE)
    assert own["puzzle"]["cells"] == LAYOUT.opened
    assert (own["puzzle"]["safe"], own["puzzle"]["mines"]) == ([SAFE, OTHER_SAFE], [CENTRE_MINE])
    assert own["mistake"][-1]["mines"][0] == CENTRE_MINE


def test_a_guess_is_a_puzzle_only_if_something_was_provable():
    assert causes(review([(100, "uncover", UNPROVED)])) == [("guess", 100, UNPROVED)]
    forced = review([(0, "uncover", 7), (100, "uncover", 0)], mode="classic")
    assert (verdicts(forced), causes(forced)) == ([None, "guess"], [])


def test_forced_guesses_do_not_crowd_out_a_later_one_that_could_be_avoided():
    moves = [(at_ms, "uncover", cell) for at_ms, cell in enumerate((1, 2, 7, 3))]
    result = review(moves, mode="classic")
    assert verdicts(result) == [None, "guess", "guess", "guess"]
    assert causes(result) == [("guess", 3, 3)]


def test_the_same_answer_missed_twice_is_one_puzzle():
    assert causes(review([(1, "uncover", UNPROVED), (2, "uncover", 16)])) == [("hit", 2, 16)]


def test_a_stall_is_a_puzzle_if_it_was_long_for_this_player_as_it_stood_before_any_flag():
    def moves(first_ms, gap_ms):
        taps = [(first_ms + n * gap_ms, "uncover", c) for n, c in enumerate((SAFE, OTHER_SAFE, 3))]
        return [(first_ms - 1, "flag", CENTRE_MINE), *taps]

    (own,) = review(moves(9_000, 500))["puzzles"]
    assert (own["cause"], own["cell"], own["stalled_ms"]) == ("stall", None, 9_000)
    assert own["puzzle"]["cells"] == LAYOUT.opened
    assert review(moves(9_000, 8_000))["puzzles"] == review(moves(2_000, 100))["puzzles"] == []


def test_someone_who_never_moved_did_not_stall():
    assert review([], duration_ms=60_000)["puzzles"] == []


def test_on_a_teams_board_only_a_players_own_moves_count():
    result = review([(9_000, "uncover", 16, 3), (9_500, "uncover", CENTRE_MINE)])
    assert (causes(result), result["pattern_times"]) == ([("hit", 9_500, CENTRE_MINE)], [])


def test_time_beyond_the_usual_wait_and_a_freeze_are_put_down_to_the_pattern_that_was_needed():
    moves = [(4_000, "uncover", CENTRE_MINE), (10_000, "uncover", SAFE)]
    assert review([*moves, (11_000, "uncover", OTHER_SAFE)])["pattern_times"] == [
        {"pattern": "one_number", "count": 2, "lost_ms": 0},
        {"pattern": "one_one", "count": 1, "lost_ms": 3_000 + 5_000},
    ]


def test_every_puzzle_of_a_careless_game_is_sound():
    rng, count = Random(4), 0
    for layout in list(race_batch("easy", 256, np.random.default_rng(4))):
        moves = [(n, rng.choice(["uncover", "flag"]), rng.randrange(63)) for n in range(12)]
        for own in review(moves, layout)["puzzles"]:
            cells, steps = own["puzzle"]["cells"], own["puzzle"]["steps"]
            assert_steps_hold(layout.width, cells, steps, len(layout.mines))
            assert_steps_hold(layout.width, cells, own["mistake"], len(layout.mines))
            assert steps[-1]["safe"][0] in own["puzzle"]["safe"]
            assert not set(own["puzzle"]["safe"]) & set(layout.mines)
            assert set(own["puzzle"]["mines"]) <= set(layout.mines)
            count += 1
    assert count > 50


def test_the_longest_and_wildest_log_still_fits_one_message():
    rng = Random(2)
    layout = random_layout(CLASSIC_SHAPES["hard"], rng)
    safe = [cell for cell, shown in enumerate(layout.solution) if shown in DIGITS[1:]]
    rng.shuffle(safe)
    fidgets = ("question", "flag", "unmark", "flag", "unmark", "uncover")
    moves = [(10**8, action, cell) for cell in safe for action in fidgets]
    moves += [(10**8, "flag", layout.mines[0])] * 2000
    result = review(moves[:2000], layout, mode="classic")
    assert {"proved", "guess", "unknown"} <= set(verdicts(result))
    assert len(orjson.dumps(result)) < 500_000


def test_flags_that_go_on_and_off_where_the_mines_must_be_counted_keep_a_review_small():
    # Each mine has a number of its own, and only their total shows that the last square is safe.
    width, height, picture = drawn(" ".join(["......" * 5, ".*..*." * 5, "......" * 5] * 10))
    mines = (*(cell for cell, shown in enumerate(picture) if shown == MINE), 868, 869, 898)
    layout = Layout(width, height, tuple(sorted(set(mines))), 0)
    start = "".join(
        COVERED if shown == MINE or cell == 899 else shown
        for cell, shown in enumerate(layout.solution)
    )
    rng, flagged, moves = Random(5), set(), []
    for at_ms in range(400):
        mine = rng.choice(layout.mines)
        flagged ^= {mine}
        moves.append((at_ms, "flag" if mine in flagged else "unmark", mine))
    result = review(moves, layout, mode="classic", start=Start(0, start))
    assert {proof["rule"] for proof in result["proofs"]} == {"all_found"}
    assert len(result["steps_of_proofs"][result["start_proof"]]) > 90
    assert len(orjson.dumps(result)) < 150_000

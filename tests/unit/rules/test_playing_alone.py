import pytest

from minedash.protocol import client
from minedash.rules import machine
from minedash.rules.model import events
from minedash.rules.model.log import Start
from minedash.rules.race import ranking
from minedash.rules.race.saves import to_save
from tests.support.table import MINE, OTHER_MINE, OTHER_SAFE, SAFE, Table, challenge_of, layout_of

CLASSIC = layout_of("""
    o.......
    ........
    ........
    *.*.*.*.
    .*.*.*.*
    ........
    ........
    *......*
""")


def restored(table, shown_ms=0, after_s=0):
    save = to_save(table.race, table.racer("Ann"), table.now)
    fresh = Table(None)
    fresh.now = table.now + after_s * 1000
    fresh.open(machine.restore, "Ann", client.Restore(protocol=1, save="", clock_ms=shown_ms), save)
    return fresh


class TestSolo:
    @pytest.fixture
    def table(self):
        table = Table("Ann", game="solo")
        table.watch("TV")
        table.count_down(penalty="out")
        return table

    def test_it_has_no_countdown_limit_or_end_and_a_mine_always_freezes(self, table):
        assert (table.room.phase, table.race.variant.name) == ("racing", "solo")
        table.wait(3600)
        assert table.send("Ann", "end_race") == "out_of_turn"
        table.move("Ann", "uncover", MINE)
        assert table.board("Ann")["frozen_until_ms"] == 3_605_000

    def test_hiding_the_tab_pauses_and_showing_it_resumes_at_once(self, table):
        table.wait(2)
        table.send("Ann", "set_page_hidden", hidden=True)
        table.wait(100)
        assert table.board("Ann")["cells"] is None
        table.send("Ann", "set_page_hidden", hidden=False)
        assert (table.clock_ms, table.race.clock.running) == (2000, True)

    def test_losing_the_connection_pauses_until_the_player_is_back(self, table):
        table.drop("Ann")
        table.wait(100)
        table.rejoin("Ann")
        assert (table.clock_ms, table.race.clock.running) == (0, True)

    def test_a_joiner_lifts_the_pause_and_makes_it_a_race_for_good(self, table):
        table.wait(400)
        table.send("Ann", "set_page_hidden", hidden=True)
        table.join("Bob")
        table.send("Bob", "leave")
        race = table.view("Ann")["race"]
        assert (race["mode"], race["running"], race["penalty"]) == ("race", True, "out")
        assert (race["limit_ms"], race["counts_for_best"]) == (580_000, False)
        assert to_save(table.race, table.racer("Ann"), table.now) is None
        assert table.send("Ann", "end_race") is None

    def test_a_save_brings_back_the_squares_flags_time_hits_and_remaining_freeze(self, table):
        table.move("Ann", "flag", SAFE)
        table.wait(7)
        table.move("Ann", "uncover", MINE)
        table.wait(2)
        fresh = restored(table, after_s=86_400)
        assert fresh.board("Ann") == table.board("Ann") | {"seq": 0}
        assert fresh.clock_ms == 9000

    @pytest.mark.parametrize(("shown_ms", "clock_ms"), [(1, 5000), (8000, 8000)])
    def test_the_device_can_add_to_a_saved_time_but_not_take_from_it(
        self, table, shown_ms, clock_ms
    ):
        table.wait(5)
        assert restored(table, shown_ms).clock_ms == clock_ms

    def test_a_run_with_hints_sets_no_best_time_even_once_restored(self, table):
        assert table.view("Ann")["race"]["counts_for_best"]
        table.take_hint("Ann")
        assert not restored(table).view("Ann")["race"]["counts_for_best"]

    def test_a_hint_costs_nothing_unless_it_reaches_the_player_in_its_own_game(self, table):
        table.send("Ann", "get_hint")
        assert table.give_hint("Ann", race=99) == "out_of_turn"
        table.drop("Ann")
        table.give_hint("Ann", table.race.number)
        assert table.view("Ann")["race"]["counts_for_best"]
        assert not any(isinstance(event, events.Done) for event in table.events)

    def test_the_standings_say_who_took_hints_and_a_joiner_took_none(self, table):
        table.take_hint("Ann")
        table.join("Bob")
        table.send("Ann", "end_race")
        assert [standing["hinted"] for standing in table.race.standings] == [True, False]

    def test_the_penalty_that_was_chosen_returns_with_a_joiner_even_after_a_restore(self, table):
        for game in (restored(table), table):
            game.join("Bob")
            game.move("Bob", "uncover", MINE)
            assert game.board("Bob")["status"] == "out"

    def test_a_save_from_before_the_first_move_is_still_marked_as_resumed(self, table):
        fresh = restored(table)
        for game, resumed in ((table, False), (fresh, True)):
            game.clear("Ann")
            game.wait(2)
            (ann,) = ranking.record(game.race).racers
            assert (ann.standing["resumed"], ann.restored) == (resumed, False)

    def test_a_resumed_game_and_its_ghost_claim_nothing_about_the_time_before(self, table):
        table.move("Ann", "uncover", SAFE)
        table.wait(40)
        fresh = restored(table)
        fresh.wait(10)
        fresh.clear("Ann")
        fresh.wait(2)
        assert fresh.race.standings[0]["timeline"][0] == (40_000, 3)

        challenge = challenge_of(fresh)
        seen = []
        for seconds in (39.999, 0.001, 10):
            challenge.wait(seconds)
            ghost, _ = challenge.view("Cat")["race"]["racers"]
            seen.append((ghost["known_from_ms"], ghost["percent"]))
        assert seen == [(40_000, 0), (40_000, 3), (40_000, 100)]

    def test_a_ghost_is_only_frozen_by_a_hit_from_before_the_game_became_a_race(self, table):
        table.move("Ann", "uncover", MINE)
        table.wait(6)
        table.join("Bob")
        table.move("Ann", "uncover", OTHER_MINE)
        table.send("Ann", "end_race")
        challenge = challenge_of(table)
        (ghost,) = (racer for racer in challenge.race.racers.values() if racer.name == "Ann")
        assert (ghost.status, ghost.frozen_until_ms) == ("racing", 5000)
        challenge.wait(6)
        assert ghost.status == "out"

    def test_the_record_of_a_restored_game_says_where_its_log_begins(self, table):
        table.move("Ann", "uncover", MINE)
        table.wait(4)
        fresh = restored(table)
        fresh.wait(1)
        fresh.clear("Ann")
        fresh.wait(2)
        (ann,) = ranking.record(fresh.race).racers
        assert ann.restored
        assert ann.start == Start(4000, table.racer("Ann").cells, frozen_until_ms=5000)

    def test_a_game_that_overflows_its_log_plays_on(self, table):
        for _ in range(table.race.variant.max_logged_moves):
            table.move("Ann", "flag", MINE)
        table.clear("Ann")
        table.wait(2)
        (ann,) = ranking.record(table.race).racers
        assert (ann.overflowed, len(ann.moves)) == (True, table.race.variant.max_logged_moves)
        assert ann.standing["timeline"] == [(0, 100)]


class TestClassic:
    @pytest.fixture
    def table(self):
        table = Table("Ann", game="classic")
        table.send("Ann", "start_classic", size="easy")
        return table

    def open(self, table):
        table.move("Ann", "uncover", 0)
        table.deal(CLASSIC)

    def test_marks_come_before_the_mines_and_do_not_start_the_timer(self, table):
        table.move("Ann", "flag", 8)
        table.move("Ann", "question", 9)
        table.wait(5)
        assert (table.clock_ms, table.room.board_request) == (0, None)
        self.open(table)
        table.wait(1)
        assert (table.clock_ms, table.board("Ann")["cells"][8:10]) == (1000, "F0")

    def test_the_first_uncover_is_acknowledged_only_with_its_mines(self, table):
        table.move("Ann", "uncover", 0)
        assert (table.board("Ann")["seq"], table.room.board_request.first_cell) == (0, 0)
        table.deal(None)
        assert (table.errors("Ann")[-1]["code"], table.board("Ann")["seq"]) == ("no_board", 1)

    def test_mines_ordered_for_an_abandoned_game_are_not_used_for_the_next(self, table):
        table.move("Ann", "uncover", 0)
        abandoned = table.room.board_request
        table.send("Ann", "start_classic", size="hard")
        machine.deliver_board(table.room, table.now, abandoned, CLASSIC)
        assert table.race.layout is None

    def test_a_waiting_uncover_is_not_acknowledged_to_a_tab_that_takes_over(self, table):
        table.move("Ann", "uncover", 0)
        table.rejoin("Ann", take_over=True, client="c" * 16)
        table.move("Ann", "flag", 9)
        assert (table.room.board_request, table.board("Ann")["cells"][9]) == (None, "F")

    def test_a_chord_on_a_blank_opens_the_square_that_a_lifted_flag_kept_covered(self, table):
        table.move("Ann", "flag", 1)
        self.open(table)
        table.move("Ann", "chord", 0)
        assert table.board("Ann")["cells"][1] == "F"
        table.move("Ann", "unmark", 1)
        table.move("Ann", "chord", 0)
        assert table.board("Ann")["cells"][1] == "0"

    def test_a_mine_loses_at_once(self, table):
        self.open(table)
        table.move("Ann", "uncover", 24)
        assert (table.room.phase, table.board("Ann")["status"]) == ("standings", "out")
        assert table.board("Ann")["cells"].count("M") == 9

    def test_uncovering_every_safe_square_wins(self, table):
        self.open(table)
        table.wait(1200)
        table.clear("Ann")
        assert table.race.standings[0]["time_ms"] == 1_200_000

    def test_the_timer_runs_while_the_tab_is_hidden_closed_or_only_a_save(self, table):
        self.open(table)
        table.send("Ann", "set_page_hidden", hidden=True)
        table.drop("Ann")
        table.wait(50)
        assert restored(table, after_s=3600).clock_ms == 3_650_000

    def test_nobody_else_gets_in_and_it_cannot_be_paused(self, table):
        refusals = [table.join("Bob"), table.watch("TV"), table.send("Ann", "pause")]
        assert refusals == ["room_locked", "room_locked", "out_of_turn"]


class TestChallenge:
    @pytest.fixture
    def table(self):
        original = Table.racing("Ann", "Bob")
        original.wait(5)
        original.move("Bob", "uncover", SAFE)
        original.move("Bob", "uncover", OTHER_SAFE)
        original.wait(5)
        original.clear("Ann")
        original.send("Ann", "end_race")
        return challenge_of(original)

    @pytest.mark.parametrize("command", ["open_setup", "open_lobby", "start_race"])
    def test_friends_can_join_once_the_visitor_moves_on(self, table, command):
        assert table.join("Dan") == "room_locked"
        table.clear("Cat")
        table.wait(2)
        table.send("Cat", command)
        assert table.join("Dan") is None

    def test_ghosts_move_as_their_players_did(self, table):
        percents = []
        for seconds in (4.999, 0.001, 5):
            table.wait(seconds)
            percents.append([racer["percent"] for racer in table.view("Cat")["race"]["racers"]])
        assert percents == [[0, 0, 0], [0, 7, 0], [100, 7, 0]]

    @pytest.mark.parametrize(
        ("seconds", "order"), [(2, ["Cat", "Ann", "Bob"]), (12, ["Ann", "Cat", "Bob"])]
    )
    def test_the_visitor_is_placed_among_their_final_results(self, table, seconds, order):
        table.wait(seconds)
        table.clear("Cat")
        table.wait(2)
        assert table.places() == list(enumerate(order, 1))
        assert not table.view("Cat")["race"]["counts_for_best"]

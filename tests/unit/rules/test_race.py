import pytest

from tests.support.table import EASY, MINE, OTHER_MINE, OTHER_SAFE, SAFE, Table


@pytest.fixture
def table():
    return Table.racing("Ann", "Bob")


def test_nobody_gets_the_board_until_the_countdown_ends():
    table = Table("Ann", "Bob")
    table.count_down()
    table.wait(2.999)
    assert (table.room.phase, table.board("Ann")["cells"]) == ("countdown", None)
    assert [racer["miniature"] for racer in table.view("Bob")["race"]["racers"]] == [None, None]
    assert table.move("Ann", "uncover", SAFE) == "not_racing"
    table.wait(0.001)
    assert (table.room.phase, table.clock_ms) == ("racing", 0)
    assert table.board("Ann")["cells"] == table.board("Bob")["cells"] == EASY.opened


def test_a_bot_makes_it_a_race_and_a_watcher_does_not():
    table = Table("Ann")
    table.watch("TV")
    table.count_down()
    assert table.view("Ann")["race"]["mode"] == "solo"
    table.clear("Ann")
    table.wait(2)
    table.send("Ann", "open_setup")
    table.send("Ann", "add_bot", level="easy")
    table.count_down()
    assert (table.view("Ann")["race"]["mode"], table.room.phase) == ("race", "countdown")


def test_the_host_is_told_when_no_board_can_be_had_and_can_try_again():
    table = Table("Ann", "Bob")
    table.send("Ann", "open_setup")
    table.send("Ann", "start_race")
    assert table.send("Ann", "start_race") == "out_of_turn"
    table.deal(None)
    assert table.errors("Ann")[-1]["code"] == "no_board"
    table.start()
    assert table.room.phase == "racing"


def test_the_percentage_starts_at_nothing_rounds_down_and_is_100_only_for_a_clear(table):
    percents = [table.race.percent(table.racer("Ann").uncovered)]
    for cell in (SAFE, OTHER_SAFE):
        table.move("Ann", "uncover", cell)
        percents.append(table.race.percent(table.racer("Ann").uncovered))
    table.clear("Ann")
    assert [*percents, table.race.percent(table.racer("Ann").uncovered)] == [0, 3, 7, 100]


class TestNumberedMoves:
    def send(self, table, seq, action, cell, race=1):
        return table.send("Ann", "move", race=race, seq=seq, action=action, cell=cell)

    def test_a_repeat_is_answered_but_not_applied(self, table):
        self.send(table, 1, "flag", SAFE)
        self.send(table, 2, "unmark", SAFE)
        assert self.send(table, 1, "flag", SAFE) is None
        assert (table.board("Ann")["cells"], table.board("Ann")["taps"]) == (EASY.opened, 2)

    def test_a_gap_says_what_to_send_and_uses_no_number(self, table):
        assert self.send(table, 2, "flag", SAFE) == "out_of_sequence"
        assert table.errors("Ann")[-1]["next_seq"] == 1
        assert table.board("Ann")["seq"] == 0

    def test_a_move_refused_by_the_rules_cannot_land_later(self, table):
        self.send(table, 1, "uncover", MINE)
        assert self.send(table, 2, "uncover", SAFE) == "frozen"
        table.wait(5)
        self.send(table, 2, "uncover", SAFE)
        assert table.board("Ann")["cells"][SAFE] == "."

    def test_a_stale_move_cannot_land_on_the_next_board(self, table):
        table.send("Ann", "end_race")
        table.start()
        assert self.send(table, 1, "uncover", MINE, race=1) == "stale_race"
        assert table.board("Ann")["hits"] == 0

    @pytest.mark.parametrize(
        ("action", "cell", "code"), [("flag", 63, "out_of_range"), ("question", 30, "out_of_turn")]
    )
    def test_an_impossible_move_uses_no_number(self, table, action, cell, code):
        assert self.send(table, 1, action, cell) == code
        assert table.board("Ann")["seq"] == 0


class TestPenalties:
    @pytest.mark.parametrize("seconds", [3, 5, 10])
    def test_a_freeze_refuses_even_flags_while_the_clock_runs(self, seconds):
        table = Table.racing("Ann", "Bob", penalty=f"freeze_{seconds}")
        table.move("Ann", "uncover", MINE)
        table.wait(seconds - 0.001)
        assert table.move("Ann", "flag", SAFE) == "frozen"
        table.wait(0.001)
        assert table.move("Ann", "flag", SAFE) is None
        assert table.clock_ms == seconds * 1000

    def test_a_chord_onto_two_mines_is_two_hits_and_one_freeze(self, table):
        table.move("Ann", "uncover", SAFE)
        for wrong in (35, 37):
            table.move("Ann", "flag", wrong)
        table.move("Ann", "flag", 36)
        table.move("Ann", "chord", SAFE)
        board = table.board("Ann")
        assert (board["hits"], board["frozen_until_ms"]) == (2, 5000)
        assert board["blast"] == {"cell": SAFE, "mines": (MINE, OTHER_MINE)}

    def test_a_reload_does_not_shorten_a_freeze(self, table):
        table.move("Ann", "flag", SAFE)
        table.move("Ann", "uncover", MINE)
        before = table.board("Ann")
        table.drop("Ann")
        table.wait(1)
        table.rejoin("Ann")
        assert table.board("Ann") == before
        assert table.move("Ann", "uncover", OTHER_SAFE) == "frozen"

    def test_out_stops_the_board_and_keeps_the_other_mines_secret(self):
        table = Table.racing("Ann", "Bob", penalty="out")
        table.move("Ann", "uncover", MINE)
        table.drop("Ann")
        table.rejoin("Ann")
        assert table.move("Ann", "uncover", SAFE) == "not_racing"
        assert table.board("Ann")["cells"] == EASY.opened[:MINE] + "*" + EASY.opened[MINE + 1 :]
        table.wait(60)
        assert table.move("Bob", "uncover", SAFE) is None


class TestEndings:
    def test_the_last_board_is_shown_for_a_moment_before_the_standings(self, table):
        table.clear("Ann")
        table.wait(2)
        table.clear("Bob")
        table.wait(1.499)
        assert (table.room.phase, table.race.ending) == ("racing", "finished")
        assert table.board("Bob")["cells"]
        table.wait(0.001)
        assert [standing["time_ms"] for standing in table.race.standings] == [0, 2000]

    def test_the_time_limit_ends_it_on_the_dot_however_late_it_is_noticed(self, table):
        table.now += 500_000
        assert table.move("Ann", "uncover", SAFE) == "not_racing"
        assert (table.race.ending, table.clock_ms) == ("time_limit", 180_000)
        assert table.room.phase == "standings"

    def test_only_the_host_can_end_it(self, table):
        assert table.send("Bob", "end_race") == "not_host"
        table.send("Ann", "end_race")
        assert (table.room.phase, table.race.ending) == ("standings", "host")

    def test_ending_in_the_countdown_never_shows_the_board(self):
        table = Table("Ann", "Bob")
        table.count_down()
        table.send("Ann", "end_race")
        assert table.board("Ann")["cells"] is None
        assert table.send("Ann", "get_review", seat=1) == "out_of_turn"
        assert [seat.score for seat in table.room.seats.values()] == [0, 0]

    def test_the_next_board_starts_everyone_afresh(self, table):
        table.move("Ann", "uncover", MINE)
        table.send("Ann", "end_race")
        table.start()
        board = table.board("Ann")
        assert (board["race"], board["seq"], board["hits"], board["cells"]) == (
            2,
            0,
            0,
            EASY.opened,
        )


class TestPause:
    def test_it_names_the_pauser_and_hides_every_board_even_after_a_reload(self, table):
        table.watch("TV")
        table.send("Bob", "pause")
        table.drop("Ann")
        table.rejoin("Ann")
        assert table.board("Ann")["cells"] is None
        for viewer in ("Ann", "TV"):
            race = table.view(viewer)["race"]
            assert race["paused_by"] == "Bob"
            assert [racer["miniature"] for racer in race["racers"]] == [None, None]
        assert table.move("Ann", "uncover", SAFE) == "paused"

    def test_the_clock_a_freeze_and_the_limit_stand_still(self, table):
        table.move("Ann", "uncover", MINE)
        table.wait(2)
        table.send("Bob", "pause")
        table.wait(600)
        table.send("Ann", "resume")
        table.wait(2.999)
        assert table.board("Ann")["cells"] is None
        table.wait(0.001)
        assert table.board("Ann")["frozen_until_ms"] - table.clock_ms == 3000
        assert table.race.ending is None

    def test_a_grace_stands_still(self, table):
        table.clear("Ann")
        table.drop("Bob")
        table.send("Ann", "pause")
        table.wait(100)
        table.send("Ann", "resume")
        table.wait(3 + 29.999)
        assert table.race.ending is None

    def test_anyone_can_resume_after_the_pauser_has_left(self, table):
        table.send("Ann", "pause")
        table.send("Ann", "leave")
        assert table.send("Bob", "resume") is None
        table.wait(3)
        assert table.race.clock.running

    def test_a_watcher_can_do_nothing(self, table):
        table.watch("TV")
        assert table.send("TV", "pause") == "not_seated"


class TestRanking:
    def test_clears_come_first_then_squares_then_hits_then_the_earlier_last_uncover(self):
        table = Table.racing("Idle", "Hit", "Later", "Sooner", "More", "Slow", "Fast")
        table.wait(1)
        for name in ("Hit", "Sooner", "More"):
            table.move(name, "uncover", SAFE)
        table.move("Hit", "uncover", MINE)
        table.clear("Fast")
        table.wait(1)
        table.move("Later", "uncover", SAFE)
        table.move("More", "uncover", OTHER_SAFE)
        table.clear("Slow")
        table.send("Idle", "end_race")
        order = ["Fast", "Slow", "More", "Sooner", "Later", "Hit", "Idle"]
        assert table.places() == list(enumerate(order, 1))
        assert [s["name"] for s in table.race.standings if s["tie_break"]] == ["Sooner", "Later"]
        assert table.race.standings[-1]["last_safe_ms"] == 0

    def test_times_in_the_same_hundredth_share_a_place(self):
        table = Table.racing("Ann", "Bob", "Cat")
        for name, seconds in (("Ann", 1.0), ("Bob", 0.009), ("Cat", 0.001)):
            table.wait(seconds)
            table.clear(name)
        table.wait(2)
        assert table.places() == [(1, "Ann"), (1, "Bob"), (3, "Cat")]

    def test_a_standing_has_taps_speed_and_a_timeline(self, table):
        table.wait(2)
        table.move("Ann", "flag", MINE)
        table.move("Ann", "uncover", SAFE)
        table.wait(2)
        table.send("Ann", "end_race")
        ann = table.race.standings[0]
        assert (ann["taps"], ann["three_bv_per_s"], ann["timeline"]) == (2, 0.25, [(2000, 3)])
        # The opening is dealt, so it counts for neither.
        assert (ann["three_bv_done"], ann["three_bv"]) == (1, len(EASY.fewest_taps) - 1)

    def test_points_build_up_over_an_evening_until_the_host_resets_them(self):
        table = Table("Ann", "Bob", "Cat")
        for winner in ("Bob", "Bob", "Cat"):
            table.start()
            table.clear(winner)
            table.send("Ann", "end_race")
        assert [seat["score"] for seat in table.view("Ann")["seats"]] == [6, 8, 7]
        table.send("Ann", "reset_scores")
        assert [seat["score"] for seat in table.view("Ann")["seats"]] == [0, 0, 0]


class TestMoreOptions:
    def test_a_handicap_withholds_the_board_and_the_miniatures_while_the_clock_runs(self):
        table = Table("Ann", "Bob")
        table.send("Ann", "set_handicap", seat=1, handicap_s=10)
        table.start()
        table.wait(9.999)
        assert table.board("Ann")["cells"] is None
        assert not any(racer["miniature"] for racer in table.view("Ann")["race"]["racers"])
        assert all(racer["miniature"] for racer in table.view("Bob")["race"]["racers"])
        assert table.move("Ann", "uncover", SAFE) == "not_racing"
        table.wait(0.001)
        table.clear("Ann")
        table.send("Ann", "end_race")
        ann = table.race.standings[0]
        assert (ann["time_ms"], ann["handicap_s"]) == (10_000, 10)

    def test_hidden_boards_give_percentages_alone_until_the_end(self):
        table = Table.racing("Ann", "Bob", hidden_boards=True)
        table.move("Bob", "uncover", SAFE)
        bob = table.view("Ann")["race"]["racers"][1]
        assert (bob["percent"], bob["miniature"]) == (3, None)
        table.send("Ann", "end_race")
        assert table.view("Ann")["race"]["racers"][1]["miniature"]

    @pytest.mark.parametrize(
        ("kind", "fields"), [("get_review", {"seat": 1}), ("share_race", {}), ("get_hint", {})]
    )
    def test_no_analysis_can_be_had_during_a_race(self, table, kind, fields):
        table.clear("Ann")
        assert table.send("Ann", kind, **fields) == "out_of_turn"

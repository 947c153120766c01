"""Teams: one board for several people. Pictures are of the three rows where `EASY` is played."""

import pytest

from minedash.rules.race import ranking
from tests.support.table import (
    MINE,
    OTHER_MINE,
    OTHER_SAFE,
    SAFE,
    Table,
    challenge_of,
    drawn,
    token_of,
)

ONE = 21
"""It touches `MINE` and `SAFE`, and no other covered cell."""


def rows(table, name, of="cells"):
    return table.board(name)[of][21:42]


def teams(table):
    """As "Ann Dan | Bob Cat"."""
    seats = table.room.seats.values()
    numbers = range(1, table.room.options.teams + 1)
    return " | ".join(" ".join(s.name for s in seats if s.team == team) for team in numbers)


@pytest.fixture
def two_teams():
    table = Table.racing("Ann", "Bob", "Cat", "Dan", teams=2)
    assert teams(table) == "Ann Dan | Bob Cat"
    return table


class TestOneBoard:
    def test_a_team_sees_its_own_numbers_and_flags_and_who_made_them(self, two_teams):
        table = two_teams
        table.move("Ann", "uncover", SAFE)
        table.move("Dan", "flag", MINE)
        table.move("Bob", "uncover", OTHER_SAFE)
        for name in ("Ann", "Dan"):
            assert rows(table, name) == drawn("""
                1212121
                F3.....
                .......
            """)
            assert rows(table, name, "authors") == drawn("""
                .......
                30.....
                .......
            """)
        assert rows(table, "Cat") == drawn("""
            1212121
            ...3...
            .......
        """)
        table.move("Ann", "unmark", MINE)
        assert table.board("Dan")["authors"][MINE] == "."

    def test_a_mine_freezes_only_whoever_hit_it(self, two_teams):
        table = two_teams
        table.move("Ann", "uncover", MINE)
        assert [table.move(name, "uncover", SAFE) for name in ("Ann", "Dan")] == ["frozen", None]
        assert rows(table, "Ann")[7:9] == "*3"
        assert table.board("Dan")["blast"] is None

    def test_two_who_tap_one_mine_at_once_pay_once(self, two_teams):
        table = two_teams
        for name in ("Ann", "Dan"):
            assert table.move(name, "uncover", MINE) is None
        paid = [(table.racer(n).hits, table.racer(n).frozen_until_ms) for n in ("Ann", "Dan")]
        assert paid == [(1, 5000), (0, 0)]

    def test_whoever_is_out_learns_no_more_until_the_team_clears_and_then_shares_its_place(self):
        table = Table.racing("Ann", "Bob", "Cat", "Dan", teams=2, penalty="out")
        table.send("Ann", "set_lookahead", on=True)
        table.move("Ann", "uncover", MINE)
        before = table.board("Ann")
        table.move("Dan", "uncover", SAFE)
        assert table.board("Ann") == before and set(before["ahead"]) == {"."}
        table.clear("Dan")
        assert table.board("Ann")["cells"] == table.board("Dan")["cells"]
        table.send("Ann", "end_race")
        assert table.places() == [(1, "Ann"), (1, "Dan"), (2, "Bob"), (2, "Cat")]
        assert [standing["points"] for standing in table.race.standings] == [2, 2, 1, 1]

    def test_the_race_ends_when_all_of_every_team_are_out(self):
        table = Table.racing("Ann", "Bob", teams=1, penalty="out")
        table.move("Ann", "uncover", MINE)
        assert table.race.ending is None
        table.move("Bob", "uncover", OTHER_MINE)
        assert table.race.ending == "finished"

    @pytest.mark.parametrize(("cleared", "points"), [(True, 1), (False, 0)])
    def test_together_a_point_is_for_beating_the_clock(self, cleared, points):
        table = Table.racing("Ann", "Bob", teams=1)
        if cleared:
            table.clear("Bob")
        table.wait(180)
        assert [seat.score for seat in table.room.seats.values()] == [points, points]


class TestChords:
    def test_a_flag_that_had_not_reached_the_player_sets_nothing_off(self, two_teams):
        table = two_teams
        table.move("Dan", "flag", SAFE)
        assert table.move("Ann", "chord", ONE, flags=[]) is None
        assert rows(table, "Ann") == drawn("""
            1212121
            .F.....
            .......
        """)
        assert (table.board("Ann")["seq"], table.racer("Ann").hits) == (1, 0)

    def test_nor_does_a_flag_that_a_teammate_has_just_moved(self, two_teams):
        table = two_teams
        table.move("Ann", "flag", MINE)
        table.move("Dan", "unmark", MINE)
        table.move("Dan", "flag", SAFE)
        table.move("Ann", "chord", ONE, flags=[MINE])
        assert rows(table, "Ann")[7:9] == ".F"

    def test_an_overtaken_chord_does_nothing_even_if_the_flag_is_right(self, two_teams):
        """Or it would tell, at no risk, whether the flag is right."""
        two_teams.move("Dan", "flag", MINE)
        two_teams.move("Ann", "chord", ONE, flags=[])
        assert rows(two_teams, "Ann")[7:9] == "F."

    @pytest.mark.parametrize(("flag", "result"), [(MINE, "F3"), (SAFE, "*F")])
    def test_a_flag_that_was_seen_counts_right_or_wrong(self, two_teams, flag, result):
        two_teams.move("Dan", "flag", flag)
        two_teams.move("Ann", "chord", ONE, flags=[flag])
        assert rows(two_teams, "Ann")[7:9] == result

    @pytest.mark.parametrize(
        ("flagger", "seconds", "result"), [("Dan", 0.99, ".F"), ("Dan", 1, "*F"), ("Ann", 0, "*F")]
    )
    def test_a_client_that_does_not_say_what_it_saw_is_given_a_second(
        self, two_teams, flagger, seconds, result
    ):
        two_teams.move(flagger, "flag", SAFE)
        two_teams.wait(seconds)
        two_teams.move("Ann", "chord", ONE)
        assert rows(two_teams, "Ann")[7:9] == result


class TestWhoIsWhere:
    def test_teams_are_dealt_by_the_evenings_score_with_bots_last(self):
        table = Table("Ann", "Bob", "Cat", "Dan")
        for level in ("easy", "hard"):
            table.send("Ann", "add_bot", level=level)
        for seat, score in zip(table.room.seats.values(), (1, 9, 8, 2), strict=False):
            seat.score = score
        table.send("Ann", "set_options", teams=2)
        assert teams(table) == "Ann Bob Bot · hard | Cat Dan Bot · easy"
        table.send("Ann", "set_options", teams=0)
        assert {seat.team for seat in table.room.seats.values()} == {None}

    def test_they_stay_level_as_people_come_and_go_until_the_host_moves_someone(self):
        table = Table("Ann")
        table.send("Ann", "set_options", teams=2)
        for name in ("Bob", "Cat", "Dan"):
            table.join(name)
        assert teams(table) == "Ann Cat | Bob Dan"
        for name in ("Bob", "Dan"):
            table.send(name, "leave")
        assert teams(table) == "Ann | Cat"

        assert table.send("Cat", "set_team", seat=table.seats["Cat"], team=1) == "not_host"
        assert table.send("Ann", "set_team", seat=table.seats["Cat"], team=3) == "out_of_range"
        table.send("Ann", "set_team", seat=table.seats["Cat"], team=1)
        table.start()
        assert teams(table) == "Ann Cat | "
        assert table.send("Ann", "balance_teams") == "out_of_turn"
        table.send("Ann", "end_race")
        table.send("Ann", "balance_teams")
        assert teams(table) == "Ann | Cat"

    def test_phones_that_sleep_through_the_deal_leave_no_team_short_then_or_later(self):
        table = Table("Ann", "Bob", "Cat", "Dan")
        table.drop("Bob", "Cat")
        table.send("Ann", "set_options", teams=2)
        table.wait(30)
        table.start()
        assert {table.racer(name).team for name in ("Ann", "Dan")} == {1, 2}
        table.join("Eve")
        for name in ("Bob", "Cat"):
            table.rejoin(name)
        assert teams(table) == "Ann Eve | Bob Cat Dan"

    def test_a_late_joiner_takes_up_the_board_of_the_smallest_team_that_is_still_racing(self):
        table = Table.racing("Ann", "Bob", "Cat", teams=2)
        table.move("Bob", "uncover", SAFE)
        table.clear("Ann")
        table.join("Dan")
        assert teams(table) == "Ann | Bob Cat Dan"
        assert table.racer("Dan").late and rows(table, "Dan") == rows(table, "Bob")

    def test_leaving_is_no_way_to_another_teams_board(self, two_teams):
        table = two_teams
        table.move("Bob", "uncover", SAFE)
        for name in ("Bob", "Cat", "Dan"):
            table.send(name, "leave")
        table.join("Dan", former_token=token_of("Dan"))
        assert teams(table) == "Ann Dan | " and rows(table, "Dan")[8] == "."

    def test_what_a_removed_player_did_stays_on_the_board_and_in_its_log(self, two_teams):
        table = two_teams
        table.move("Dan", "uncover", SAFE)
        table.send("Ann", "remove_seat", seat=table.seats["Dan"])
        table.send("Ann", "end_race")
        assert table.places() == [(1, "Ann"), (2, "Bob"), (2, "Cat")]
        assert [move.cell for move in ranking.record(table.race).racers[0].moves] == [SAFE]


def test_a_team_comes_back_in_a_challenge_as_one_ghost(two_teams):
    two_teams.move("Dan", "uncover", SAFE)
    two_teams.wait(2)
    two_teams.clear("Ann")
    two_teams.send("Ann", "end_race")
    challenge = challenge_of(two_teams)
    challenge.wait(10)
    racers = [(racer.name, racer.status) for racer in challenge.race.racers.values()]
    assert racers == [("Ann + Dan", "cleared"), ("Bob + Cat", "racing"), ("Cat", "racing")]

"""Matches and knockouts.

A race is written as its order of finish: "Ann Bob=Cat" has Bob and Cat level behind Ann, and ahead
of anyone else. With teams, one name stands for its team.
"""

from itertools import count

import pytest

from tests.support.table import MINE, Table, token_of

NAMES = ("Ann", "Bob", "Cat", "Dan")


def match_of(players, kind, **options):
    table = Table(*(NAMES[:players] if players <= 4 else (f"P{n}" for n in range(players))))
    assert table.send(table.host, "set_options", format=kind, **options) is None
    return table


def finish(table, order):
    for level in order.split():
        table.wait(5)
        for name in level.split("="):
            table.clear(name)
    table.send(table.host, "end_race")
    table.wait(5)
    assert table.room.phase == "standings"


def play(table, races):
    for order in races.strip().splitlines():
        table.start()
        finish(table, order)


def match(table):
    return table.view(table.host)["match"]


def assert_stands(table, picture):
    """A line for each row: its place, its players, its points, and `*` if it plays next."""
    lines = [
        [str(row["place"]), "+".join(p["name"] for p in row["players"]), str(row["points"])]
        + ["*"] * row["playing"]
        for row in match(table)["rows"]
    ]
    assert lines == [line.split() for line in picture.strip().splitlines()]


def winners(table):
    names, seats = {seat: name for name, seat in table.seats.items()}, match(table)["winners"]
    return seats and " ".join(names[seat] for seat in seats)


def racers(table):
    return " ".join(racer.name for racer in table.race.racers.values())


class TestAMatch:
    def test_there_is_none_unless_the_host_asks_and_has_company(self):
        assert match(Table.racing("Ann", "Bob")) is None
        assert match(Table.racing("Ann", format="match_3")) is None

    @pytest.mark.parametrize("teams", [0, 2])
    @pytest.mark.parametrize("races", [3, 5, 7])
    def test_it_adds_up_the_points_of_all_its_races(self, races, teams):
        table = match_of(4, f"match_{races}", teams=teams)
        for played in range(1, races + 1):
            play(table, "Ann" if played == 1 else "Bob")
            assert (match(table)["played"], match(table)["races"]) == (played, races)
            assert (winners(table) is None) == (played < races)
        assert winners(table) == ("Bob Cat" if teams else "Bob")
        points = {p["seat"]: row["points"] for row in match(table)["rows"] for p in row["players"]}
        assert points == {seat.number: seat.score for seat in table.room.seats.values()}

    def test_a_tie_at_the_top_is_raced_off_by_the_leaders_until_it_is_settled(self):
        table = match_of(3, "match_3")
        play(
            table,
            """
            Ann Bob
            Bob Ann
            Ann=Bob
            """,
        )
        assert match(table)["deciding"] and winners(table) is None
        assert_stands(
            table,
            """
            1 Ann 8 *
            1 Bob 8 *
            3 Cat 3
            """,
        )
        play(table, "Ann=Bob")
        assert racers(table) == "Ann Bob" and winners(table) is None
        play(table, "Bob")
        assert winners(table) == "Bob" and not match(table)["deciding"]

    def test_teams_race_off_a_tie_too(self):
        table = match_of(4, "match_3", teams=3)
        play(table, "Ann Bob \n Bob Ann \n Ann=Bob \n Bob")
        assert racers(table) == "Ann Bob"
        assert_stands(
            table,
            """
            1 Bob     10
            2 Ann     9
            3 Cat+Dan 3
            """,
        )

    def test_a_late_joiner_starts_from_nothing_and_watches_a_deciding_race(self):
        table = match_of(2, "match_3")
        play(table, "Ann \n Bob")
        table.join("Cat")
        assert_stands(table, "1 Ann 3 * \n 1 Bob 3 * \n 3 Cat 0 *")
        play(table, "Ann=Bob")
        table.start()
        table.join("Dan")
        assert racers(table) == "Ann Bob"
        finish(table, "Ann")
        assert_stands(table, "1 Ann 8 \n 2 Bob 7 \n 3 Cat 1")

    @pytest.mark.parametrize("teams", [0, 3])
    def test_a_leaver_is_not_listed_and_gets_their_points_back_on_return(self, teams):
        table = match_of(3, "match_5", teams=teams)
        play(table, "Cat Bob")
        table.send("Cat", "leave")
        play(table, "Ann")
        assert_stands(table, "1 Ann 3 * \n 1 Bob 3 *")
        table.join("Cat", former_token=token_of("Cat"))
        assert_stands(table, "1 Ann 3 * \n 1 Bob 3 * \n 1 Cat 3 *")

    def test_whoever_is_left_alone_has_won_and_a_podium_outlasts_its_leavers(self):
        table = match_of(3, "match_3")
        play(table, "Bob Cat")
        table.send("Bob", "leave")
        table.send("Cat", "leave")
        assert winners(table) == "Ann"

        table = match_of(2, "match_3")
        play(table, "Bob \n Bob \n Bob")
        table.send("Bob", "leave")
        assert winners(table) == "Bob"

    def test_a_newcomer_watches_even_if_everyone_is_in_the_deciding_race(self):
        table = match_of(2, "match_3")
        play(table, "Ann \n Bob \n Ann=Bob")
        table.join("Cat")
        table.start()
        assert racers(table) == "Ann Bob"

    def test_a_newcomer_joins_a_team_that_is_in_it_rather_than_an_empty_one(self):
        table = match_of(3, "match_3", teams=4)
        play(table, "Ann Bob")
        table.join("Dan")
        assert_stands(table, "1 Ann+Dan 3 * \n 2 Bob 2 * \n 3 Cat 1 *")

    def test_a_leaver_gets_their_help_and_the_evenings_score_back(self):
        table = match_of(3, "match_3")
        table.send("Ann", "set_help", seat=table.seats["Bob"], gentle=True, hints=True)
        play(table, "Bob")
        table.send("Ann", "set_handicap", seat=table.seats["Bob"], handicap_s=5)
        before = table.view("Ann")["seats"][1]
        table.send("Bob", "leave")
        table.join("Bob", former_token=token_of("Bob"))
        assert table.view("Ann")["seats"][-1] == before

    def test_a_podium_is_not_swept_away_by_a_board_that_was_on_its_way(self):
        table = match_of(2, "match_3")
        play(table, "Bob")
        table.send("Ann", "start_race")
        table.send("Bob", "leave")
        assert winners(table) == "Ann" and not table.view("Ann")["dealing"]

    def test_it_does_not_start_with_everyone_on_one_of_two_teams(self):
        table = match_of(2, "match_3", teams=2)
        table.send("Ann", "set_team", seat=table.seats["Bob"], team=1)
        table.send("Ann", "open_setup")
        table.send("Ann", "start_race")
        assert table.errors("Ann")[-1]["key"] == "needs_two_teams"

    def test_end_counts_the_race_as_it_stands_unless_it_had_not_begun(self):
        table = match_of(2, "match_3")
        table.count_down()
        table.send("Ann", "end_race")
        assert match(table) is None
        play(table, "Bob")
        table.count_down()
        table.send("Ann", "end_race")
        assert match(table)["played"] == 1
        assert_stands(table, "1 Bob 2 * \n 2 Ann 1 *")

    def test_the_host_can_end_it_between_races_and_leaders_who_are_level_share_it(self):
        table = match_of(3, "match_7")
        assert table.send("Ann", "end_match") == "out_of_turn"
        table.start()
        assert table.send("Ann", "end_match") == "out_of_turn"
        finish(table, "Bob=Cat")
        assert table.send("Bob", "end_match") == "not_host"
        assert table.send("Ann", "end_match") is None
        assert winners(table) == "Bob Cat"

    def test_its_format_and_teams_are_fixed_but_the_board_and_the_lobby_are_not(self):
        table = match_of(3, "match_3", teams=2)
        play(table, "Ann")
        for change in ({"format": "single"}, {"teams": 3}):
            assert table.send("Ann", "set_options", **change) == "out_of_turn"
        assert table.send("Ann", "set_options", format="match_3", size="hard") is None
        assert table.send("Ann", "set_team", seat=table.seats["Ann"], team=2) == "out_of_turn"
        assert table.send("Ann", "set_team", seat=table.seats["Bob"], team=1) is None
        table.send("Ann", "open_lobby")
        table.send("Ann", "reset_scores")
        assert_stands(table, "1 Ann+Bob 2 * \n 2 Cat 1 *")

    def test_the_next_start_after_a_podium_begins_another(self):
        table = match_of(2, "match_3")
        play(table, "Bob \n Bob \n Bob")
        table.send("Ann", "start_race")
        table.deal()
        assert (match(table)["played"], winners(table)) == (0, None)


class TestAKnockout:
    def test_the_last_drops_out_after_each_race_and_watches(self):
        table = match_of(4, "knockout")
        play(table, "Bob Cat Dan")
        assert (match(table)["races"], match(table)["dropping"]) == (3, 1)
        table.start()
        assert racers(table) == "Bob Cat Dan" and table.host == "Ann"
        move = {"race": 2, "seq": 1, "action": "uncover", "cell": MINE}
        assert table.send("Ann", "move", **move) == "stale_race"
        assert table.send("Ann", "get_hint") == "out_of_turn"
        assert table.send("Ann", "follow", seat=table.seats["Bob"]) == "out_of_turn"
        finish(table, "Bob Dan")
        play(table, "Dan")
        assert_stands(
            table,
            """
            1 Dan 6
            2 Bob 8
            3 Cat 4
            4 Ann 1
            """,
        )
        assert [row["out_after"] for row in match(table)["rows"]] == [None, 3, 2, 1]

    def test_teams_drop_out_whole(self):
        table = match_of(4, "knockout", teams=3)
        play(table, "Cat Ann \n Dan")
        assert racers(table) == "Ann Cat Dan"
        assert_stands(table, "1 Cat+Dan 5 \n 2 Ann 3 \n 3 Bob 1")

    @pytest.mark.parametrize("players", [2, 3, 8, 9, 14, 32])
    def test_it_takes_at_most_seven_races_and_ends_with_a_duel(self, players):
        table, field = match_of(players, "knockout"), []
        for played in count(1):
            table.start()
            announced = match(table)
            field.append(len(table.race.racers))
            finish(table, racers(table))
            playing = sum(row["out_after"] is None for row in match(table)["rows"])
            assert playing == field[-1] - announced["dropping"]
            assert announced["races"] == min(players - 1, 7) >= played
            if winners(table):
                break
        assert field[-1] == 2 and winners(table) == table.host

    def test_those_who_are_level_go_together_and_if_all_are_the_race_is_run_again(self):
        table = match_of(4, "knockout")
        play(table, "Ann=Bob=Cat=Dan")
        assert match(table)["deciding"] and all(row["playing"] for row in match(table)["rows"])
        play(table, "Ann Bob")
        assert_stands(table, "1 Ann 8 * \n 1 Bob 7 * \n 3 Cat 6 \n 3 Dan 6")
        assert match(table)["played"] == 1

    def test_someone_who_comes_just_after_the_finish_is_not_its_last(self):
        table = match_of(3, "knockout")
        table.start()
        for name in ("Ann", "Bob", "Cat"):
            table.wait(1)
            table.clear(name)
        table.join("Dan")
        table.wait(5)
        assert_stands(table, "1 Ann 3 * \n 1 Bob 2 * \n 3 Cat 1")

    def test_whoever_leaves_a_race_or_is_away_for_it_is_its_last(self):
        table = match_of(4, "knockout")
        table.start()
        table.clear("Dan")
        table.send("Dan", "leave")
        assert (match(table)["races"], match(table)["dropping"]) == (3, 1)
        finish(table, "Ann Bob")
        assert [row["playing"] for row in match(table)["rows"]] == [True] * 3
        table.drop("Bob")
        table.wait(30)
        play(table, "Ann")
        table.rejoin("Bob")
        table.start()
        assert racers(table) == "Ann Cat"

    def test_a_newcomer_plays_only_in_the_first_race_and_leaving_gives_no_second_life(self):
        table = match_of(2, "knockout")
        table.start()
        table.join("Cat")
        finish(table, "Cat Ann")
        table.send("Bob", "leave")
        table.start()
        table.join("Bob", former_token=token_of("Bob"))
        table.join("Dan")
        assert racers(table) == "Ann Cat"

    def test_a_race_that_all_were_removed_from_has_nothing_to_share(self):
        table = match_of(3, "knockout")
        play(table, "Bob Cat")
        table.start()
        for name in ("Bob", "Cat"):
            table.send("Ann", "remove_seat", seat=table.seats[name])
        table.wait(5)
        table.send("Ann", "share_race")
        assert table.errors("Ann")[-1]["key"] == "nothing_to_review"

    def test_no_race_starts_while_all_who_are_left_in_it_are_away(self):
        table = match_of(3, "knockout")
        play(table, "Bob Cat")
        table.drop("Bob", "Cat")
        table.wait(30)
        assert table.send("Ann", "start_race") == "out_of_turn"

    def test_nor_if_they_have_gone_by_the_time_that_the_board_comes(self):
        table = match_of(3, "knockout")
        play(table, "Bob Cat")
        table.drop("Bob", "Cat")
        table.wait(29.9)
        assert table.send("Ann", "start_race") is None
        table.wait(0.2)
        table.deal()
        assert table.room.phase == "standings" and not table.view("Ann")["dealing"]
        assert match(table)["played"] == 1


@pytest.mark.parametrize(
    ("kind", "clears", "result"),
    [
        ("match_3", "+-+", "Ann Bob"),
        ("match_3", "+--", []),
        ("knockout", "+++++++", "Ann Bob"),
        ("knockout", "++-", []),
    ],
)
def test_together_a_match_needs_most_boards_cleared_and_a_knockout_all(kind, clears, result):
    table = match_of(2, kind, teams=1)
    for clear in clears:
        assert match(table) is None or winners(table) is None
        table.start()
        finish(table, "Bob" if clear == "+" else "")
    assert winners(table) == result


def test_awards_are_true_and_go_first_to_those_who_did_not_win():
    table = match_of(4, "match_3", penalty="freeze_3")
    for race, order in enumerate(("Ann Bob Cat Dan", "Ann Dan Bob Cat", "Ann Bob Dan Cat")):
        table.start()
        for name in ("Ann", "Cat", "Dan") if race == 0 else ("Cat",):
            table.move(name, "uncover", MINE)
        assert match(table)["awards"] == []
        finish(table, order)
    seat = table.seats
    assert match(table)["awards"] == [
        {"award": "no_hits", "seats": [seat["Bob"]], "value": 3},
        {"award": "comeback", "seats": [seat["Dan"]], "value": 2},
        {"award": "most_hits", "seats": [seat["Cat"]], "value": 3},
        {"award": "fastest_clear", "seats": [seat["Ann"]], "value": 5000},
    ]


def test_winning_a_deciding_race_is_no_comeback():
    table = match_of(4, "match_3")
    play(table, "Ann Bob Cat \n Ann Cat Bob \n Bob Cat Dan \n Ann")
    awards = {award["award"]: award for award in match(table)["awards"]}
    assert winners(table) == "Ann" and awards["comeback"]["seats"] == [table.seats["Bob"]]


def test_an_award_that_most_would_share_is_left_out():
    table = match_of(3, "match_3", penalty="freeze_3")
    table.start()
    table.move("Cat", "uncover", MINE)
    finish(table, "Ann Bob")
    table.send("Ann", "end_match")
    assert [award["award"] for award in match(table)["awards"]] == ["most_hits", "fastest_clear"]

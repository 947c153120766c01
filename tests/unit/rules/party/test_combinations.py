"""Where two options meet."""

import pytest

from minedash.rules.race import ranking
from minedash_boardgen.analysis.review import review_of
from minedash_boardgen.steps import finish
from tests.support.table import MINE, OTHER_MINE, SAFE, Table, challenge_of, layout_of, token_of


def match(table):
    return table.view("Ann")["match"]


def rows(table):
    return [
        ("+".join(player["name"] for player in row["players"]), row["out_after"])
        for row in match(table)["rows"]
    ]


def scores(table):
    return {seat.name: seat.score for seat in table.room.seats.values()}


def win(table, *names):
    for name in names:
        table.wait(1)
        table.clear(name)
    table.send("Ann", "end_race")


def handicapped(name, seconds, *names, **options):
    table = Table(*names)
    table.send("Ann", "set_handicap", seat=table.seats[name], handicap_s=seconds)
    table.start(**options)
    return table


class TestTeamsInAKnockout:
    @pytest.fixture
    def table(self):
        table = Table.racing("Ann", "Bob", "Cat", "Dan", format="knockout", teams=3)
        win(table, "Bob", "Cat")
        assert rows(table) == [("Bob", None), ("Cat+Dan", None), ("Ann", 1)]
        table.start()
        return table

    def test_a_late_joiner_takes_up_the_board_of_a_team_that_is_still_in(self, table):
        table.move("Bob", "uncover", SAFE)
        table.join("Eve")
        assert table.board("Eve")["cells"] == table.board("Bob")["cells"]
        win(table, "Eve")
        assert match(table)["winners"] == [table.seats["Bob"], table.seats["Eve"]]

    def test_leaving_a_team_that_is_out_is_no_way_into_another(self, table):
        table.send("Ann", "leave")
        table.join("Ann", former_token=token_of("Ann"))
        assert table.seats["Ann"] not in table.race.racers

    def test_a_team_plays_on_without_its_leaver_and_is_last_without_them_all(self, table):
        table.clear("Cat")
        table.send("Cat", "leave")
        assert rows(table)[:2] == [("Bob", None), ("Dan", None)]
        table.send("Dan", "leave")
        table.send("Ann", "end_race")
        assert match(table)["winners"] == [table.seats["Bob"]]


class TestAHandicap:
    def test_it_withholds_lookahead_and_what_teammates_do(self):
        table = handicapped("Bob", 10, "Ann", "Bob", teams=1)
        table.send("Bob", "set_lookahead", on=True)
        table.move("Ann", "uncover", SAFE)
        assert table.board("Bob")["cells"] is None
        assert not {"ahead", "authors"} & table.board("Bob").keys()
        table.wait(10)
        assert table.board("Bob")["cells"][SAFE] == "3" and "ahead" in table.board("Bob")

    def test_a_team_that_is_otherwise_out_waits_for_it(self):
        table = handicapped("Bob", 60, "Ann", "Bob", teams=1, penalty="out")
        table.move("Ann", "uncover", MINE)
        table.wait(60)
        table.clear("Bob")
        assert table.racer("Ann").status == "cleared"

    def test_leaving_does_not_shorten_it(self):
        table = handicapped("Bob", 10, "Ann", "Bob")
        table.send("Bob", "leave")
        table.join("Bob", former_token=token_of("Bob"))
        assert table.move("Bob", "uncover", SAFE) == "not_racing"

    def test_closing_time_may_come_first_and_leaves_a_review_of_no_length(self):
        table = handicapped("Bob", 120, "Ann", "Bob", closing_s=30)
        table.clear("Ann")
        table.wait(30)
        assert table.places() == [(1, "Ann"), (2, "Bob")]
        record = ranking.record(table.race)
        review = finish(review_of(record, record.racers[1]))
        assert (review["end_ms"] - review["start_ms"], review["stalls"]) == (0, [])


class TestAChallenge:
    def test_it_is_on_the_custom_board_that_was_shared_and_so_is_the_next_game(self):
        table = Table("Ann", "Bob", game="solo")
        table.send("Ann", "set_options", size="custom", width=6, height=5, mines=2)
        table.send("Ann", "start_race")
        table.deal(layout_of("o..... ...... ...... ....*. .....*"))
        table.wait(3)
        win(table, "Ann")
        challenge = challenge_of(table)
        challenge.wait(2)
        challenge.clear("Cat")
        challenge.wait(2)
        assert challenge.places() == [(1, "Ann"), (2, "Cat"), (3, "Bob")]
        assert challenge.view("Cat")["options"] == table.view("Ann")["options"]

    def test_a_teams_ghost_has_the_result_of_the_whole_team(self):
        table = handicapped("Ann", 2, "Ann", "Bob", teams=1, penalty="out")
        table.move("Bob", "uncover", SAFE)
        table.wait(2)
        table.move("Ann", "uncover", MINE)
        table.clear("Bob")
        (ghost,) = ranking.record(table.race).lineup.ghosts
        wanted = {"status": "cleared", "out_ms": None, "opened_count": 27, "handicap_s": 0}
        assert wanted.items() <= ghost.result.items()

    def test_a_teams_ghost_goes_out_with_its_last_member(self):
        table = Table.racing("Ann", "Bob", teams=1, penalty="out")
        for name, mine in (("Ann", MINE), ("Bob", OTHER_MINE)):
            table.wait(1)
            table.move(name, "uncover", mine)
        (ghost,) = ranking.record(table.race).lineup.ghosts
        assert (ghost.result["status"], ghost.result["out_ms"]) == ("out", 2000)


class TestALeaversScore:
    def test_it_has_the_points_of_a_race_that_ended_without_them(self):
        table = Table.racing("Ann", "Bob", "Cat", format="match_3")
        table.clear("Bob")
        table.send("Bob", "leave")
        table.send("Ann", "end_race")
        table.join("Bob", former_token=token_of("Bob"))
        assert scores(table)["Bob"] == match(table)["rows"][0]["points"] == 3

    def test_it_is_reset_with_everyone_elses(self):
        table = Table.racing("Ann", "Bob")
        win(table, "Bob")
        table.send("Bob", "leave")
        table.send("Ann", "reset_scores")
        table.join("Bob", former_token=token_of("Bob"))
        assert scores(table) == {"Ann": 0, "Bob": 0}

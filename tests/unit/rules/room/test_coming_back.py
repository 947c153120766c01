"""Leaving, being removed and changing a name: none of them makes someone another player."""

import pytest

from minedash.protocol.terms import MAX_SEATS
from minedash.rules.race import ranking
from tests.support.table import MINE, SAFE, Table, token_of

TAB = "t" * 16


@pytest.mark.parametrize("proof", [{"former_token": token_of("Bob")}, {"client": TAB}])
def test_leaving_and_joining_again_is_no_escape_from_out(proof):
    table = Table("Ann")
    table.join("Bob", client=TAB)
    table.start(penalty="out")
    colour = table.racer("Bob").colour
    table.move("Bob", "uncover", MINE)
    table.send("Bob", "leave")
    table.join("Bob", name=None, **proof)
    assert table.move("Bob", "uncover", SAFE) == "not_racing"
    assert table.room.seats[table.seats["Bob"]].colour == colour
    table.send("Ann", "end_race")
    assert [(s["name"], s["status"]) for s in table.race.standings] == [
        ("Ann", "racing"),
        ("Bob", "out"),
    ]


def test_someone_who_comes_back_to_an_unfinished_board_is_waited_for_again():
    table = Table.racing("Ann", "Bob")
    table.move("Bob", "uncover", SAFE)
    table.send("Bob", "leave")
    table.join("Bob", name="Rob", former_token=token_of("Bob"))
    table.clear("Ann")
    assert table.race.ending is None
    assert (table.racer("Bob").name, table.racer("Bob").taps) == ("Rob", 1)


def test_a_former_token_opens_no_locked_room_and_no_board_of_a_later_race():
    table = Table.racing("Ann", "Bob", "Cat")
    table.send("Bob", "leave")
    table.send("Ann", "set_locked", locked=True)
    assert table.join("Bob", former_token=token_of("Bob")) == "room_locked"
    table.send("Ann", "set_locked", locked=False)
    table.send("Ann", "end_race")
    table.start()
    table.join("Bob", former_token=token_of("Bob"))
    assert table.racer("Bob").late


def test_a_seat_whose_leave_never_arrived_is_its_owners_again():
    table = Table("Ann", "Bob")
    table.drop("Bob")
    table.send("Ann", "set_locked", locked=True)
    assert table.join("Bob", former_token=token_of("Bob")) is None
    assert [(seat["name"], seat["away"]) for seat in table.view("Ann")["seats"]] == [
        ("Ann", False),
        ("Bob", False),
    ]


def test_a_player_who_was_removed_while_away_is_told_so_even_races_later():
    table = Table("Ann", "Bob", "Cat")
    table.drop("Bob")
    table.send("Ann", "remove_seat", seat=table.seats["Bob"])
    table.start()
    assert table.rejoin("Bob") == "bad_token"
    assert table.events[-1].error["message"] == "The host removed you from the room."


def test_a_room_remembers_only_so_many_former_seats():
    table = Table("Ann")
    for number in range(3 * MAX_SEATS):
        table.join(f"P{number}")
        table.send("Ann", "remove_seat", seat=table.seats[f"P{number}"])
    assert len(table.room.former_seats) == 2 * MAX_SEATS


def test_a_new_name_reaches_the_pause_the_standings_and_what_is_shared():
    table = Table.racing("Ann", "Bob")
    table.send("Ann", "pause")
    table.send("Ann", "rename", name="Anna")
    assert table.race.paused_by == "Anna"
    table.send("Bob", "leave")
    table.send("Ann", "end_race")
    table.send("Ann", "rename", name="Bob")
    assert [r.standing["name"] for r in ranking.record(table.race).racers] == ["Bob 2", "Bob"]


def test_a_race_that_is_ended_in_its_countdown_is_called_off_and_gives_no_points():
    table = Table("Ann", "Bob")
    for seconds, called_off, score in ((1, True, 0), (4, False, 2)):
        table.count_down()
        table.wait(seconds)
        table.send("Ann", "end_race")
        view = table.view("Bob")
        assert (view["race"]["called_off"], view["seats"][1]["score"]) == (called_off, score)

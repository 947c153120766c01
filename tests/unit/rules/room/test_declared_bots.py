"""A client that declares itself a bot plays like any other, shown as one and in no table."""

import pytest

from minedash.protocol import client
from minedash.rules import machine, views
from minedash.rules.race import bots, ranking
from minedash.rules.race.saves import to_save
from minedash_rooms.storage.records.save import read_save, write_save
from minedash_rooms.storage.records.share import read_share, write_share
from tests.support.table import KEY, SAFE, Table, challenge_of, token_of


@pytest.fixture
def table():
    table = Table("Ann")
    table.join("Robo", bot=True, animal="owl")
    return table


def seat_view(table, name):
    return next(seat for seat in table.view(name)["seats"] if seat["seat"] == table.seats[name])


def finished(table):
    table.start()
    table.clear("Robo")
    table.send("Ann", "end_race")
    return table


def test_it_is_a_bot_in_every_view_whatever_it_calls_itself(table):
    table.send("Ann", "set_options", format="match_3")
    finished(table).send("Robo", "rename", name="Bob", animal="fox")
    room, record = table.view("Ann"), read_share(write_share(ranking.record(table.race)))
    shown = [
        seat_view(table, "Robo"),
        room["race"]["racers"][1],
        room["race"]["standings"][0],
        room["match"]["rows"][0]["players"][0],
        views.shared_view(record)["standings"][0],
    ]
    assert {(each["name"], each["kind"], each["animal"]) for each in shown} == {
        ("Bob", "bot", None)
    }
    ghost = challenge_of(table).view("Cat")["race"]["racers"][0]
    assert (ghost["name"], ghost["kind"], ghost["animal"]) == ("Bob", "ghost", None)


def test_it_has_no_level_and_without_a_name_is_called_a_bot(table):
    table.join("Nameless", name=None, bot=True)
    seat = seat_view(table, "Nameless")
    assert (seat["name"], seat["bot"], seat["pace_ms"]) == ("Bot", None, None)


def test_its_seat_is_never_the_bots_services_to_play(table):
    table.start()
    table.drop("Robo")
    table.wait(10)
    assert list(bots.unplayed(table.room, table.race)) == []
    assert table.play_bot("Service", table.seats["Robo"]) == "not_racing"
    assert table.rejoin("Robo") is None
    assert table.move("Robo", "uncover", SAFE) is None


def test_it_is_not_sent_away_with_the_servers_bots_at_the_finish(table):
    assert finished(table).errors("Robo") == []
    assert table.send("Robo", "get_review", seat=table.seats["Ann"]) is None


@pytest.mark.parametrize("leaves", [False, True])
@pytest.mark.parametrize(("name", "kind"), [("Robo", "bot"), ("Ann", "human")])
def test_coming_back_to_a_seat_does_not_change_what_it_is(table, name, kind, leaves):
    table.start()
    if leaves:
        table.send(name, "leave")
        assert table.view(None)["race"]["racers"][table.seats[name] - 1]["away"]
    table.join(name, former_token=token_of(name), bot=kind == "human")
    assert (seat_view(table, name)["kind"], table.racer(name).kind) == (kind, kind)


def test_its_race_runs_and_its_room_lives_with_no_person_there():
    table = Table("Robo", bot=True)
    table.send("Robo", "add_bot", level="easy")
    table.start()
    table.wait(10)
    assert (table.host, table.clock_ms, table.room.deserted_since) == ("Robo", 10_000, None)
    table.drop("Robo")
    assert (table.race.held, table.room.deserted_since) == (True, table.now)


def test_one_that_opened_the_room_stays_its_host_among_people():
    table = Table("Robo", "Ann", bot=True)
    table.drop("Robo")
    table.wait(30)
    assert table.host == "Ann"
    table.rejoin("Robo")
    assert table.host == "Robo"


def test_one_that_is_a_guest_hosts_only_while_no_person_is_there(table):
    table.join("Bob")
    table.send("Ann", "leave")
    assert table.host == "Bob"
    table.send("Bob", "leave")
    assert table.host == "Robo"
    table.join("Cat")
    assert table.host == "Cat"


def test_once_removed_it_is_told_so_and_cannot_rejoin(table):
    table.send("Ann", "remove_seat", seat=table.seats["Robo"])
    assert [error["code"] for error in table.errors("Robo")] == ["removed"]
    assert table.rejoin("Robo") == "bad_token"


def test_its_clear_of_the_days_board_is_for_no_table():
    table = Table.attempting("Robo", bot=True, show_name=True)
    table.clear("Robo")
    assert (table.race.ending, table.room.posting) == ("finished", None)
    assert not table.view("Robo")["race"]["table"]["counts"]


def test_nor_is_its_run_of_a_challenge(table):
    challenge = challenge_of(finished(table), bot=True, key=KEY, show_name=True)
    challenge.wait(3)
    challenge.clear("Cat")
    assert (challenge.race.ending, challenge.room.posting) == ("finished", None)
    assert challenge.racer("Cat").kind == "bot"


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [(True, False, "bot"), (False, True, "bot"), (False, False, "human")],
)
def test_a_saved_game_is_a_bots_if_one_has_had_any_part_in_it(before, after, kind):
    first, second = Table("Robo", game="solo", bot=before), Table(None)
    first.start()
    save = read_save(write_save(to_save(first.race, first.racer("Robo"), first.now)))
    second.open(machine.restore, "Robo", client.Restore(protocol=1, save="", bot=after), save)
    assert (seat_view(second, "Robo")["kind"], second.racer("Robo").kind) == (kind, kind)

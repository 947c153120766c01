import pytest

from minedash.rules import machine
from minedash.rules.model import events
from tests.support.table import EASY, MINE, SAFE, Table, token_of

MOMENTS = ["lobby", "setup", "countdown", "racing", "paused", "standings"]


def table_in(moment, *names):
    table = Table(*names)
    steps = [
        lambda: table.send(names[0], "open_setup"),
        table.count_down,
        lambda: table.wait(10),
        lambda: table.send(names[0], "pause"),
        lambda: table.send(names[0], "end_race"),
    ]
    for step in steps[: MOMENTS.index(moment)]:
        step()
    return table


def full_table():
    return Table(*(f"P{number}" for number in range(32)))


def expired(table):
    return any(isinstance(event, events.RoomExpired) for event in table.events)


class TestJoining:
    def test_a_name_is_suggested_and_a_repeat_gets_a_suffix(self):
        table = Table("Ann")
        for person, name in enumerate([None, None, "ann", "Ann"]):
            table.join(person, name=name)
        names = [seat.name for seat in table.room.seats.values()]
        assert names == ["Ann", "Fox", "Heron", "ann 2", "Ann 3"]

    def test_a_room_seats_32_with_its_bots_and_takes_100_watchers(self):
        table = Table("Ann")
        assert [table.send("Ann", "add_bot", level="easy") for _ in range(32)][-2:] == [
            None,
            "room_full",
        ]
        assert table.join("Bob") == "room_full"
        assert [table.watch(f"TV{number}") for number in range(101)][-2:] == [None, "room_full"]

    def test_a_full_room_reuses_the_seat_of_someone_long_absent_but_not_of_someone_just_gone(self):
        table = full_table()
        table.start()
        table.drop("P5")
        table.wait(29)
        assert table.join("New") == "room_full"
        table.wait(1)
        assert table.join("New") is None
        assert table.rejoin("P5") == "bad_token"
        assert len(table.race.racers) == 32

    def test_a_locked_room_turns_newcomers_away_but_not_its_own(self):
        table = Table("Ann", "Bob")
        table.send("Ann", "set_locked", locked=True)
        table.drop("Bob")
        assert (table.join("Cat"), table.rejoin("Bob")) == ("room_locked", None)

    def test_a_client_that_joins_twice_gets_one_seat(self):
        table = Table("Ann")
        for _ in range(2):
            table.join("Bob", client="c" * 16)
        assert len(table.room.seats) == 2

    @pytest.mark.parametrize("moment", MOMENTS)
    def test_a_joiner_sees_the_same_screen_and_clock_as_everyone(self, moment):
        table = table_in(moment, "Ann", "Bob")
        table.join("Cat")
        assert table.view("Cat") == table.view("Bob")
        has_board = bool(table.race) and table.seats["Cat"] in table.race.racers
        assert has_board == (moment in ("countdown", "racing", "paused"))
        if has_board:
            assert table.racer("Cat").late == (moment != "countdown")

    def test_a_late_joiner_starts_from_the_opening_with_no_time_credited(self):
        table = Table.racing("Ann", "Bob")
        table.wait(20)
        table.join("Cat")
        assert table.board("Cat")["cells"] == EASY.opened
        table.clear("Cat")
        table.send("Ann", "end_race")
        cat = table.race.standings[0]
        assert (cat["time_ms"], cat["late"]) == (20_000, True)


class TestDropping:
    def test_past_the_grace_an_absent_player_no_longer_delays_the_finish_but_is_placed(self):
        table = Table.racing("Ann", "Bob")
        table.drop("Bob")
        table.clear("Ann")
        table.wait(29.999)
        assert table.race.ending is None
        table.wait(2)
        assert table.places() == [(1, "Ann"), (2, "Bob")]

    def test_a_player_back_after_the_grace_plays_on_and_is_waited_for(self):
        table = Table.racing("Ann", "Bob")
        table.drop("Bob")
        table.wait(60)
        table.rejoin("Bob")
        table.clear("Ann")
        assert table.move("Bob", "uncover", SAFE) is None

    def test_a_blip_at_the_deal_costs_nothing_and_an_absence_gets_its_grace(self):
        table = Table("Ann", "Bob", "Cat")
        table.drop("Bob", "Cat")
        table.start(penalty="out")
        table.rejoin("Bob")
        assert (table.race.penalty, table.racer("Bob").late) == ("out", False)
        table.clear("Ann")
        table.clear("Bob")
        table.wait(30)
        assert table.race.ending == "finished"

    def test_a_winner_who_leaves_a_full_race_keeps_their_place(self):
        table = full_table()
        table.start()
        table.clear("P1")
        table.send("P1", "leave")
        table.join("New")
        table.send("P0", "end_race")
        assert table.places()[0] == (1, "P1")

    def test_someone_who_left_in_the_standings_can_come_back_under_their_name(self):
        table = table_in("standings", "Ann", "Bob")
        table.send("Bob", "leave")
        table.join("Bob")
        assert table.room.seats[table.seats["Bob"]].name == "Bob"

    def test_a_locked_room_that_everyone_has_left_is_deleted_at_once(self):
        table = Table("Ann", game="classic")
        table.send("Ann", "leave")
        assert expired(table)

    def test_someone_still_absent_is_left_out_of_the_deal_and_joins_late(self):
        table = Table("Ann", "Bob", "Cat")
        table.drop("Cat")
        table.wait(30)
        table.start()
        assert len(table.race.racers) == 2
        table.rejoin("Cat")
        assert table.racer("Cat").late

    def test_with_no_human_the_race_holds_then_goes_on_after_a_countdown_with_fresh_graces(self):
        table = Table.racing("Ann", "Bob")
        table.watch("TV")
        table.clear("Ann")
        table.drop("Bob")
        table.wait(25)
        table.drop("Ann")
        table.wait(600)
        table.rejoin("Ann")
        table.wait(3)
        assert (table.clock_ms, table.race.clock.running) == (25_000, True)
        table.wait(29.999)
        assert table.race.ending is None

    def test_a_second_tab_takes_over_only_when_it_says_so_and_the_first_is_told(self):
        table = Table.racing("Ann", "Bob")
        first = table.connections["Bob"]
        assert table.rejoin("Bob") == "seat_in_use"
        assert table.rejoin("Bob", take_over=True) is None
        table.connections["Bob"] = first
        assert table.errors("Bob")[-1]["code"] == "replaced"
        table.move("Bob", "uncover", MINE)
        assert table.board("Bob")["hits"] == 0
        (refused,) = machine.renew(table.room, table.now, first, token_of("Bob"))
        assert refused.error["closing"]

    def test_a_tab_replaces_its_own_dead_socket_without_asking(self):
        table = Table("Ann")
        table.join("Bob", client="c" * 16)
        assert table.rejoin("Bob", client="c" * 16) is None

    def test_a_late_entry_from_a_tabs_abandoned_socket_does_not_end_its_game(self):
        table = Table("Ann")
        table.join("Bob", client="c" * 16)
        live = table.connections["Bob"]
        table.rejoin("Bob", client="c" * 16)
        table.connections["Bob"] = live
        (renewal,) = machine.renew(table.room, table.now, live, token_of("Bob"))
        assert all("retry_after_ms" in error for error in (table.errors("Bob")[0], renewal.error))
        assert table.rejoin("Bob", client="c" * 16) is None

    def test_a_late_join_from_a_tabs_abandoned_socket_does_not_spoil_its_token(self):
        table = Table("Ann")
        table.join("Bob", client="c" * 16)
        table.join("Bob's first try", name="Bob", client="c" * 16)
        (renewal,) = machine.renew(table.room, table.now, table.connections["Bob"], token_of("Bob"))
        assert "retry_after_ms" in renewal.error
        assert table.rejoin("Bob", client="d" * 16) == "bad_token"
        assert table.rejoin("Bob", client="c" * 16) is None
        assert table.rejoin("Bob", take_over=True) is None
        assert len(table.room.seats) == 2

    def test_a_room_without_humans_expires_after_30_minutes_whatever_its_bots_and_watchers(self):
        table = Table("Ann")
        table.send("Ann", "add_bot", level="hard")
        table.watch("TV")
        table.wait(7200)
        table.drop("Ann")
        table.wait(1799.999)
        assert not expired(table)
        table.wait(0.001)
        assert expired(table)

    def test_nobody_enters_a_room_that_has_expired_unnoticed(self):
        table = Table("Ann")
        table.drop("Ann")
        table.now += 1_800_000
        assert table.rejoin("Ann") == "room_not_found"


class TestOutages:
    def test_a_long_one_holds_the_race_from_its_start_and_deletes_nothing(self):
        table = Table.racing("Ann", "Bob")
        table.move("Bob", "uncover", MINE)
        table.wait(1)
        table.outage(86_400)
        for name in ("Bob", "Ann"):
            machine.renew(table.room, table.now, table.connections[name], token_of(name))
            assert table.host == "Ann"
        table.wait(3)
        assert (table.clock_ms, table.race.clock.running, expired(table)) == (1000, True, False)
        assert table.move("Bob", "uncover", SAFE) == "frozen"

    def test_no_grace_runs_out_while_a_gateway_is_in_doubt(self):
        table = Table.racing("Ann", "Bob")
        table.clear("Ann")
        table.drop("Bob")
        table.wait(29)
        machine.allow_for_silence(table.room, table.now, silent_ms=1000)
        table.wait(2.5)
        table.drop("Ann")
        table.rejoin("Ann")
        table.wait(3 + 29)
        assert table.race.ending is None

    def test_a_short_one_is_run_through_and_uses_up_no_grace(self):
        table = Table.racing("Ann", "Bob")
        table.clear("Ann")
        table.drop("Bob")
        table.wait(29)
        table.outage(2.5)
        assert (table.clock_ms, table.race.clock.running) == (31_500, True)
        table.wait(1)
        assert table.race.ending == "finished"


class TestTheHost:
    @pytest.mark.parametrize("moment", MOMENTS)
    def test_when_the_host_leaves_the_human_present_longest_inherits_every_control(self, moment):
        table = table_in(moment, "Ann", "Bob", "Cat")
        table.send("Ann", "leave")
        assert table.host == "Bob"
        control = "end_race" if moment in ("countdown", "racing", "paused") else "open_lobby"
        assert table.send("Cat", control) == "not_host"
        assert table.send("Bob", control) is None

    def test_a_host_away_for_30_seconds_hands_over_and_gets_the_role_back(self):
        table = Table("Ann")
        table.send("Ann", "add_bot", level="easy")
        table.join("Bob")
        table.drop("Ann")
        table.wait(29.999)
        assert table.host == "Ann"
        table.wait(0.001)
        assert table.host == "Bob"
        table.rejoin("Ann")
        assert table.host == "Ann"

    @pytest.mark.parametrize(("away_s", "heir"), [(2, "Bob"), (600, "Cat")])
    def test_a_long_absence_but_not_a_blip_costs_a_guest_their_seniority(self, away_s, heir):
        table = Table("Ann", "Bob", "Cat")
        table.drop("Bob")
        table.wait(away_s)
        table.rejoin("Bob")
        table.send("Ann", "leave")
        assert table.host == heir

    def test_the_others_and_the_clock_carry_on_while_the_host_sleeps(self):
        table = Table.racing("Ann", "Bob")
        table.drop("Ann")
        table.wait(60)
        assert (table.clock_ms, table.move("Bob", "uncover", SAFE)) == (60_000, None)

    def test_a_removed_player_is_told_and_their_token_stops_working(self):
        table = Table.racing("Ann", "Bob", "Cat")
        table.send("Ann", "remove_seat", seat=table.seats["Bob"])
        (error,) = table.errors("Bob")
        assert (error["code"], error["closing"]) == ("removed", True)
        assert table.rejoin("Bob") == "bad_token"
        assert [racer.name for racer in table.race.racers.values()] == ["Ann", "Cat"]

    def test_bots_are_not_added_in_a_race(self):
        assert Table.racing("Ann", "Bob").send("Ann", "add_bot", level="easy") == "out_of_turn"

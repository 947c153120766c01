"""Closing time, help for one player, animals, and what there is to do while you wait."""

import pytest

from minedash.rules import views
from minedash.rules.model.events import CheerGiven
from tests.support.table import MINE, OTHER_MINE, SAFE, Table, drawn


class TestClosingTime:
    @pytest.mark.parametrize("teams", [0, 3])
    @pytest.mark.parametrize("closing_s", [30, 60])
    def test_it_counts_from_the_first_clear_and_stops_in_a_pause(self, closing_s, teams):
        table = Table.racing("Ann", "Bob", "Cat", closing_s=closing_s, teams=teams)
        table.wait(10)
        table.clear("Ann")
        assert table.view("Cat")["race"]["closing"]
        table.wait(5)
        table.clear("Bob")
        table.send("Cat", "pause")
        table.wait(100)
        table.send("Cat", "resume")
        table.wait(3 + closing_s - 5.001)
        assert table.race.ending is None
        table.wait(0.001)
        assert (table.race.ending, table.clock_ms) == ("time_limit", 10_000 + closing_s * 1000)

    def test_it_never_puts_the_time_limit_back(self):
        table = Table.racing("Ann", "Bob", closing_s=60)
        table.wait(150)
        table.clear("Ann")
        assert (table.race.limit_ms, table.race.closing) == (180_000, False)

    def test_a_late_joiner_gets_what_is_left(self):
        table = Table.racing("Ann", "Bob", closing_s=30)
        table.clear("Ann")
        table.wait(20)
        table.join("Cat")
        table.wait(10)
        assert table.race.ending == "time_limit"


class TestHelp:
    def helped(self, penalty, **kinds):
        table = Table("Ann", "Bob")
        assert table.send("Bob", "set_help", seat=table.seats["Bob"], **kinds) == "not_host"
        for kind, given in kinds.items():
            assert table.send("Ann", "set_help", seat=table.seats["Bob"], **{kind: given}) is None
        table.start(penalty=penalty)
        return table

    @pytest.mark.parametrize("penalty", ["out", "freeze_10"])
    def test_a_gentle_mine_costs_one_second_whatever_it_costs_the_rest(self, penalty):
        table = self.helped(penalty, gentle=True)
        for name in ("Ann", "Bob"):
            table.move(name, "uncover", MINE)
        table.wait(0.999)
        assert table.move("Bob", "uncover", SAFE) == "frozen"
        table.wait(0.001)
        assert table.move("Bob", "uncover", SAFE) is None
        assert table.move("Ann", "uncover", SAFE) is not None

    def test_hints_are_for_that_player_alone_and_the_standings_show_both(self):
        table = self.helped("out", gentle=True, hints=True)
        assert table.send("Ann", "get_hint") == "out_of_turn"
        assert table.take_hint("Bob") is None
        table.send("Ann", "end_race")
        shown = {s["name"]: (s["gentle"], s["hints"], s["hinted"]) for s in table.race.standings}
        assert shown == {"Ann": (False, False, False), "Bob": (True, True, True)}

    def test_it_holds_in_a_solo_game_that_someone_joins(self):
        table = Table("Ann")
        table.send("Ann", "set_help", seat=table.seats["Ann"], gentle=True, hints=True)
        table.start(penalty="out")
        table.join("Bob")
        table.wait(3)
        table.move("Ann", "uncover", MINE)
        assert table.take_hint("Ann") is None

    def test_whoever_is_out_gets_no_hint(self):
        table = self.helped("out", hints=True)
        table.move("Bob", "uncover", MINE)
        assert table.send("Bob", "get_hint") == "not_racing"


class TestWatchingARival:
    def rival(self, table, name):
        return views.rival_view(table.race, table.race.racers[table.seats[name]])

    def test_a_clear_shows_a_rivals_numbers_and_mines_but_never_flags(self):
        table = Table.racing("Ann", "Bob")
        for move in (("uncover", SAFE), ("flag", MINE), ("uncover", OTHER_MINE)):
            table.move("Bob", *move)
        table.clear("Ann")
        assert table.send("Ann", "follow", seat=99) == "out_of_range"
        assert table.send("Ann", "follow", seat=table.seats["Bob"]) is None
        assert self.rival(table, "Ann")["cells"][21:42] == drawn("""
            1212121
            .3*....
            .......
        """)
        table.send("Bob", "pause")
        assert self.rival(table, "Ann")["cells"] is None
        table.send("Ann", "follow", seat=None)
        assert self.rival(table, "Ann") is None

    def test_nobody_who_is_racing_or_out_may_watch_one(self):
        table = Table.racing("Ann", "Bob", "Cat", penalty="out")
        table.move("Bob", "uncover", MINE)
        for name in ("Ann", "Bob"):
            assert table.send(name, "follow", seat=table.seats["Cat"]) == "out_of_turn"
            assert self.rival(table, name) is None


class TestCheers:
    def test_they_are_for_those_who_are_done(self):
        table = Table.racing("Ann", "Bob", "Cat", penalty="out")
        table.watch("TV")
        table.clear("Ann")
        table.move("Bob", "uncover", MINE)
        answers = [table.send(name, "cheer", cheer="wow") for name in ("Ann", "Bob", "Cat", "TV")]
        assert answers == [None, None, "out_of_turn", "not_seated"]
        table.send("Ann", "end_race")
        assert table.send("Cat", "cheer", cheer="phew") is None
        assert table.events[-1] == CheerGiven(table.seats["Cat"], "phew")

    def test_three_may_come_at_once_and_then_one_a_second_even_after_a_reload(self):
        table = Table("Ann", "Bob")

        def cheers(name):
            return [table.send(name, "cheer", cheer="clap") for _ in range(5)].count(None)

        assert cheers("Ann") == cheers("Bob") == 3
        table.wait(1)
        table.rejoin("Ann", take_over=True)
        assert cheers("Ann") == 1


def test_an_animal_goes_with_a_suggested_name_is_new_to_the_room_and_can_be_changed():
    table = Table("Ann")
    table.join(1, name=None)
    table.join(2, name="OWL")
    table.join(3, name=None, animal="bee")
    table.send("Ann", "add_bot", level="easy")
    table.start()
    table.send("Ann", "rename", name="Ann", animal="crab")
    table.send(2, "rename", name="Olga")
    view = table.view("Ann")
    for players in (view["seats"], view["race"]["racers"]):
        assert [(player["name"], player["animal"]) for player in players] == [
            *(("Ann", "crab"), ("Fox", "fox"), ("Olga", "owl"), ("Bee", "bee")),
            ("Bot · easy", None),
        ]


def test_a_suggested_name_is_in_its_players_own_language():
    french = {"otter": "Loutre", "fox": "Renard", "heron": "Héron", "owl": "Hibou"}
    table = Table("Ann")
    table.join(1, name="Renard", animal="bee")
    table.join(2, name=None, animal_names=french)
    table.join(3, name="hibou", animal_names=french)
    table.join(4, name=None, animal="crab", animal_names=french)
    table.join(5, name=None, animal="otter", animal_names=french)
    assert [(seat["name"], seat["animal"]) for seat in table.view("Ann")["seats"][2:]] == [
        *(("Héron", "heron"), ("hibou", "owl"), ("Crab", "crab"), ("Loutre", "otter")),
    ]

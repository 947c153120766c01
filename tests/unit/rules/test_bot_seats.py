"""A race waits for a bot that plays, and says so when there is nobody to play one."""

import pytest

from tests.support.table import SAFE, Table

BOT = 2


@pytest.fixture
def table():
    table = Table("Ann")
    table.send("Ann", "add_bot", level="easy")
    table.start()
    return table


def is_away(table):
    return table.view("Ann")["race"]["racers"][1]["away"]


def test_the_race_waits_for_a_bot(table):
    table.play_bot("Bot", BOT)
    table.clear("Ann")
    table.wait(60)
    assert (table.race.variant.name, table.race.ending, is_away(table)) == ("race", None, False)


@pytest.mark.parametrize("was_played", [False, True])
def test_a_bot_that_nobody_plays_is_shown_as_away_and_waited_for_only_so_long(table, was_played):
    if was_played:
        table.play_bot("Bot", BOT)
        table.wait(40)
        table.drop("Bot")
    table.clear("Ann")
    seen = []
    for seconds in (2.999, 0.001, 26.999, 0.001):
        table.wait(seconds)
        seen.append((is_away(table), table.race.ending))
    assert seen == [(False, None), (True, None), (True, None), (False, "finished")]


def test_a_bot_that_was_away_can_still_play_and_is_dealt_into_the_next_race(table):
    table.wait(100)
    table.play_bot("Bot", BOT)
    assert (table.move("Bot", "uncover", SAFE), is_away(table)) == (None, False)
    table.drop("Bot")
    table.wait(40)
    table.send("Ann", "end_race")
    table.start()
    assert BOT in table.race.racers


def test_a_race_that_is_held_lets_its_bots_go_and_they_lose_nothing_by_it(table):
    table.play_bot("Bot", BOT)
    table.drop("Ann")
    assert [error["code"] for error in table.errors("Bot")] == ["not_racing"]
    table.wait(600)
    table.rejoin("Ann")
    table.wait(5.999)
    assert not is_away(table)
    assert table.play_bot("Bot", BOT) is None

"""An attempt at the day's board: its clock, and the result that it hands to the table."""

import pytest

from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.rules import machine
from minedash.rules.model import events
from minedash.rules.model.entry import RunResult, run_id
from minedash.rules.race.saves import to_save
from tests.support.table import HARD_MINES, KEY, TODAY, Table, challenge_of

MINE, SAFE = HARD_MINES[-1], HARD_MINES[-1] + 1


@pytest.fixture
def table():
    return Table.attempting("Ann")


def has_expired(table):
    return events.RoomExpired() in table.events


def rejoin_by_key(table, key):
    return table.enter("Ann", client.Rejoin(protocol=1, code="KWPTR", token=key, take_over=True))


def test_it_is_a_hard_board_that_is_asked_for_at_once_and_admits_nobody_else():
    table = Table("Ann", game="daily", key=KEY)
    request = table.room.board_request
    assert (request.spec.size, request.entry.day) == ("hard", TODAY)
    table.deal_days_board()
    assert table.room.phase == "countdown"
    assert table.join("Bob") and table.watch("TV")
    listing = {"day": TODAY, "share": None, "counts": True, "pending": False}
    assert table.view("Ann")["race"]["table"] == listing


@pytest.mark.parametrize("command", ["pause", "get_hint", "restart", "start_race", "open_setup"])
def test_there_is_no_pause_hint_or_second_deal(table, command):
    assert table.send("Ann", command) is not None
    assert to_save(table.race, table.race.racers[table.seats["Ann"]], table.now) is None


def test_the_clock_runs_on_while_the_page_is_hidden_or_closed(table):
    table.send("Ann", "set_page_hidden", hidden=True)
    table.wait(10)
    table.drop("Ann")
    table.wait(50)
    table.rejoin("Ann")
    assert (table.room.phase, table.clock_ms) == ("racing", 60_000)
    assert table.board("Ann")["cells"]


def test_a_board_that_was_never_shown_waits_for_its_player():
    table = Table("Ann", game="daily", key=KEY)
    table.deal_days_board()
    table.drop("Ann")
    table.wait(60)
    table.rejoin("Ann")
    table.wait(3)
    assert (table.room.phase, table.clock_ms) == ("racing", 0)


@pytest.mark.parametrize("seconds", [1, 2.9, 60])
def test_an_outage_of_the_rooms_costs_nothing(table, seconds):
    table.wait(10)
    table.outage(seconds)
    assert table.clock_ms == 10_000


def test_an_outage_in_the_countdown_starts_it_again():
    table = Table("Ann", game="daily", key=KEY)
    table.deal_days_board()
    table.wait(2.9)
    table.outage(2.9)
    table.wait(3)
    assert (table.room.phase, table.clock_ms) == ("racing", 0)


@pytest.mark.parametrize("counts", [True, False])
def test_only_an_attempt_keeps_its_room_from_being_deserted(counts):
    table = Table.attempting("Ann", counts=counts)
    table.drop("Ann")
    assert (table.room.deserted_since is None) == counts


def test_after_a_long_outage_the_clock_waits_for_the_player_and_then_not_again(table):
    table.wait(10)
    table.outage(60)
    table.wait(20)
    table.rejoin("Ann")
    table.wait(3)
    assert (table.room.phase, table.clock_ms) == ("racing", 10_000)
    table.drop("Ann")
    table.wait(5)
    assert table.clock_ms == 15_000


def test_an_outage_does_not_stop_the_clock_of_someone_who_had_gone(table):
    table.drop("Ann")
    table.wait(10)
    table.outage(60)
    table.wait(10)
    assert table.clock_ms == 20_000


def test_a_gateway_that_dies_costs_nothing(table):
    table.wait(10)
    table.cut_off("Ann", silent_s=3)
    table.wait(30)
    assert table.clock_ms == 10_000


def test_no_time_is_given_back_twice_or_from_before_a_move(table):
    table.wait(10)
    table.move("Ann", "flag", MINE)
    table.wait(1)
    for _ in range(2):
        machine.allow_for_silence(table.room, table.now, silent_ms=2_500)
        assert table.clock_ms == 10_000


def test_a_clear_is_handed_to_the_days_table_without_a_name(table):
    table.move("Ann", "uncover", MINE)
    table.wait(20)
    table.clear("Ann")
    posting = table.room.posting
    assert (posting.entry.day, posting.entry.run) == (TODAY, run_id(TODAY, KEY))
    assert posting.result == RunResult(None, None, 20_000, 100, 1, False)
    assert table.view("Ann")["race"]["table"]["pending"]
    table.post()
    assert not table.view("Ann")["race"]["table"]["pending"]


def test_the_name_goes_with_it_once_the_player_has_agreed():
    table = Table.attempting("Ann", show_name=True, animal="owl")
    table.clear("Ann")
    assert (table.room.posting.result.name, table.room.posting.result.animal) == ("Ann", "owl")


@pytest.mark.parametrize("how", ["end_race", "leave", "time_limit"])
def test_an_attempt_that_is_given_up_is_over_with_no_time(table, how):
    table.move("Ann", "uncover", SAFE)
    if how == "time_limit":
        table.drop("Ann")
        table.wait(table.race.limit_ms / 1000)
    else:
        table.send("Ann", how)
    result = table.room.posting.result
    assert result.time_ms is None and 0 < result.percent < 100


def test_a_room_is_kept_for_as_long_as_the_table_lacks_its_result(table):
    table.clear("Ann")
    table.send("Ann", "leave")
    table.wait(24 * 3600)
    assert table.room.posting and not has_expired(table)
    table.post()
    assert has_expired(table)


@pytest.mark.parametrize("fields", [{"key": None}, {"counts": False}])
def test_a_run_without_a_key_or_after_the_attempt_is_not_listed(fields):
    table = Table.attempting("Ann", **fields)
    table.clear("Ann")
    assert table.room.posting is None
    assert not table.view("Ann")["race"]["table"]["counts"]


def test_its_key_and_no_other_leads_back_to_an_attempt(table):
    table.drop("Ann")
    assert rejoin_by_key(table, "the-key-of-another") == "bad_token"
    assert rejoin_by_key(table, KEY) is None
    assert table.move("Ann", "uncover", SAFE) is None


def test_a_room_that_is_refused_the_board_says_why_and_closes():
    table = Table("Ann", game="daily", key=KEY)
    refusal = RefusalError("attempt_running", params={"code": "BCDFG"})
    table.events += machine.refuse_days_board(table.room, table.now, refusal)
    assert [error["params"] for error in table.errors("Ann")] == [{"code": "BCDFG"}]
    assert has_expired(table)


def test_a_key_cannot_be_followed_from_one_table_to_another():
    assert len({run_id(table, KEY) for table in (TODAY, "2027-03-28", "a-share")}) == 3


def test_a_hinted_run_at_a_challenge_is_marked():
    original = Table.racing("Ann")
    original.clear("Ann")
    original.wait(2)
    table = challenge_of(original, key=KEY, show_name=True)
    table.wait(3)
    table.take_hint("Cat")
    table.clear("Cat")
    entry, result = table.room.posting.entry, table.room.posting.result
    assert (entry.share, result.name, result.hinted) == ("s" * 16, "Cat", True)

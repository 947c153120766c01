"""`race_bots` seats three bots, paces them from the host's times, and deals."""

import copy

import pytest

from minedash.board.sizes import RACE_PRESETS
from minedash.protocol.terms import MAX_RECENT_TIMES, MAX_SEATS
from minedash.rules.race import pacing
from tests.support.table import Table, challenge_of

NAMES = ["Bot · Ace", "Bot · Kit", "Bot · Zip"]
HARD = RACE_PRESETS["hard"]


def bots(table):
    return [seat for seat in table.view("Ann")["seats"] if seat["pace_ms"]]


def paces(table):
    return sorted(bot["pace_ms"] for bot in bots(table))


def race(table, *recent_ms):
    assert table.send("Ann", "race_bots", size="easy", recent_ms=list(recent_ms)) is None
    table.deal()
    table.wait(3)
    return table


def race_and_win(table, *recent_ms):
    race(table, *recent_ms).clear("Ann")
    table.send("Ann", "end_race")
    return table


def refusal(table, who="Ann", **fields):
    before = copy.deepcopy(table.room)
    code = table.send(who, "race_bots", recent_ms=[9_000], **{"size": "hard"} | fields)
    assert code
    assert table.room == before
    return table.errors(who)[-1]["key"]


def middle_pace(*recent_ms, penalty="freeze_5"):
    return pacing.matched_paces_ms(HARD, penalty, recent_ms)[1]


@pytest.mark.parametrize("game", ["race", "solo"])
def test_one_command_takes_a_new_room_into_a_race_against_three_bots(game):
    table = race(Table("Ann", game=game), 20_000)
    view = table.view("Ann")
    assert (view["phase"], view["options"]["size"]) == ("racing", "easy")
    assert [racer["name"] for racer in view["race"]["racers"] if racer["kind"] == "bot"] == NAMES
    assert paces(table) == pacing.matched_paces_ms(RACE_PRESETS["easy"], "freeze_5", [20_000])


def test_without_a_size_it_deals_the_rooms_board():
    table = Table("Ann")
    table.send("Ann", "set_options", size="hard")
    table.send("Ann", "race_bots")
    assert table.room.board_request.spec == HARD


def test_the_next_race_paces_the_same_bots_again_and_gives_them_the_nearest_level():
    table = race_and_win(Table("Ann"), 60_000)
    before = bots(table)
    after = bots(race(table, 4_000))
    assert [bot["seat"] for bot in after] == [bot["seat"] for bot in before]
    assert [bot["bot"] for bot in before + after] == ["easy"] * 3 + ["hard"] * 3
    assert max(paces(table)) < 400


def test_the_bots_take_turns_at_being_the_fastest():
    table = Table("Ann")
    fastest = [min(bots(race_and_win(table)), key=lambda bot: bot["pace_ms"]) for _ in range(3)]
    assert sorted(bot["name"] for bot in fastest) == NAMES


def test_a_bot_that_was_removed_is_replaced_by_race_bots_and_not_by_start_race():
    table = race_and_win(Table("Ann"), 20_000)
    table.send("Ann", "remove_seat", seat=bots(table)[0]["seat"])
    kept = bots(table)
    table.start()
    assert bots(table) == kept
    table.send("Ann", "end_race")
    assert sorted(bot["name"] for bot in bots(race(table))) == NAMES


def test_friends_and_ordinary_bots_stay_as_they_are_and_race_too():
    table = Table("Ann", "Bob")
    table.send("Ann", "add_bot", level="medium")
    ordinary = race(table, 4_000).room.seats[3]
    assert (len(table.race.racers), ordinary.bot, ordinary.pace_ms) == (6, "medium", None)


def test_a_match_goes_on_with_the_bots_that_it_has():
    table = Table("Ann")
    table.send("Ann", "set_options", format="match_3")
    race_and_win(table, 60_000)
    table.send("Ann", "remove_seat", seat=bots(table)[0]["seat"])
    race(table, 4_000)
    assert (len(table.race.racers), table.room.live_match.played) == (3, 1)
    assert max(paces(table)) < 400


def test_bots_are_not_brought_into_a_match_between_friends():
    table = Table.racing("Ann", "Bob", format="match_3")
    table.send("Ann", "end_race")
    assert refusal(table) == "match_running"


def test_new_bots_give_a_lone_team_its_rivals_and_a_refusal_for_want_of_them_changes_nothing():
    table = Table("Ann", "Bob")
    table.send("Ann", "set_options", format="match_3", teams=2)
    table.send("Ann", "set_team", seat=2, team=1)
    assert table.send("Ann", "race_bots") is None
    table.deal(None)
    for bot in bots(table):
        table.send("Ann", "set_team", seat=bot["seat"], team=1)
    assert refusal(table) == "needs_two_teams"


def test_it_needs_a_seat_for_all_three():
    table = Table("Ann", *(f"Guest {number}" for number in range(MAX_SEATS - 3)))
    assert refusal(table) == "room_full"
    table.send("Guest 0", "leave")
    assert len(race(table).race.racers) == MAX_SEATS


def test_a_board_that_cannot_be_dealt_seats_nobody():
    table = Table("Ann")
    assert refusal(table, size="custom", width=5, height=5, mines=11) == "too_many_mines"
    assert refusal(table, size="beginner") == "no_such_size"


def test_it_is_for_the_host_between_races():
    table = Table("Ann", "Bob")
    assert refusal(table, "Bob") == "not_host"
    table.send("Ann", "race_bots", size="easy")
    assert refusal(table) == "dealing"
    table.deal()
    assert refusal(table) == "out_of_turn"
    assert refusal(Table("Ann", game="classic")) == "out_of_turn"


def test_the_days_board_takes_no_bots():
    attempt = Table.attempting("Ann")
    attempt.send("Ann", "end_race")
    assert refusal(attempt) == "out_of_turn"


def test_after_a_challenge_it_makes_an_ordinary_room_as_start_race_does():
    challenge = challenge_of(race_and_win(Table("Ann")))
    challenge.wait(3)
    challenge.clear("Cat")
    challenge.wait(2)
    assert challenge.send("Cat", "race_bots") is None
    challenge.deal()
    assert [racer.name for racer in challenge.race.racers.values()] == ["Cat", *NAMES]
    assert (challenge.race.variant.name, challenge.room.locked) == ("race", False)


def test_after_a_deal_that_failed_it_can_be_sent_again_and_seats_no_more():
    table = Table("Ann")
    table.send("Ann", "race_bots", size="easy")
    table.deal(None)
    assert [racer.name for racer in race(table).race.racers.values()] == ["Ann", *NAMES]


def test_a_person_with_a_bots_name_keeps_it_and_is_not_paced():
    table = Table("Ann", NAMES[0])
    race_and_win(table)
    assert [bot["name"] for bot in bots(race(table))] == [f"{NAMES[0]} 2", *NAMES[1:]]


def test_a_newcomer_meets_bots_either_side_of_the_easy_level():
    assert paces(race(Table("Ann"))) == [3_150, 3_500, 3_850]


def test_the_levels_slip_exactly_as_the_rules_say():
    assert [*map(pacing.slips_per_move, pacing.LEVEL_PACES_MS.values())] == [0.04, 0.015, 0.004]


def test_a_longer_time_never_gives_faster_bots():
    middles = [middle_pace(time_ms, penalty="freeze_10") for time_ms in range(0, 900_000, 3_000)]
    assert middles == sorted(middles)


@pytest.mark.parametrize("odd_ms", [0, 25_000, 800_000, 2**31 - 1])
@pytest.mark.parametrize("others", [2, 4, MAX_RECENT_TIMES - 1])
def test_one_fluke_or_disaster_hardly_moves_the_pace(odd_ms, others):
    usual = [60_000] * others
    assert middle_pace(odd_ms, *usual) == pytest.approx(
        middle_pace(*usual), rel=0.2 if others < 4 else 0.1
    )


def test_the_latest_times_count_most():
    improving = range(50_000, 100_000, 5_000)
    assert middle_pace(*improving) < middle_pace(60_000) < middle_pace(*reversed(improving))


@pytest.mark.parametrize("spec", RACE_PRESETS.values(), ids=lambda spec: spec.size)
def test_absurd_times_give_bots_that_keep_to_the_floor_or_clear_within_the_limit(spec):
    fastest = pacing.matched_paces_ms(spec, "freeze_10", [0])
    slowest = pacing.matched_paces_ms(spec, "out", [2**31 - 1] * MAX_RECENT_TIMES)
    assert pacing.FASTEST_PACE_MS == fastest[0] < fastest[1] < fastest[2]
    assert slowest[0] < slowest[1] < slowest[2]
    assert 0.7 < slowest[2] * pacing.expected_moves(spec) / (1000 * spec.limit_s) < 0.9


def test_bots_move_faster_to_pay_for_longer_freezes():
    assert middle_pace(200_000, penalty="freeze_10") < middle_pace(200_000, penalty="freeze_3")

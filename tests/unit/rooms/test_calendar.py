"""The server's days, with the time passed in."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from minedash_rooms.settings import Settings
from minedash_rooms.tables.calendar import Calendar
from tests.support.table import KEY, Table

HOUR_S = 3600


def at(moment, zone="UTC"):
    return Calendar(ZoneInfo(zone), datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp)


@pytest.mark.parametrize(
    ("moment", "zone", "day"),
    [
        ("2027-01-01 23:59:59", "UTC", "2027-01-01"),
        ("2027-01-02 00:00:00", "UTC", "2027-01-02"),
        ("2027-01-01 18:30:00", "Asia/Kolkata", "2027-01-02"),
        ("2027-01-01 07:59:59", "America/Los_Angeles", "2026-12-31"),
        ("2027-06-30 23:00:00", "Europe/London", "2027-07-01"),
    ],
)
def test_the_day_is_that_of_the_zone(moment, zone, day):
    assert at(moment, zone).today() == day


@pytest.mark.parametrize(
    ("start", "zone", "day", "hours"),
    [
        ("2027-03-28 00:00", "Europe/London", "2027-03-28", 23),
        ("2027-10-30 23:00", "Europe/London", "2027-10-31", 25),
        # Here the clocks change at midnight, which then never comes, or comes twice.
        ("2026-03-07 05:00", "America/Havana", "2026-03-07", 24),
        ("2026-03-08 05:00", "America/Havana", "2026-03-08", 23),
        ("2026-10-31 04:00", "America/Havana", "2026-10-31", 24),
        ("2026-11-01 04:00", "America/Havana", "2026-11-01", 25),
    ],
)
def test_a_day_lasts_from_midnight_to_midnight_across_summer_time(start, zone, day, hours):
    began = at(start, zone).now()
    assert at(start, zone).seconds_left(day) == hours * HOUR_S
    for offset_s, is_that_day in [
        (-1, False),
        (0, True),
        (hours * HOUR_S - 1, True),
        (hours * HOUR_S, False),
    ]:
        calendar = Calendar(ZoneInfo(zone), lambda offset_s=offset_s: began + offset_s)
        assert (calendar.today() == day) == is_that_day
        assert calendar.has_ended(day) == (offset_s == hours * HOUR_S)


def test_today_and_yesterday_are_kept_and_no_other_day():
    calendar = at("2027-03-01 12:00")
    days = ["2027-02-27", "2027-02-28", "2027-03-01", "2027-03-02", "20270301", "soon"]
    assert list(filter(calendar.is_kept, days)) == ["2027-02-28", "2027-03-01"]
    assert calendar.seconds_to_keep("2027-03-01") == (12 + 24 + 1) * HOUR_S


def test_a_day_that_another_replica_has_just_begun_is_not_refused():
    assert at("2027-03-01 23:59:30").is_kept("2027-03-02")


def test_an_attempt_that_runs_past_midnight_belongs_to_the_day_on_which_it_began():
    table = Table(None)
    table.now = round(1000 * at("2027-03-27 23:59:30").now())
    calendar = Calendar(UTC, lambda: table.now / 1000)
    table.create("Ann", "daily", calendar.today(), key=KEY)
    table.deal_days_board()
    table.wait(63)
    table.clear("Ann")
    day = table.room.posting.entry.day
    assert (day, calendar.today(), table.room.posting.result.time_ms) == (
        "2027-03-27",
        "2027-03-28",
        60_000,
    )
    assert calendar.is_kept(day)


@pytest.mark.parametrize("typed", ["America/New_York", "america/new york", " AMERICA/NEW_YORK "])
def test_a_zone_is_understood_however_it_is_typed(typed):
    assert Settings(daily_timezone=typed).daily_timezone.key == "America/New_York"


def test_an_unknown_zone_is_refused_with_an_example():
    with pytest.raises(ValidationError, match="such as Europe/London"):
        Settings(daily_timezone="Middle Earth")

"""The course of a race: when its clock runs, whom it waits for, and how it ends."""

from collections.abc import Iterator

from minedash.protocol.terms import Ending
from minedash.rules.match import progress
from minedash.rules.model.board import Racer
from minedash.rules.model.events import Step
from minedash.rules.model.race import Race
from minedash.rules.model.room import Room
from minedash.rules.race import bots, ghosts, graces, ranking, tables


def settle(step: Step, race: Race) -> None:
    """Bring the race into line with the time and with who is present."""
    if race.ending is None:
        steer_clock(step, race)
        clock_ms = race.clock.read(step.now)
        ghosts.catch_up(step, race, clock_ms)
        bots.settle(step, race, clock_ms)
        for racer in race.racers.values():
            if racer.waiting and (clock_ms >= racer.start_ms or racer.status == "cleared"):
                racer.waiting = False
                step.changed()
        _call_closing_time(step, race)
        if race.limit_ms is not None and clock_ms >= race.limit_ms:
            end(step, race, "time_limit")
        elif race.variant.runs_unattended and not step.room.seats:
            end(step, race, "host")
        elif not race.held and not any(_is_awaited(r, clock_ms) for r in race.racers.values()):
            end(step, race, "finished")
    if race.standings_at is not None and step.now >= race.standings_at:
        _show_standings(step, race)


def deadlines(room: Room, race: Race, now: int, present: int) -> Iterator[int | None]:
    """The wall times at which `settle` has something to do. `now` may lag the `present`."""
    yield race.countdown_ends_at
    yield race.standings_at
    if race.clock.running:
        clock_ms = race.clock.read(now)
        race_times = [race.limit_ms, ghosts.next_step_ms(race, race.clock.read(present))]
        race_times += bots.deadlines_ms(room, race)
        for racer in race.racers.values():
            race_times += (racer.start_ms, racer.grace_until_ms)
        yield from (now + ms - clock_ms for ms in race_times if ms is not None and ms > clock_ms)


def steer_clock(step: Step, race: Race) -> None:
    variant = race.variant
    if not variant.clock_stops:
        return
    held = all(variant.waits_for_player and seat.hidden for seat in step.room.clients_present())
    if variant.runs_unattended and race.started:
        held &= race.held or not race.clock.running
    if held != race.held:
        race.held = held
        step.changed()
        if not held:
            for seat in step.room.seats.values():
                if seat.away_since is not None:
                    graces.grant(step, seat.number)

    if held or race.paused_by is not None:
        race.clock.stop(step.now)
        race.countdown_ends_at = None
    elif not race.clock.running:
        if race.countdown_ends_at is None:
            race.countdown_ends_at = step.now + variant.countdown_ms
            step.changed()
        if step.now >= race.countdown_ends_at:
            race.countdown_ends_at, race.started = None, True
            race.clock.start(step.now)
            step.changed()


def excuse(step: Step, since: int, until: int) -> None:
    """Take an outage off a clock that runs unattended. No time is given back twice."""
    race = step.room.live_race
    if race is None or not race.variant.runs_unattended:
        return
    if race.countdown_ends_at is not None:
        race.countdown_ends_at = until + race.variant.countdown_ms
        step.changed()
    elif race.clock.since is not None:
        moves_ms = [board.log[-1].at_ms for board in race.boards if board.log]
        race.clock.base_ms = max([race.clock.read(since), race.clock.base_ms, *moves_ms])
        race.clock.since = until
        step.changed()


def hold(step: Step) -> None:
    """Until its player is back: they have not gone, but been cut off."""
    race = step.room.live_race
    if race and race.variant.runs_unattended and step.room.clients_present():
        race.held = True


def end(step: Step, race: Race, ending: Ending) -> None:
    race.clock.stop(step.now)
    race.ending = ending
    ghosts.catch_up(step, race, race.clock.base_ms)
    race.countdown_ends_at = race.paused_by = None
    race.held = False
    race.standings_at = step.now + (race.variant.last_look_ms if ending == "finished" else 0)
    for racer in race.racers.values():
        racer.waiting = False
    bots.end(step)
    tables.note_result(step.room, race)
    step.changed()


def _call_closing_time(step: Step, race: Race) -> None:
    if not race.closing_s or race.closing or race.limit_ms is None:
        return
    clears_ms = [board.cleared_ms for board in race.boards if board.cleared_ms is not None]
    if clears_ms and (closes_ms := min(clears_ms) + race.closing_s * 1000) < race.limit_ms:
        race.limit_ms, race.closing = closes_ms, True
        step.changed()


def _is_awaited(racer: Racer, clock_ms: int) -> bool:
    in_grace = racer.grace_until_ms is None or clock_ms < racer.grace_until_ms
    return racer.status == "racing" and racer.kind != "ghost" and in_grace


def _show_standings(step: Step, race: Race) -> None:
    race.standings_at = None
    race.standings = ranking.rank(race)
    points = {standing["seat"]: standing["points"] for standing in race.standings}
    for seat in step.room.known_seats:
        seat.score += points.get(seat.number, 0)
    if race.started:
        progress.count_race(step.room, race.standings)
    step.changed()

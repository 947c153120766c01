"""Every command but a move. Each checks before it changes, so a refusal changes nothing."""

from collections.abc import Callable
from typing import Any

from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint
from minedash.protocol.terms import Phase
from minedash.rules.events import (
    HintGiven,
    HintRequested,
    ReviewRequested,
    SeatChanged,
    ShareRequested,
    Step,
)
from minedash.rules.race import deal, flow, ranking
from minedash.rules.race.state import Race
from minedash.rules.room import seating
from minedash.rules.room.state import Connection, Order, Room, Seat


def obey(step: Step, seat: Seat, command: client.Command) -> None:
    room = step.room
    handler, phases = _COMMANDS[type(command)]
    if isinstance(command, client.HostMessage) and seat.number != room.host:
        raise RefusalError("not_host")
    if room.phase not in phases or (room.classic and not isinstance(command, _IN_CLASSIC)):
        raise RefusalError("out_of_turn")
    if room.order and isinstance(command, _NOT_WHILE_DEALING):
        raise RefusalError("out_of_turn", "A board is being dealt.")
    handler(step, seat, command)


def _rename(step: Step, seat: Seat, command: client.Rename) -> None:
    seating.rename(step, seat, command.name)


def _leave(step: Step, seat: Seat, _: client.Leave) -> None:
    seating.release(step, seat, "left")


def _set_page_hidden(step: Step, seat: Seat, command: client.SetPageHidden) -> None:
    seat.hidden = command.hidden
    step.events.append(SeatChanged())


def _pause(step: Step, seat: Seat, _: client.Pause) -> None:
    race = _live_race(step.room)
    if race.paused_by is not None:
        raise RefusalError("out_of_turn", "The race is paused already.")
    race.paused_by = seat.name
    step.changed()


def _resume(step: Step, seat: Seat, _: client.Resume) -> None:
    race = _live_race(step.room)
    if race.paused_by is None:
        raise RefusalError("out_of_turn", "The race is not paused.")
    race.paused_by = None
    step.changed()


def _get_hint(step: Step, seat: Seat, _: client.GetHint) -> None:
    race = _race_with_hints(step.room)
    if race.covered:
        raise RefusalError("paused")
    cells = race.racers[seat.number].cells
    step.events.append(HintRequested(_connection(seat), race.number, race.shape, cells))


def give_hint(step: Step, connection: Connection, hint: Hint) -> None:
    """Only now does the run count as hinted, so a hint that never comes costs nothing."""
    race = _race_with_hints(step.room)
    if race.number != hint["race"]:
        raise RefusalError("out_of_turn", "The race is over.")
    if not race.hinted:
        race.hinted = True
        step.changed()
    step.events.append(HintGiven(connection, hint))


def _race_with_hints(room: Room) -> Race:
    race = _live_race(room)
    if not race.alone:
        raise RefusalError("out_of_turn", "Hints are for playing alone.")
    return race


def _get_review(step: Step, seat: Seat, command: client.GetReview) -> None:
    record = ranking.record(step.room.race)
    step.events.append(ReviewRequested(_connection(seat), record, command.seat))


def _share_race(step: Step, seat: Seat, _: client.ShareRace) -> None:
    step.events.append(ShareRequested(_connection(seat), ranking.record(step.room.race)))


def _add_bot(step: Step, seat: Seat, command: client.AddBot) -> None:
    seating.add_seat(step, f"Bot · {command.level}", command.level)


def _remove_seat(step: Step, seat: Seat, command: client.RemoveSeat) -> None:
    if command.seat == seat.number:
        raise RefusalError("out_of_turn", "The host cannot be removed, only leave.")
    seating.release(step, _seat(step.room, command.seat), "removed")
    if race := step.room.live_race:
        race.racers.pop(command.seat, None)


def _set_locked(step: Step, seat: Seat, command: client.SetLocked) -> None:
    race = step.room.live_race
    if race and race.mode == "challenge":
        raise RefusalError("out_of_turn", "Nobody can join a challenge.")
    step.room.locked = command.locked
    step.changed()


def _open_lobby(step: Step, seat: Seat, _: client.OpenLobby) -> None:
    _open_after_challenge(step.room)
    step.room.stage, step.room.race = "lobby", None
    step.changed()


def _open_setup(step: Step, seat: Seat, _: client.OpenSetup) -> None:
    _open_after_challenge(step.room)
    step.room.stage, step.room.race = "setup", None
    step.changed()


def _open_after_challenge(room: Room) -> None:
    """The lock was the challenge's, not the host's. What follows is an ordinary room."""
    if room.race and room.race.mode == "challenge":
        room.locked = False


def _set_options(step: Step, seat: Seat, command: client.SetOptions) -> None:
    options = step.room.options
    options.size = command.size or options.size
    options.penalty = command.penalty or options.penalty
    if command.hidden_boards is not None:
        options.hidden_boards = command.hidden_boards
    step.changed()


def _set_handicap(step: Step, seat: Seat, command: client.SetHandicap) -> None:
    _seat(step.room, command.seat).handicap_s = command.handicap_s
    step.changed()


def _reset_scores(step: Step, seat: Seat, _: client.ResetScores) -> None:
    for other in step.room.seats.values():
        other.score = 0
    step.changed()


def _start_race(step: Step, seat: Seat, _: client.StartRace) -> None:
    _open_after_challenge(step.room)
    step.room.order = Order(step.room.next_race, step.room.options.size)
    step.changed()


def _end_race(step: Step, seat: Seat, _: client.EndRace) -> None:
    race = _live_race(step.room)
    if race.alone:
        raise RefusalError("out_of_turn", "A game played alone ends when it is cleared.")
    flow.end(step, race, "host")


def _start_classic(step: Step, seat: Seat, command: client.StartClassic) -> None:
    if not step.room.classic:
        raise RefusalError("out_of_turn", "This is not a classic room.")
    deal.start_classic(step, seat, command.size, no_guess=command.no_guess)
    step.changed()


def _live_race(room: Room) -> Race:
    if room.live_race is None:
        raise RefusalError("out_of_turn", "The race is over.")
    return room.live_race


def _seat(room: Room, number: int) -> Seat:
    if number not in room.seats:
        raise RefusalError("out_of_range", "There is no such seat.")
    return room.seats[number]


def _connection(seat: Seat) -> Connection:
    assert seat.holder, "only a held seat gives commands"
    return seat.holder


_BEFORE: tuple[Phase, ...] = ("lobby", "setup")
_DURING: tuple[Phase, ...] = ("countdown", "racing")
_AFTER: tuple[Phase, ...] = ("standings",)
_ALWAYS = _BEFORE + _DURING + _AFTER

_COMMANDS: dict[type, tuple[Callable[[Step, Seat, Any], None], tuple[Phase, ...]]] = {
    client.Rename: (_rename, _ALWAYS),
    client.Leave: (_leave, _ALWAYS),
    client.SetPageHidden: (_set_page_hidden, _ALWAYS),
    client.Pause: (_pause, _DURING),
    client.Resume: (_resume, _DURING),
    client.GetHint: (_get_hint, _DURING),
    client.GetReview: (_get_review, _AFTER),
    client.ShareRace: (_share_race, _AFTER),
    client.AddBot: (_add_bot, _BEFORE),
    client.RemoveSeat: (_remove_seat, _ALWAYS),
    client.SetLocked: (_set_locked, _ALWAYS),
    client.OpenLobby: (_open_lobby, _BEFORE + _AFTER),
    client.OpenSetup: (_open_setup, _BEFORE + _AFTER),
    client.SetOptions: (_set_options, _BEFORE + _AFTER),
    client.SetHandicap: (_set_handicap, _BEFORE + _AFTER),
    client.ResetScores: (_reset_scores, _BEFORE + _AFTER),
    client.StartRace: (_start_race, ("setup", "standings")),
    client.EndRace: (_end_race, _DURING),
    client.StartClassic: (_start_classic, _ALWAYS),
}
_IN_CLASSIC = (client.StartClassic, client.GetReview, client.SetPageHidden, client.Leave)
_NOT_WHILE_DEALING = (client.OpenLobby, client.OpenSetup, client.SetOptions, client.StartRace)

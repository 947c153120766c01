"""Every command but a move. Each checks before it changes, so a refusal changes nothing."""

from collections.abc import Callable
from typing import Any

from minedash.board.sizes import BoardSpec, custom_spec, most_mines
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import Phase
from minedash.rules.model.events import (
    BoardChanged,
    HintRequested,
    ReviewRequested,
    SeatChanged,
    ShareRequested,
    Step,
)
from minedash.rules.model.race import Race
from minedash.rules.model.room import BoardRequest, Connection, Room, Seat
from minedash.rules.model.variant import Variant
from minedash.rules.race import deal, flow, ranking
from minedash.rules.room import seating


def handle(step: Step, seat: Seat, command: client.Command) -> None:
    room, kind = step.room, type(command)
    handler, phases = _COMMANDS[kind]
    if isinstance(command, client.HostMessage) and seat.number != room.host:
        raise RefusalError("not_host")
    if room.phase not in phases:
        raise RefusalError("out_of_turn")
    _check_variant(room, kind)
    if room.board_request and isinstance(command, _NOT_WHILE_DEALING):
        raise RefusalError.of("dealing")
    handler(step, seat, command)


def _check_variant(room: Room, kind: type) -> None:
    if kind not in room.variant.commands:
        raise RefusalError.of(room.variant.refusals.get(kind, "out_of_turn"))


def _rename(step: Step, seat: Seat, command: client.Rename) -> None:
    seating.rename(step, seat, command.name)


def _leave(step: Step, seat: Seat, _: client.Leave) -> None:
    seating.release(step, seat, "left")


def _set_page_hidden(step: Step, seat: Seat, command: client.SetPageHidden) -> None:
    if seat.hidden != command.hidden:
        seat.hidden = command.hidden
        step.events.append(SeatChanged())


def _set_lookahead(step: Step, seat: Seat, command: client.SetLookahead) -> None:
    if seat.lookahead != command.on:
        seat.lookahead = command.on
        step.events.append(SeatChanged())
        if step.room.race and seat.number in step.room.race.racers:
            step.events.append(BoardChanged(seat.number, public=False))


def _pause(step: Step, seat: Seat, _: client.Pause) -> None:
    race = _live_race(step.room)
    if race.paused_by is not None:
        raise RefusalError.of("already_paused")
    race.paused_by = seat.name
    step.changed()


def _resume(step: Step, seat: Seat, _: client.Resume) -> None:
    race = _live_race(step.room)
    if race.paused_by is None:
        raise RefusalError.of("not_paused")
    race.paused_by = None
    step.changed()


def _get_hint(step: Step, seat: Seat, command: client.GetHint) -> None:
    race = _live_race(step.room)
    if race.covered:
        raise RefusalError("paused")
    cells = race.racers[seat.number].board.cells
    step.events.append(HintRequested(_connection(seat), command.id, race.number, race.spec, cells))


def charge_for_hint(step: Step, race_number: int) -> None:
    """Once it has been found, so that a hint which never comes costs nothing."""
    race = _live_race(step.room)
    _check_variant(step.room, client.GetHint)
    if race.number != race_number:
        raise RefusalError.of("race_over")
    if not race.hinted:
        race.hinted = True
        step.changed()


def _get_review(step: Step, seat: Seat, command: client.GetReview) -> None:
    record = ranking.record(step.room.race)
    step.events.append(ReviewRequested(_connection(seat), command.id, record, command.seat))


def _share_race(step: Step, seat: Seat, command: client.ShareRace) -> None:
    record = ranking.record(step.room.race)
    step.events.append(ShareRequested(_connection(seat), command.id, record))


def _add_bot(step: Step, seat: Seat, command: client.AddBot) -> None:
    seating.add_seat(step, f"Bot · {command.level}", command.level)


def _remove_seat(step: Step, seat: Seat, command: client.RemoveSeat) -> None:
    if command.seat == seat.number:
        raise RefusalError.of("host_cannot_be_removed")
    seating.release(step, _seat(step.room, command.seat), "removed")
    if (race := step.room.live_race) and command.seat in race.racers:
        race.remove(command.seat)


def _set_locked(step: Step, seat: Seat, command: client.SetLocked) -> None:
    race = step.room.live_race
    if race and race.variant.access != "open":
        raise RefusalError.of("cannot_be_joined")
    step.room.locked = command.locked
    step.changed()


def _open_lobby(step: Step, seat: Seat, _: client.OpenLobby) -> None:
    _lift_variants_lock(step.room)
    step.room.stage, step.room.race = "lobby", None
    step.changed()


def _open_setup(step: Step, seat: Seat, _: client.OpenSetup) -> None:
    _lift_variants_lock(step.room)
    step.room.stage, step.room.race = "setup", None
    step.changed()


def _lift_variants_lock(room: Room) -> None:
    """It was not the host's, and what follows is an ordinary room."""
    if room.variant.access == "closed":
        room.locked = False


def _set_options(step: Step, seat: Seat, command: client.SetOptions) -> None:
    options = step.room.options
    if command.size:
        options.spec = _chosen_spec(step.room.variant, command, no_guess=True)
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
    _lift_variants_lock(step.room)
    step.room.board_request = BoardRequest(step.room.next_race, step.room.options.spec)
    step.changed()


def _end_race(step: Step, seat: Seat, _: client.EndRace) -> None:
    flow.end(step, _live_race(step.room), "host")


def _start_classic(step: Step, seat: Seat, command: client.StartClassic) -> None:
    spec = _chosen_spec(step.room.variant, command, no_guess=command.no_guess)
    deal.start_covered(step, seat, spec, no_guess=command.no_guess)
    step.changed()


def _chosen_spec(variant: Variant, choice: client.BoardChoice, *, no_guess: bool) -> BoardSpec:
    if shape := choice.custom_shape:
        most = most_mines(shape.width, shape.height, no_guess=no_guess)
        if shape.mines > most:
            raise RefusalError.of("too_many_mines", {"count": most})
        return custom_spec(shape)
    if choice.size is None or choice.size not in variant.presets:
        raise RefusalError.of("no_such_size")
    return variant.presets[choice.size]


def _live_race(room: Room) -> Race:
    if room.live_race is None:
        raise RefusalError.of("race_over")
    return room.live_race


def _seat(room: Room, number: int) -> Seat:
    if number not in room.seats:
        raise RefusalError.of("no_such_seat")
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
    client.SetLookahead: (_set_lookahead, _ALWAYS),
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
    client.Restart: (_start_race, _DURING + _AFTER),
    client.EndRace: (_end_race, _DURING),
    client.StartClassic: (_start_classic, _ALWAYS),
}
_NOT_WHILE_DEALING = (
    client.OpenLobby,
    client.OpenSetup,
    client.SetOptions,
    client.StartRace,
    client.Restart,
)

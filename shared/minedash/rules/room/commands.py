"""Every command but a move. Each checks before it changes, so a refusal changes nothing."""

from collections.abc import Callable
from typing import Any, Literal

from minedash.board.sizes import BoardSpec
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import Phase
from minedash.rules.match import teams
from minedash.rules.model.events import (
    BoardChanged,
    ReviewRequested,
    SeatChanged,
    ShareRequested,
    Step,
)
from minedash.rules.model.room import BoardRequest, Room, Seat
from minedash.rules.race import deal, flow, ranking
from minedash.rules.room import hints, identity, lookup, matched_bots, options, seating, waiting


def handle(step: Step, seat: Seat, command: client.Command) -> None:
    room, kind = step.room, type(command)
    handler, phases = _COMMANDS[kind]
    if isinstance(command, client.HostMessage) and seat.number != room.host:
        raise RefusalError("not_host")
    if room.phase not in phases:
        raise RefusalError("out_of_turn")
    if not (kind is client.GetHint and hints.are_granted(room, seat)):
        lookup.check_variant(room, kind)
    if room.board_request and isinstance(command, _NOT_WHILE_DEALING):
        raise RefusalError.of("dealing")
    handler(step, seat, command)


def _rename(step: Step, seat: Seat, command: client.Rename) -> None:
    identity.rename(step, seat, command.name, command.animal)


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
    race = lookup.live_race(step.room)
    if race.paused_by is not None:
        raise RefusalError.of("already_paused")
    race.paused_by = seat.name
    step.changed()


def _resume(step: Step, seat: Seat, _: client.Resume) -> None:
    race = lookup.live_race(step.room)
    if race.paused_by is None:
        raise RefusalError.of("not_paused")
    race.paused_by = None
    step.changed()


def _get_review(step: Step, seat: Seat, command: client.GetReview) -> None:
    record = ranking.record(step.room.race)
    step.events.append(ReviewRequested(lookup.connection(seat), command.id, record, command.seat))


def _share_race(step: Step, seat: Seat, command: client.ShareRace) -> None:
    record = ranking.record(step.room.race)
    step.events.append(ShareRequested(lookup.connection(seat), command.id, record))


def _add_bot(step: Step, seat: Seat, command: client.AddBot) -> None:
    seating.add_seat(step, f"Bot · {command.level}", bot=command.level)


def _remove_seat(step: Step, seat: Seat, command: client.RemoveSeat) -> None:
    if command.seat == seat.number:
        raise RefusalError.of("host_cannot_be_removed")
    seating.release(step, lookup.seat(step.room, command.seat), "removed")
    if (race := step.room.live_race) and command.seat in race.racers:
        race.remove(command.seat)


def _set_locked(step: Step, seat: Seat, command: client.SetLocked) -> None:
    race = step.room.live_race
    if race and race.variant.access != "open":
        raise RefusalError.of("cannot_be_joined")
    step.room.locked = command.locked
    step.changed()


def _open_lobby(step: Step, seat: Seat, _: client.OpenLobby) -> None:
    _go_to(step, "lobby")


def _open_setup(step: Step, seat: Seat, _: client.OpenSetup) -> None:
    _go_to(step, "setup")


def _go_to(step: Step, stage: Literal["lobby", "setup"]) -> None:
    room = step.room
    _lift_variants_lock(room)
    room.stage, room.race, room.match = stage, None, room.live_match
    step.changed()


def _lift_variants_lock(room: Room) -> None:
    """It was not the host's, and what follows is an ordinary room."""
    if room.variant.access == "closed":
        room.locked = False


def _start_race(step: Step, seat: Seat, _: client.StartRace) -> None:
    _ask_for_board(step, step.room.options.spec)


def _race_bots(step: Step, seat: Seat, command: client.RaceBots) -> None:
    room, spec = step.room, step.room.options.spec
    if command.size:
        spec = options.chosen_spec(room.variant, command, no_guess=True)
    # A new bot can race, and goes to an empty team if there is one. So no refusal follows it.
    matched_bots.seat_missing(step)
    _ask_for_board(step, spec)
    room.options.spec = spec
    matched_bots.set_paces(room, command.recent_ms)


def _ask_for_board(step: Step, spec: BoardSpec) -> None:
    if not deal.seats_to_deal(step):
        raise RefusalError.of("nobody_to_race")
    if teams.lacks_a_rival_team(step.room):
        raise RefusalError.of("needs_two_teams")
    _lift_variants_lock(step.room)
    step.room.board_request = BoardRequest(step.room.next_race, spec)
    step.changed()


def _end_race(step: Step, seat: Seat, _: client.EndRace) -> None:
    flow.end(step, lookup.live_race(step.room), "host")


def _start_classic(step: Step, seat: Seat, command: client.StartClassic) -> None:
    spec = options.chosen_spec(step.room.variant, command, no_guess=command.no_guess)
    deal.start_covered(step, seat, spec, no_guess=command.no_guess)
    step.changed()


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
    client.GetHint: (hints.ask, _DURING),
    client.Follow: (waiting.follow, _DURING),
    client.Cheer: (waiting.cheer, _ALWAYS),
    client.GetReview: (_get_review, _AFTER),
    client.ShareRace: (_share_race, _AFTER),
    client.AddBot: (_add_bot, _BEFORE),
    client.RemoveSeat: (_remove_seat, _ALWAYS),
    client.SetLocked: (_set_locked, _ALWAYS),
    client.OpenLobby: (_open_lobby, _BEFORE + _AFTER),
    client.OpenSetup: (_open_setup, _BEFORE + _AFTER),
    client.SetOptions: (options.set_options, _BEFORE + _AFTER),
    client.SetHandicap: (options.set_handicap, _BEFORE + _AFTER),
    client.SetHelp: (options.set_help, _BEFORE + _AFTER),
    client.SetTeam: (options.set_team, _BEFORE + _AFTER),
    client.BalanceTeams: (options.balance_teams, _BEFORE + _AFTER),
    client.EndMatch: (options.end_match, _BEFORE + _AFTER),
    client.ResetScores: (options.reset_scores, _BEFORE + _AFTER),
    client.StartRace: (_start_race, ("setup", "standings")),
    client.RaceBots: (_race_bots, _BEFORE + _AFTER),
    client.Restart: (_start_race, _DURING + _AFTER),
    client.EndRace: (_end_race, _DURING),
    client.StartClassic: (_start_classic, _ALWAYS),
}
_NOT_WHILE_DEALING = (
    client.OpenLobby,
    client.OpenSetup,
    client.SetOptions,
    client.StartRace,
    client.RaceBots,
    client.Restart,
    client.EndMatch,
)

"""What the host chooses between races."""

from minedash.board.sizes import BoardSpec, custom_spec, most_mines
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.rules.match import progress, sides, teams
from minedash.rules.model.events import Step
from minedash.rules.model.room import Seat
from minedash.rules.model.variant import Variant
from minedash.rules.room import lookup


def set_options(step: Step, _: Seat, command: client.SetOptions) -> None:
    room, options = step.room, step.room.options
    has_new_teams = command.teams not in (None, options.teams)
    if room.live_match and (has_new_teams or command.format not in (None, options.format)):
        raise RefusalError.of("match_running")
    if command.size:
        options.spec = chosen_spec(room.variant, command, no_guess=True)
    for name in ("penalty", "hidden_boards", "format", "teams", "closing_s"):
        if (value := getattr(command, name)) is not None:
            setattr(options, name, value)
    if has_new_teams:
        teams.balance(room, step.now)
    step.changed()


def set_handicap(step: Step, _: Seat, command: client.SetHandicap) -> None:
    lookup.seat(step.room, command.seat).handicap_s = command.handicap_s
    step.changed()


def set_help(step: Step, _: Seat, command: client.SetHelp) -> None:
    seat = lookup.seat(step.room, command.seat)
    if command.gentle is not None:
        seat.gentle = command.gentle
    if command.hints is not None:
        seat.hints = command.hints
    step.changed()


def set_team(step: Step, _: Seat, command: client.SetTeam) -> None:
    room, seat = step.room, lookup.seat(step.room, command.seat)
    if command.team > room.options.teams:
        raise RefusalError.of("no_such_team")
    if command.team == seat.team:
        return
    is_last = [other.team for other in room.seats.values()].count(seat.team) == 1
    if room.live_match and is_last and sides.has_part(room, seat):
        # One slip of the finger would end the match.
        raise RefusalError.of("last_of_team")
    seat.team, room.options.teams_arranged = command.team, True
    step.changed()


def balance_teams(step: Step, _: Seat, __: client.BalanceTeams) -> None:
    if step.room.live_match:
        raise RefusalError.of("match_running")
    teams.balance(step.room, step.now)
    step.changed()


def end_match(step: Step, _: Seat, __: client.EndMatch) -> None:
    if step.room.live_match is None:
        raise RefusalError.of("no_match")
    progress.finish(step, step.room.live_match)


def reset_scores(step: Step, _: Seat, __: client.ResetScores) -> None:
    for seat in step.room.known_seats:
        seat.score = 0
    step.changed()


def chosen_spec(variant: Variant, choice: client.BoardChoice, *, no_guess: bool) -> BoardSpec:
    if shape := choice.custom_shape:
        most = most_mines(shape.width, shape.height, no_guess=no_guess)
        if shape.mines > most:
            raise RefusalError.of("too_many_mines", {"count": most})
        return custom_spec(shape)
    if choice.size is None or choice.size not in variant.presets:
        raise RefusalError.of("no_such_size")
    return variant.presets[choice.size]

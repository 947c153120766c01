"""What each audience may see. Every view is built up from allowed fields, never pruned down.

No view holds the layout. Only `board_view` holds numbers or marks, and only its own seat's: those
that it has uncovered and, with lookahead, those that it could uncover at no risk. `rival_view` has
another's numbers, for a racer who has uncovered them all.
"""

from collections.abc import Iterable

from minedash.board.cells import COVERED, FLAG, uncovered_mask
from minedash.board.lookahead import Lookahead
from minedash.protocol import client
from minedash.protocol.server import (
    BoardView,
    OptionsView,
    Progress,
    RacerProgress,
    RacerView,
    RaceView,
    RivalBoard,
    RoomView,
    SeatView,
    SharedRace,
    TableEntryView,
)
from minedash.rules.match.view import match_view
from minedash.rules.model.board import Racer
from minedash.rules.model.entry import TableEntry
from minedash.rules.model.race import Race
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import Options, Room, Seat


def sees_miniatures(race: Race | None, seat: int | None) -> bool:
    """All race one layout, so even the shape of a rival's board tells which cells are safe."""
    if race is None or race.covered or (race.hidden_boards and not race.ending):
        return False
    return not (seat in race.racers and race.racers[seat].waiting)


def room_view(room: Room, now: int, *, miniatures: bool) -> RoomView:
    return RoomView(
        type="room",
        code=room.code,
        phase=room.phase,
        host=room.host,
        locked=room.locked,
        dealing=room.board_request is not None,
        options=_options_view(room.options),
        seats=[_seat_view(seat) for seat in room.seats.values()],
        next_race=room.next_race,
        race=_race_view(room, room.race, now, miniatures) if room.race else None,
        match=match_view(room, room.match) if room.match else None,
    )


def board_view(race: Race, racer: Racer, *, lookahead: bool = False) -> BoardView:
    withheld = race.covered or racer.waiting
    is_out = racer.status == "out" and not race.ending
    seen = racer.last_seen if racer.last_seen and is_out else racer.board
    view: BoardView = {
        "type": "board",
        "race": race.number,
        "seq": racer.seq,
        "cells": None if withheld else seen.cells,
        "status": racer.status,
        "hits": racer.hits,
        "taps": racer.taps,
        "frozen_until_ms": racer.frozen_until_ms,
        "blast": None if withheld else racer.blast,
    }
    if racer.board.team and not withheld:
        view["authors"] = seen.authors
    if lookahead and not withheld:
        view["ahead"], view["dealt_count"] = _ahead(race, racer), race.dealt_count
    return view


def _ahead(race: Race, racer: Racer) -> str:
    """Whoever can tap no more is sent no more."""
    board = racer.board
    if race.layout is None or race.ending or racer.status != "racing":
        return COVERED * len(board.cells)
    board.lookahead = board.lookahead or Lookahead(race.layout)
    return board.lookahead.ahead(board.cells)


def rival_view(race: Race, racer: Racer) -> RivalBoard | None:
    rival = None if racer.following is None else race.racers.get(racer.following)
    if rival is None or racer.status != "cleared":
        return None
    cells = None if race.covered else rival.board.cells.replace(FLAG, COVERED)
    return RivalBoard(type="rival_board", race=race.number, seat=rival.seat, cells=cells)


def progress_view(race: Race, seats: Iterable[int], now: int, *, miniatures: bool) -> Progress:
    return {
        "type": "progress",
        "race": race.number,
        "clock_ms": race.clock.read(now),
        "racers": [_progress(race, race.racers[seat], miniatures) for seat in seats],
    }


def shared_view(record: RaceRecord) -> SharedRace:
    return SharedRace(
        size=record.spec.size,
        width=record.layout.width,
        height=record.layout.height,
        mines=len(record.layout.mines),
        penalty=record.penalty,
        duration_ms=record.duration_ms,
        standings=[racer.standing for racer in record.racers],
    )


def _options_view(options: Options) -> OptionsView:
    spec = options.spec
    return OptionsView(
        size=spec.size,
        width=spec.width,
        height=spec.height,
        mines=spec.mines,
        time_limit_s=spec.limit_s,
        penalty=options.penalty,
        hidden_boards=options.hidden_boards,
        format=options.format,
        teams=options.teams,
        teams_arranged=options.teams_arranged,
        closing_s=options.closing_s,
    )


def _seat_view(seat: Seat) -> SeatView:
    return SeatView(
        seat=seat.number,
        name=seat.name,
        colour=seat.colour,
        animal=seat.animal,
        team=seat.team,
        kind=seat.kind,
        bot=seat.bot,
        pace_ms=seat.pace_ms,
        away=seat.away_since is not None,
        handicap_s=seat.handicap_s,
        gentle=seat.gentle,
        hints=seat.hints,
        score=seat.score,
    )


def _race_view(room: Room, race: Race, now: int, miniatures: bool) -> RaceView:
    variant, spec = race.variant, race.spec
    best_time_key = (
        variant.best_time_keys.get(race.no_guess) if spec.size in variant.presets else None
    )
    return RaceView(
        race=race.number,
        mode=variant.name,
        can_pause=client.Pause in variant.commands,
        can_hint=client.GetHint in variant.commands,
        can_end=client.EndRace in variant.commands,
        can_lock=variant.access == "open",
        can_question=variant.classic_moves,
        can_restart=client.Restart in variant.commands,
        openings_lift_flags=not variant.classic_moves,
        has_countdown=variant.countdown_ms > 0,
        clock_stops=variant.clock_stops,
        waits_for_player=variant.waits_for_player,
        ranked=variant.ranked,
        scored=variant.scored,
        save_key=variant.name if variant.saved else None,
        best_time_key=best_time_key,
        table=_entry_view(room, race.entry) if race.entry else None,
        size=spec.size,
        width=spec.width,
        height=spec.height,
        mines=spec.mines,
        penalty=race.penalty,
        hidden_boards=race.hidden_boards,
        teams=race.teams,
        closing_s=race.closing_s,
        closing=race.closing,
        no_guess=race.no_guess,
        counts_for_best=best_time_key is not None and not race.hinted,
        hinted=race.hinted,
        clock_ms=race.clock.read(now),
        running=race.clock.running,
        limit_ms=race.limit_ms,
        countdown_ms=None if race.countdown_ends_at is None else race.countdown_ends_at - now,
        paused_by=race.paused_by,
        held=race.held,
        ending=race.ending,
        called_off=race.ending is not None and not race.started,
        racers=[_racer_view(room, race, racer, miniatures) for racer in race.racers.values()],
        standings=race.standings,
    )


def _entry_view(room: Room, entry: TableEntry) -> TableEntryView:
    counts, pending = entry.run is not None, room.posting is not None
    return TableEntryView(day=entry.day, share=entry.share, counts=counts, pending=pending)


def _racer_view(room: Room, race: Race, racer: Racer, miniatures: bool) -> RacerView:
    seat = room.seats.get(racer.seat)
    return {
        **_progress(race, racer, miniatures),
        "name": racer.name,
        "colour": racer.colour,
        "animal": racer.animal,
        "team": racer.board.team,
        "kind": racer.kind,
        "away": seat.away_since is not None if seat else _has_left(room, racer),
        "late": racer.late,
        "handicap_s": racer.handicap_s,
        "gentle": racer.gentle,
        "hints": racer.hints,
        "known_from_ms": racer.board.restored.at_ms if racer.board.restored else 0,
    }


def _has_left(room: Room, racer: Racer) -> bool:
    """Of a racer without a seat. A declared bot may have, but no ghost or server's bot."""
    return racer.kind == "human" or any(each.number == racer.seat for each in room.former_seats)


def _progress(race: Race, racer: Racer, miniatures: bool) -> RacerProgress:
    return {
        "seat": racer.seat,
        "percent": race.percent(racer.board.uncovered),
        "status": racer.status,
        "hits": racer.hits,
        "frozen_until_ms": racer.frozen_until_ms,
        "time_ms": racer.time_ms,
        "miniature": uncovered_mask(racer.board.cells) if miniatures else None,
    }

"""Upgrades from what release 1.0 stored."""

from itertools import count, takewhile
from typing import Any

from minedash.board.layout import Layout
from minedash.protocol.errors import RefusalError
from minedash.protocol.names import ANIMALS, animal_for
from minedash.rules.model.log import ACTIONS, ROW
from minedash_rooms.storage.records.packing import pack_json, pack_rows

# Version 1 stored only a size's name. These were its boards, whatever the presets are now.
_RACE_SPECS = {"easy": (7, 9, 8, 180), "medium": (9, 11, 16, 480), "hard": (11, 13, 29, 900)}
_CLASSIC_SPECS = {
    "easy": (8, 8, 10, None),
    "medium": (16, 16, 40, None),
    "hard": (30, 16, 99, None),
}
_UNCOUNTED = {"three_bv": None, "three_bv_done": None, "opened_count": None, "out_ms": None}
_NO_HELP = {"gentle": False, "hints": False}
_EVERYONE_FOR_THEMSELVES = {"teams": 0, "closing_s": 0}
# These follow from a ghost's result, its log and the clock.
_NOT_KEPT_OF_A_GHOST = (
    *("seat", "name", "colour", "kind", "late", "handicap_s", "waiting", "seq", "taps", "hits"),
    *("animal", "gentle", "hints", "hinted", "opened", "last_seen", "following", "team", "authors"),
    *("blast", "frozen_until_ms", "out_ms", "grace_until_ms"),
    *("cells", "uncovered", "last_safe_ms", "cleared_ms", "racer", "teammates"),
)


def upgrade_room(fields: Any) -> Any:
    """A racer was its own board, in a field `racer:SEAT`, and each move had a field."""
    envelope, racers = fields.pop("room"), fields.pop("racer", {})
    room, order = envelope.pop("room"), envelope.pop("racers")
    mode = room["opened_for"] = "classic" if room.pop("classic") else "race"
    room["seats"] = [
        seat
        | {"receipts": [], "lookahead": False, "team": None, "pace_ms": None, "declared_bot": False}
        | _as_player(seat)
        for seat in room["seats"].values()
    ]
    room |= {"former_seats": [], "match": None, "posting": None}
    room["options"] |= {"format": "single", "teams_arranged": False, **_EVERYONE_FOR_THEMSELVES}
    request = room.pop("order")
    room["board_request"] = request and request | {"entry": None}
    for part in filter(None, (room["options"], room["board_request"])):
        _spell_out_size(part, mode)
    moves = fields.pop("move", {})
    boards = {seat: _split_racer(racer) for seat, racer in racers.items()}
    logs = {seat: _pack_moves(_moves_of(seat, moves), int(seat)) for seat in racers}
    if race := room["race"]:
        _upgrade_game(race)
        race["racers"], race["ghosts_ms"] = order, race["clock"]["base_ms"]
        race |= {"closing": False, "entry": None, **_EVERYONE_FOR_THEMSELVES}
        _credit_racers(race, racers, boards)
        standings, ghost_results = race.pop("standings"), race.pop("ghost_results")
        for standing in (*(standings or ()), *ghost_results):
            seat = str(standing["seat"])
            standing["hinted"] = racers[seat]["hinted"]
            standing["resumed"] = boards[seat]["restored"] is not None
            standing.update(_UNCOUNTED | _as_player(standing), team=None)
        if standings is not None:
            fields["standings"] = pack_json(standings)
        if ghosts := [_take_ghost(result, boards, logs) for result in ghost_results]:
            lineup = {"layout": race["layout"], "penalty": race["chosen_penalty"], "ghosts": ghosts}
            fields["ghosts"] = pack_json(lineup)
    positions = {seat: _take_position(board) for seat, board in boards.items()}
    upgraded = {"board": boards, "position": positions, "log": logs}
    upgraded = {group: fields[group] | records for group, records in upgraded.items()}
    return envelope | fields | upgraded | {"room": room}


def upgrade_share(share: Any) -> Any:
    _spell_out_size(share, share["mode"])
    for run in share["racers"]:
        run["standing"] |= {"hinted": False, "resumed": run["restored"], **_UNCOUNTED}
        run["standing"].update(_as_player(run["standing"]), team=None)
        run["moves"] = _pack_moves(run["moves"], run["standing"]["seat"])
    return share


def upgrade_save(save: Any) -> Any:
    _upgrade_game(save)
    return save | {"declared_bot": False}


def _upgrade_game(game: Any) -> None:
    game["variant"], game["chosen_penalty"] = game.pop("mode"), game.pop("penalty")
    _spell_out_size(game, game["variant"])


def _spell_out_size(record: Any, mode: str) -> None:
    size, specs = record.pop("size"), _CLASSIC_SPECS if mode == "classic" else _RACE_SPECS
    if size not in specs:
        raise RefusalError("newer_format")
    names = ("size", "width", "height", "mines", "limit_s")
    record["spec"] = dict(zip(names, (size, *specs[size]), strict=True))


def _split_racer(racer: Any) -> Any:
    status, stopped_ms = racer.pop("status"), racer.pop("stopped_ms")
    if status not in ("racing", "cleared", "out"):
        raise RefusalError("newer_format")
    racer["out_ms"] = stopped_ms if status == "out" else None
    of_the_board = ("cells", "uncovered", "last_safe_ms", "restored", "overflowed")
    board = {name: racer.pop(name) for name in of_the_board}
    cleared_ms = stopped_ms if status == "cleared" else None
    racer |= {"last_seen": None, "following": None} | _as_player(racer)
    unshared = {"team": None, "authors": ""}
    return board | unshared | {"cleared_ms": cleared_ms, "racer": racer, "teammates": 0}


def _take_position(board: Any) -> Any:
    of_the_board = map(board.pop, ("cells", "uncovered", "authors", "last_safe_ms"))
    return [*of_the_board, *map(board["racer"].pop, ("seq", "taps", "opened")), ""]


def _as_player(record: Any) -> Any:
    """Of a seat, a racer or a standing. Colours differ, so a room's animals will."""
    is_bot = record.get("bot") or record.get("kind") == "bot"
    animal = None if is_bot else animal_for(record["name"], ANIMALS[: record["colour"]])
    return {"animal": animal, **_NO_HELP}


def _credit_racers(race: Any, racers: Any, boards: Any) -> None:
    """Hints were the race's, and for playing alone, so whoever joined later took none."""
    hinted, layout = race.pop("hinted"), race["layout"]
    is_dealt_open = layout and race["variant"] != "classic"
    fields = ("width", "height", "mines", "opening")
    dealt = Layout(*map(layout.get, fields)).opened_count if is_dealt_open else 0
    for seat, racer in racers.items():
        racer["hinted"] = hinted and racer["kind"] != "ghost" and not racer["late"]
        racer["opened"] = boards[seat]["uncovered"] - dealt


def _take_ghost(result: Any, boards: Any, logs: Any) -> Any:
    seat = str(result["seat"])
    board = boards.pop(seat)
    racer = board["racer"]
    if racer["kind"] != "ghost":
        raise RefusalError("newer_format")
    kept = {name: v for name, v in (board | racer).items() if name not in _NOT_KEPT_OF_A_GHOST}
    return kept | {"result": result, "log": logs.pop(seat)}


def _moves_of(seat: str, moves: Any) -> list[Any]:
    return list(takewhile(bool, (moves.get(f"{seat}:{index}") for index in count())))


def _pack_moves(moves: list[Any], seat: int) -> str:
    rows = []
    for at_ms, action, cell, percent, *unknown in moves:
        if unknown or action not in ACTIONS:
            raise RefusalError("newer_format")
        rows.append(ROW.pack(at_ms, seat, cell, ACTIONS.index(action), percent))
    return pack_rows(b"".join(rows))

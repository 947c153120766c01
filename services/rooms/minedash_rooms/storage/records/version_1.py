"""Upgrades from what release 1.0 stored."""

from typing import Any

from minedash.protocol.errors import RefusalError

# Version 1 stored only a size's name. These were its boards, whatever the presets are now.
_RACE_SPECS = {"easy": (7, 9, 8, 180), "medium": (9, 11, 16, 480), "hard": (11, 13, 29, 900)}
_CLASSIC_SPECS = {
    "easy": (8, 8, 10, None),
    "medium": (16, 16, 40, None),
    "hard": (30, 16, 99, None),
}


def upgrade_room(fields: Any) -> Any:
    """A racer was its own board, in a field `racer:SEAT`."""
    envelope, racers = fields.pop("room"), fields.pop("racer", {})
    room, order = envelope.pop("room"), envelope.pop("racers")
    mode = room["opened_for"] = "classic" if room.pop("classic") else "race"
    room["seats"] = [seat | {"receipts": []} for seat in room["seats"].values()]
    room["former_seats"] = []
    room["board_request"] = room.pop("order")
    for part in filter(None, (room["options"], room["board_request"])):
        _spell_out_size(part, mode)
    if race := room["race"]:
        _upgrade_game(race)
        race["racers"] = order
        for standing in (*(race["standings"] or ()), *race["ghost_results"]):
            racer = racers[str(standing["seat"])]
            standing["hinted"] = race["hinted"] and racer["kind"] != "ghost" and not racer["late"]
            standing["resumed"] = racer["restored"] is not None
    moves = {key: [*move, int(key.split(":")[0])] for key, move in fields["move"].items()}
    boards = {seat: _split_racer(racer) for seat, racer in racers.items()}
    return envelope | fields | {"room": room, "board": fields["board"] | boards, "move": moves}


def upgrade_share(share: Any) -> Any:
    _spell_out_size(share, share["mode"])
    for run in share["racers"]:
        run["standing"] |= {"hinted": False, "resumed": run["restored"]}
        run["moves"] = [[*move, run["standing"]["seat"]] for move in run["moves"]]
    return share


def upgrade_save(save: Any) -> Any:
    _upgrade_game(save)
    return save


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
    return board | {"cleared_ms": stopped_ms if status == "cleared" else None, "racers": [racer]}

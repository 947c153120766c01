"""A board's log of moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from struct import Struct
from typing import NamedTuple

from pydantic import ConfigDict, with_config

from minedash.board.moves import Action

ROW = Struct("<QIHBB")
"""(at_ms, seat, cell, index into ACTIONS, percent). Rows are stored, so this is a format."""
ACTIONS: tuple[Action, ...] = ("uncover", "chord", "flag", "question", "unmark")
_SEAT_AT, _ACTION_AT, _PERCENT_AT = 8, 14, 15


class LoggedMove(NamedTuple):
    """A move that the rules accepted, with the race time and the percentage that it left."""

    at_ms: int
    action: Action
    cell: int
    percent: int
    seat: int
    """Who made it."""


@dataclass(frozen=True)
class Start:
    """Where a log begins: at the deal, after a handicap, at a late join, or at a restore."""

    at_ms: int
    cells: str
    frozen_until_ms: int = 0


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(slots=True)
class MoveLog:
    """Bytes rather than an object a move, so that a whole log is loaded or sent in one step."""

    rows: bytes = b""

    @classmethod
    def of(cls, moves: Iterable[LoggedMove]) -> "MoveLog":
        return cls(b"".join(map(_to_row, moves)))

    def append(self, move: LoggedMove) -> None:
        self.rows += _to_row(move)

    def __len__(self) -> int:
        return len(self.rows) // ROW.size

    def __getitem__(self, index: int) -> LoggedMove:
        at_ms, seat, cell, action, percent = ROW.unpack_from(self.rows, index * ROW.size)
        return LoggedMove(at_ms, ACTIONS[action], cell, percent, seat)

    def __iter__(self) -> Iterator[LoggedMove]:
        return map(self.__getitem__, range(len(self)))

    def has_unknown_actions(self) -> bool:
        return bool(self.rows[_ACTION_AT :: ROW.size].translate(None, bytes(range(len(ACTIONS)))))

    def first_at_each_percent(self) -> list[tuple[int, int]]:
        """(at_ms, percent)"""
        rows, percents = self.rows, self.rows[_PERCENT_AT :: ROW.size]
        return [
            (ROW.unpack_from(rows, percents.index(percent) * ROW.size)[0], percent)
            for percent in sorted(set(percents))
        ]

    def credited_to(self, seat: int) -> "MoveLog":
        rows = bytearray(self.rows)
        for offset, byte in enumerate(seat.to_bytes(4, "little"), _SEAT_AT):
            rows[offset :: ROW.size] = bytes([byte]) * len(self)
        return MoveLog(bytes(rows))


def _to_row(move: LoggedMove) -> bytes:
    return ROW.pack(move.at_ms, move.seat, move.cell, ACTIONS.index(move.action), move.percent)

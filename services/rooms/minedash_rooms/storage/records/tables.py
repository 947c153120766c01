"""What the tables store: the day's board, and each run's result. A replay is a shared race."""

from dataclasses import astuple

from minedash.board.layout import Layout
from minedash.rules.model.entry import Posting, RunResult, TableEntry
from minedash_rooms.storage.records import schema
from minedash_rooms.storage.records.fields import dump
from minedash_rooms.storage.records.formats import StoredFormat

DAYS_BOARD_FORMAT = StoredFormat(schema.StoredLayout, [])
RESULT_FORMAT = StoredFormat[schema.StoredResult](schema.StoredResult, [])  # type: ignore[arg-type]


def write_days_board(layout: Layout) -> bytes:
    return DAYS_BOARD_FORMAT.wrap(dump(layout, schema.StoredLayout))


def read_days_board(stored: bytes) -> Layout:
    return Layout(**DAYS_BOARD_FORMAT.read(stored))


def write_result(result: RunResult) -> bytes:
    return RESULT_FORMAT.wrap(astuple(result))


def read_result(stored: bytes) -> RunResult:
    return RunResult(*RESULT_FORMAT.read(stored))


def dump_posting(posting: Posting) -> schema.StoredPosting:
    entry = dump(posting.entry, schema.StoredTableEntry)
    return {"entry": entry, "result": astuple(posting.result)}


def load_posting(stored: schema.StoredPosting) -> Posting:
    return Posting(TableEntry(**stored["entry"]), RunResult(*stored["result"]))

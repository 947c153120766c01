"""The backup file's format."""

import gzip
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import pytest

from minedash.bus.backup import DaysBoard, DaysRuns, Run, SaveKey, Share
from minedash_cli.backup.file import FORMAT, BackupWriter, BadBackupError, Header, check, entries
from minedash_rooms.storage.records.share import read_share
from minedash_rooms.storage.records.tables import read_days_board, read_result

HEADER = Header(FORMAT, "1.1.0", datetime(2027, 3, 28, tzinfo=UTC))
ENTRIES = [
    SaveKey("a key"),
    Share("a" * 32, 2_000_000_000, "{}", [Run("run", '{"name":"語\u2028\\n"}', 2**50)]),
    Share("b" * 32, 2_000_000_000, None, []),
    DaysBoard("2027-03-28", 2_000_000_000, "{}"),
    DaysRuns("2027-03-28", "{}", [Run("run", "{}", None), Run("best", "{}", 10, "{}")]),
]
VERSION_1 = Path(__file__).parents[2] / "fixtures/backup_v1/minedash.backup"


def written():
    file = BytesIO()
    writer = BackupWriter(file, HEADER)
    for entry in ENTRIES:
        writer.add(entry)
    writer.finish()
    return file.getvalue()


def refusal(data):
    with pytest.raises(BadBackupError) as refused:
        check(BytesIO(data))
    return str(refused.value)


def test_what_is_written_is_read():
    file = BytesIO(written())
    assert (check(file), list(entries(file))) == (HEADER, ENTRIES)


def test_a_file_that_is_cut_off_anywhere_is_refused():
    whole = written()
    assert {refusal(whole[:size]) for size in range(2, len(whole))} == {"is damaged or cut off"}


def test_a_flipped_bit_is_refused_or_changes_nothing():
    whole, refused = written(), 0
    for bit in range(8 * len(whole)):
        damaged = bytearray(whole)
        damaged[bit // 8] ^= 1 << bit % 8
        try:
            assert (check(BytesIO(damaged)), list(entries(BytesIO(damaged)))) == (HEADER, ENTRIES)
        except BadBackupError:
            refused += 1
    assert refused > 7 * len(whole)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda lines: lines[:-1], "damaged"),
        (lambda lines: lines[:2] + lines[3:], "damaged"),
        (lambda lines: lines + lines, "damaged"),
        (lambda lines: [line.replace(b"a" * 32, b"{daily}:*") for line in lines], "damaged"),
        (lambda lines: [b'{"minedash_backup": 2, "else": "new"}', *lines[1:]], "newer version"),
        (lambda lines: [b"some other text"], "not a Mine Dash backup"),
    ],
    ids=["no end", "an entry is missing", "two in one", "a bad id", "newer", "other text"],
)
def test_sound_gzip_is_not_enough(edit, reason):
    lines = gzip.decompress(written()).splitlines()
    assert reason in refusal(gzip.compress(b"\n".join(edit(lines))))


@pytest.mark.parametrize("data", [b"", b"REDIS0011\xfa"])
def test_another_kind_of_file_is_named_as_such(data):
    assert refusal(data) == "is not a Mine Dash backup"


def test_a_backup_of_version_1_opens_with_every_record_in_it():
    with VERSION_1.open("rb") as file:
        found = list(entries(file))
    runs = [run for entry in found for run in getattr(entry, "runs", ())]
    assert {read_result(run.result.encode()).name for run in runs} == {
        "Ann",
        "Zoë 語",
        "Bob",
        "Cat",
    }
    races = [each.race for each in found if isinstance(each, Share) and each.race]
    records = [read_share(text.encode()) for text in races + [r.replay for r in runs if r.replay]]
    (board,) = (each.board for each in found if isinstance(each, DaysBoard))
    assert [r.layout == read_days_board(board.encode()) for r in records] == [False, True, True]

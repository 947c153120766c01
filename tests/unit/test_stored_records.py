"""Whatever was stored opens whole, or is refused untouched."""

import base64
import copy
import hmac
import json
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from minedash.protocol.errors import RefusalError
from minedash_rooms.storage.records.room import RoomWriter, read_room
from minedash_rooms.storage.records.save import read_save, write_save
from minedash_rooms.storage.records.share import read_share, write_share

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1"
ROOM, SHARE, SAVES = (
    json.loads((FIXTURES / f"{name}.json").read_bytes()) for name in ("room", "share", "saves")
)
HASHES = {
    key[-5:]: {name: json.loads(value) for name, value in fields.items()}
    for key, fields in ROOM["redis"]["hashes"].items()
    if key.startswith("minedash:room:")
}
NAMED_VALUES = ("mode", "variant", "opened_for", "size", "penalty", "kind", "status", "ending")


def decrypted(save):
    data, key = (
        base64.urlsafe_b64decode(save),
        hmac.digest(SAVES["key"].encode(), b"saves", "sha256"),
    )
    return json.loads(ChaCha20Poly1305(key).decrypt(data[:12], data[12:], None))


def open_room(fields):
    return read_room({name.encode(): json.dumps(value).encode() for name, value in fields.items()})[
        0
    ]


def store_room(room):
    return {name: json.loads(v) for name, v in RoomWriter(None).everything(room).fields.items()}


def as_json(read, write):
    return lambda data: read(json.dumps(data).encode()), lambda value: json.loads(write(value))


VERSION_1 = {
    **{f"room {code}": (fields, open_room, store_room) for code, fields in HASHES.items()},
    "share": (json.loads(SHARE["stored"]), *as_json(read_share, write_share)),
    **{
        f"{game} save": (decrypted(SAVES[game]["save"]), *as_json(read_save, write_save))
        for game in ("solo", "classic")
    },
}
each_record = pytest.mark.parametrize(
    ("stored", "read", "write"), VERSION_1.values(), ids=VERSION_1.keys()
)


def parts_of(value):
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts_of(item)


def from_the_future(stored):
    """Copies, each with one field or one named value that no release has."""
    for n, part in enumerate(parts_of(stored)):
        # Version 1 kept its seats in an object, by number.
        if isinstance(part, dict) and not all(map(str.isdigit, part)):
            for field in ["novelty", *(name for name in NAMED_VALUES if name in part)]:
                changed = copy.deepcopy(stored)
                list(parts_of(changed))[n][field] = "novel"
                yield field, changed


@each_record
def test_version_1_is_upgraded_without_losing_a_value(stored, read, write):
    upgraded = write(read(stored))
    assert read(upgraded) == read(stored)
    before, after = (
        {part for part in parts_of(each) if isinstance(part, str | int | float)}
        for each in (stored, upgraded)
    )
    # A status is worked out from the time at which the racer stopped.
    assert before - after <= {1, "racing", "cleared", "out"}


@each_record
@pytest.mark.parametrize("is_upgraded", [False, True], ids=["version 1", "current"])
def test_any_field_or_value_that_is_not_known_is_a_newer_format(stored, read, write, is_upgraded):
    for field, changed in from_the_future(write(read(stored)) if is_upgraded else stored):
        with pytest.raises(RefusalError) as refusal:
            read(changed)
        assert (field, refusal.value.code) == (field, "newer_format")


def test_a_room_says_when_it_was_upgraded_so_that_its_old_fields_are_deleted():
    fields = next(iter(HASHES.values()))
    for stored, was_upgraded in ((fields, True), (store_room(open_room(fields)), False)):
        encoded = {name.encode(): json.dumps(value).encode() for name, value in stored.items()}
        assert read_room(encoded)[1] is was_upgraded

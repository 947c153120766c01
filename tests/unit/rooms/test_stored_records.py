"""Whatever was stored opens whole, or is refused untouched."""

import base64
import copy
import hmac
import json
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from minedash.board.cells import uncovered_mask
from minedash.protocol.errors import RefusalError
from minedash_rooms.storage.records.packing import pack_json, unpack_json, unpack_log
from minedash_rooms.storage.records.room import RoomWriter, read_room
from minedash_rooms.storage.records.save import read_save, write_save
from minedash_rooms.storage.records.share import read_share, write_share

FIXTURES = Path(__file__).parents[2] / "fixtures" / "v1"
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


def with_packed_parts(convert, record):
    """Of a room's fields, or a share's envelope."""
    names = ["data"] if record.get("format") == 2 else ["ghosts", "standings"]
    return record | {name: convert(record[name]) for name in names if name in record}


def encoded(fields):
    packed = with_packed_parts(pack_json, fields)
    return {name.encode(): json.dumps(value).encode() for name, value in packed.items()}


def open_room(fields):
    return read_room(encoded(fields))[0]


def store_room(room):
    fields = RoomWriter(None).everything(room).fields
    return with_packed_parts(unpack_json, {name: json.loads(v) for name, v in fields.items()})


def open_share(share):
    return read_share(json.dumps(with_packed_parts(pack_json, share)).encode())


def store_share(record):
    return with_packed_parts(unpack_json, json.loads(write_share(record)))


def as_json(read, write):
    return lambda data: read(json.dumps(data).encode()), lambda value: json.loads(write(value))


VERSION_1 = {
    **{f"room {code}": (fields, open_room, store_room) for code, fields in HASHES.items()},
    "share": (json.loads(SHARE["stored"]), open_share, store_share),
    **{
        f"{game} save": (decrypted(SAVES[game]["save"]), *as_json(read_save, write_save))
        for game in ("solo", "classic")
    },
}
each_record = pytest.mark.parametrize(
    ("stored", "read", "write"), VERSION_1.values(), ids=VERSION_1.keys()
)


VERSION_2 = json.loads((FIXTURES.parent / "v2" / "redis.json").read_bytes())
ROOMS_OF_VERSION_2 = {
    key[-5:]: with_packed_parts(unpack_json, {name: json.loads(v) for name, v in fields.items()})
    for key, fields in VERSION_2["hashes"].items()
    if ":room:" in key
}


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


def values_of(stored):
    for part in parts_of(stored):
        if isinstance(part, str | int | float):
            yield part
        for name, value in part.items() if isinstance(part, dict) else ():
            if name.startswith("position"):
                yield from (value for move in unpack_log("", value[-1]) for value in move)
            elif name.startswith(("log", "moves")) and isinstance(value, str):
                yield from (value for move in unpack_log(value) for value in move)


def ghosts_of(stored):
    racers = {name: value for name, value in stored.items() if name.startswith("racer:")}
    return {name: racer for name, racer in racers.items() if racer["kind"] == "ghost"}


@each_record
def test_version_1_is_upgraded_without_losing_a_value(stored, read, write):
    upgraded = write(read(stored))
    assert read(upgraded) == read(stored)
    but_for_ghosts = {name: v for name, v in stored.items() if name not in ghosts_of(stored)}
    # A status is worked out from the time at which the racer stopped.
    lost = set(values_of(but_for_ghosts)) - set(values_of(upgraded))
    assert lost <= {1, "racing", "cleared", "out"}


def test_the_ghosts_of_version_1_are_where_they_were_though_only_their_logs_are_kept():
    (fields,) = filter(ghosts_of, HASHES.values())
    racers = open_room(store_room(open_room(fields))).race.racers
    for stored in ghosts_of(fields).values():
        ghost = racers[stored["seat"]]
        assert uncovered_mask(ghost.board.cells) == uncovered_mask(stored["cells"])
        for name in ("name", "colour", "status", "frozen_until_ms", "stopped_ms", "start_ms"):
            assert getattr(ghost, name) == stored[name]


def test_a_logged_move_has_the_stored_form_of_version_2_and_no_other():
    assert list(unpack_log("", "0gQAAAAAAAAHAAAALAECKg==")) == [(1234, "flag", 300, 42, 7)]
    with pytest.raises(RefusalError, match="newer version"):
        unpack_log("", "0gQAAAAAAAAHAAAALAEFKg==")


@each_record
@pytest.mark.parametrize("is_upgraded", [False, True], ids=["version 1", "current"])
def test_any_field_or_value_that_is_not_known_is_a_newer_format(stored, read, write, is_upgraded):
    for field, changed in from_the_future(write(read(stored)) if is_upgraded else stored):
        with pytest.raises(RefusalError) as refusal:
            read(changed)
        assert (field, refusal.value.code) == (field, "newer_format")


@pytest.mark.parametrize("stored", ROOMS_OF_VERSION_2.values(), ids=ROOMS_OF_VERSION_2.keys())
def test_a_room_of_version_2_is_written_again_without_losing_a_value(stored):
    room = open_room(stored)
    assert open_room(store_room(room)) == room
    assert set(values_of(stored)) - set(values_of(store_room(room))) <= {2}


def test_a_room_says_when_it_was_upgraded_so_that_its_old_fields_are_deleted():
    fields = next(iter(HASHES.values()))
    for stored, was_upgraded in ((fields, True), (store_room(open_room(fields)), False)):
        assert read_room(encoded(stored))[1] is was_upgraded

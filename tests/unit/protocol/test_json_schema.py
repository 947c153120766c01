"""The JSON Schema agrees with the server's own parser, as an independent validator reads it."""

import json

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from minedash.protocol.client import parse_message
from minedash.protocol.errors import RefusalError
from minedash.protocol.json_schema import protocol_schema
from tests.support.messages import COMMANDS, ENTRIES, mangled_messages

SCHEMA = protocol_schema()
FROM_CLIENT, FROM_SERVER = (
    Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"})
    for name in ("ClientMessage", "ServerMessage")
)
# What no schema can say: names and codes are tidied before they are judged.
BEYOND_A_SCHEMA = ("bad_name", "bad_code", "too_large")


def test_it_is_a_valid_schema():
    Draft202012Validator.check_schema(SCHEMA)


def test_every_example_fits_as_a_clients_message_and_not_as_the_servers():
    for message in ENTRIES + COMMANDS:
        Draft202012Validator(SCHEMA).validate(message)
        assert FROM_CLIENT.is_valid(message) and not FROM_SERVER.is_valid(message), message


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"type": "dance"},
        {"type": "ping", "extra": 1},
        {"type": "create"},
        {"type": "create", "protocol": 2},
        {"type": "create", "protocol": 1, "bot": "yes"},
        {"type": "rejoin", "protocol": 1, "code": "KWPTR", "token": "short"},
        {"type": "move", "race": 1, "seq": 0, "action": "flag", "cell": 0},
        {"type": "move", "race": 1, "seq": 1, "action": "flag", "cell": -1},
        {"type": "set_options", "size": "custom", "width": 8, "height": 8},
        {"type": "set_options", "size": "custom", "width": 8, "height": 8, "mines": None},
        {"type": "set_options", "size": "easy", "width": 8},
        {"type": "race_bots", "mines": 8},
    ],
    ids=json.dumps,
)
def test_a_bad_message_fails_it(message):
    assert not FROM_CLIENT.is_valid(message)
    with pytest.raises(RefusalError):
        parse_message(json.dumps(message).encode())


@settings(max_examples=200, deadline=None)
@given(mangled_messages())
def test_it_takes_what_the_server_takes_and_nothing_else(message):
    try:
        parse_message(json.dumps(message).encode())
    except RefusalError as refusal:
        assert refusal.code in BEYOND_A_SCHEMA or not FROM_CLIENT.is_valid(message)
    else:
        FROM_CLIENT.validate(message)


def test_a_servers_message_may_gain_a_field_but_not_lose_or_change_one():
    assert FROM_SERVER.is_valid({"type": "done", "id": 1, "from_a_later_release": True})
    assert not FROM_SERVER.is_valid({"type": "done"})
    assert not FROM_SERVER.is_valid({"type": "done", "id": "1"})

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minedash.bus.wire import Detach, read_requests
from minedash.protocol.client import CLIENT_MESSAGE, parse_message
from minedash.protocol.codes import parse_code
from minedash.protocol.errors import RefusalError
from minedash.protocol.names import parse_name, unique_name
from tests.support.messages import mangled_messages

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def refusal_of(parse, value):
    with pytest.raises(RefusalError) as refused:
        parse(value)
    return refused.value


@pytest.mark.parametrize(
    "typed",
    [
        " kwp-tr ",
        "K W P T R",
        "kwp\u2013tr",
        "\uff2b\uff37\uff30\uff34\uff32",
        "https://example.org/games/mines/r/KWPTR?from=chat#top",
        "Join me! http://192.168.1.4:8080/r/kwptr/ now",
        "example.org/watch/KWPTR",
    ],
)
def test_a_code_is_accepted_as_people_type_and_paste_it(typed):
    assert parse_code(typed) == "KWPTR"


@pytest.mark.parametrize("typed", ["", "KWPT", "KWPTRS", "KWPTA", "KW*.>", "http://example.org/"])
def test_anything_else_is_not_a_code(typed):
    assert refusal_of(parse_code, typed).code == "bad_code"


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "A&B", "Zoë", "小明", "مريم", "देवी", "👩\u200d🚀", "O'Neil", "x" * 24]
)
def test_a_name_is_kept_as_typed(name):
    assert parse_name(name) == name


def test_a_name_loses_only_stray_spaces_and_controls():
    assert parse_name("  Zoe\u0308 \n the\x00 \u202eBold ") == "Zoë the Bold"


@pytest.mark.parametrize(
    "name", ["", "   ", "\u200b\u200d", "\u3164", "\u2800", "\u0301", "\ufe0f"]
)
def test_an_invisible_name_is_refused_saying_why(name):
    assert "visible" in refusal_of(parse_name, name).message


def test_a_long_name_is_refused_saying_why():
    assert "at most 24" in refusal_of(parse_name, "x" * 200).message


def test_a_suffix_never_makes_a_name_too_long():
    assert unique_name("x" * 24, ["X" * 24]) == "x" * 22 + " 2"


@pytest.mark.parametrize("last", ["👩‍👩‍👧‍👦", "🇳🇿", "👍🏽", "q\u0301\u0323", "क्षि", " y"])
def test_room_for_a_suffix_is_made_by_whole_characters(last):
    stem = "x" * (23 - len(last))
    assert unique_name(stem + last, [stem + last]) == f"{stem} 2"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "malformed"),
        (b"[" * 2000 + b"]" * 2000, "malformed"),
        (b'{"type":"nonsense"}', "malformed"),
        (b'{"type":"rename","name":"\\ud800"}', "malformed"),
        (b'{"type":"set_locked","locked":"yes"}', "malformed"),
        (b'{"type":"ping","padding":"%s"}' % (b"x" * 4096), "too_large"),
        (b'{"type":"move","race":1,"seq":1,"action":"flag","cell":-1}', "out_of_range"),
        (b'{"type":"create","protocol":2}', "unsupported_protocol"),
        (b'{"type":"create","protocol":2,"new_field":1}', "unsupported_protocol"),
    ],
)
def test_a_bad_message_gets_its_code(data, code):
    assert refusal_of(parse_message, data).code == code


def test_what_only_a_newer_gateway_knows_spoils_no_other_request():
    batch = b'["edge",[[1,"KWPTR",{"type":"novelty"}],[2,"KWPTR",{"type":"detach","why":"x"}]]]'
    assert read_requests(batch) == ("edge", [(2, "KWPTR", Detach())])


@seeded
@given(st.binary(max_size=200) | mangled_messages().map(orjson.dumps))
def test_any_bytes_are_refused_or_become_a_message_that_survives_the_bus(data):
    try:
        message = parse_message(data)
    except RefusalError as refusal:
        assert refusal.message.endswith(".")
    else:
        assert CLIENT_MESSAGE.validate_json(message.model_dump_json()) == message


@seeded
@given(st.text(st.characters(max_codepoint=0x2100), max_size=30))
def test_tidying_a_name_twice_changes_nothing_more(text):
    try:
        name = parse_name(text)
    except RefusalError as refusal:
        assert refusal.code == "bad_name"
    else:
        assert parse_name(name) == name

"""Whatever arrives gets a code and a sentence, and changes nothing."""

import orjson
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosedError

from minedash.protocol.client import CLIENT_MESSAGE
from tests.support.messages import COMMANDS, ENTRIES, HOST_COMMANDS, mangled_messages
from tests.support.racing import bare_socket, racing


@pytest.fixture(scope="module")
def stack(open_stack):
    limits = {"actions_per_second": 10_000, "actions_burst": 10_000}
    with open_stack(settings=limits, replicas={"bots": 0}) as stack:
        yield stack


async def refusal(player, message):
    player.send_raw(message if isinstance(message, bytes) else orjson.dumps(message))
    error = await player.expect("error")
    assert error["message"].endswith(".")
    return error["code"]


def test_the_examples_cover_every_type_of_message():
    known = CLIENT_MESSAGE.json_schema()["discriminator"]["mapping"]
    assert {example["type"] for example in ENTRIES + COMMANDS} == set(known)


async def test_each_message_empty_mistyped_oversized_or_out_of_range_is_refused(stack, enter):
    ann = await enter(stack)
    before = ann.room
    for example in ENTRIES + COMMANDS:
        fields = example.keys() - {"type"}
        assert await refusal(ann, example | {"type": [example["type"]]}) == "malformed"
        assert await refusal(ann, example | {"extra": "x" * 4096}) == "too_large"
        if fields and example["type"] not in ("set_options", "race_bots"):
            assert await refusal(ann, {"type": example["type"]}) == "malformed"
        for field in fields:
            assert await refusal(ann, example | {field: [{}]}) == "malformed"
            # Those two are choices, not ranges.
            if type(example[field]) is int and field not in ("protocol", "closing_s"):
                assert await refusal(ann, example | {field: -1}) == "out_of_range"
                assert await refusal(ann, example | {field: 2**40}) == "out_of_range"
    for text in (b"", b"null", b"{", b"[" * 2000 + b"]" * 2000):
        assert await refusal(ann, text) == "malformed"
    assert (ann.room, ann.welcomes) == (before, 1)


async def test_messages_out_of_turn_or_from_the_wrong_person_are_refused(stack, enter):
    ann = await enter(stack)
    bob = await enter(stack, "join", code=ann.code)
    tv = await enter(stack, "watch", code=ann.code)
    before = tv.room
    for command in HOST_COMMANDS:
        assert await refusal(bob, command) == "not_host"
    for command in (command for command in COMMANDS if command["type"] != "ping"):
        assert await refusal(tv, command) == "not_seated"
    for message in [*ENTRIES, *({"type": kind} for kind in ("pause", "end_race", "start_race"))]:
        assert await refusal(ann, message) == "out_of_turn"
    assert await refusal(ann, COMMANDS[0]) == "stale_race"
    assert (await enter(stack, "watch", code=ann.code)).room == before


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ({"kind": "join", "code": "KWPT"}, "bad_code"),
        ({"kind": "join", "code": "KWPTR"}, "room_not_found"),
        ({"kind": "create", "name": "x" * 200}, "bad_name"),
        ({"kind": "create", "game": "chess"}, "malformed"),
        ({"kind": "rejoin", "code": "KWPTR", "token": "short"}, "bad_token"),
        ({"kind": "challenge", "share": "cut"}, "share_not_found"),
        ({"kind": "restore", "save": "é"}, "bad_save"),
        ({"kind": "challenge", "share": "x" * 32}, "share_not_found"),
    ],
)
async def test_a_refused_entry_is_explained_and_the_socket_closed(stack, entry, code):
    async with bare_socket(stack.url) as socket:
        error = await socket.enter(**entry)
        await socket.connection.wait_closed()
    assert (error["code"], error["closing"]) == (code, True)


async def test_a_players_mistaken_moves_are_dropped_and_the_rest_land(stack, enter):
    ann = await enter(stack, game="solo")
    await racing(ann)
    cell = (await ann.wait_board()).index(".")
    tries = [("flag", 9999), ("flag", -1), ("poke", cell), ("question", cell), ("flag", cell)]
    moves = [ann.move(*each) for each in tries]
    await ann.settle()
    refusals = ["out_of_range", "out_of_range", "malformed", "out_of_turn", None]
    assert [move.refusal for move in moves] == refusals
    assert (ann.board["seq"], ann.cells[cell], ann.audit.findings) == (1, "F", [])


async def test_a_command_before_an_entry_is_refused_and_a_huge_frame_closes_the_socket(stack):
    async with bare_socket(stack.url) as socket:
        await socket.send(type="pause")
        assert (await socket.next("error"))["code"] == "out_of_turn"
        await socket.connection.send("x" * 70_000)
        with pytest.raises(ConnectionClosedError, match="1009"):
            await socket.next("pong")


@pytest.fixture
def conversations():
    """Drawn before any socket opens: it can block the loop for longer than one may be silent."""
    drawn = []

    @settings(derandomize=True, database=None, max_examples=40, suppress_health_check=HealthCheck)
    @given(st.lists(mangled_messages(), min_size=20, max_size=30))
    def draw(messages):
        drawn.append(messages)

    draw()
    return drawn


async def test_fuzzed_conversations_break_nothing_and_another_room_never_notices(
    stack, enter, conversations
):
    bystander = await enter(stack, game="solo")
    await racing(bystander)
    for number, messages in enumerate(conversations):
        async with bare_socket(stack.url) as socket:
            await socket.enter("create", game=["race", "solo", "classic"][number % 3])
            for message in messages:
                if message != {"type": "leave"}:
                    await socket.connection.send(orjson.dumps(message))
            await socket.send(type="leave")
            while not (error := await socket.next("error"))["closing"]:
                assert error["code"] != "internal"
            assert error["code"] == "left"
    await bystander.solve()
    assert (bystander.board["status"], bystander.welcomes) == ("cleared", 1)
    assert not [process.name for process in stack.processes if "Traceback" in process.log()]

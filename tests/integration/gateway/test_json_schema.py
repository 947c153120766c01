"""The schema that the gateway serves, held against real traffic."""

import asyncio
import json

import httpx
from jsonschema import Draft202012Validator

from tests.support.racing import find_mine, racing

PATH = "/api/protocol.schema.json"


def test_it_is_compressed_cached_and_names_no_address_of_its_own(stack):
    with httpx.Client(base_url=stack.url, trust_env=False) as http:
        answer = http.get(PATH)
        assert http.get(PATH, headers={"if-none-match": answer.headers["etag"]}).status_code == 304
    assert answer.headers["content-type"] == "application/schema+json"
    assert answer.num_bytes_downloaded < 8_000
    assert "$id" not in answer.json()
    assert answer.text.count('"$ref":"') == answer.text.count('"$ref":"#/')


async def test_everything_said_in_a_match_fits_it(stack, enter):
    ann = await enter(stack, bot=True)
    bob, tv = await enter(stack, "join", code=ann.code), await enter(stack, "watch", code=ann.code)
    ann.send("set_lookahead", on=True)
    ann.send("set_help", seat=bob.seat, hints=True)
    await racing(ann, bob, tv, format="match_3", teams=2)
    bob.send("get_hint")
    await bob.expect("hint")
    await ann.solve()
    ann.send("follow", seat=bob.seat)
    ann.send("cheer", cheer="wow")
    await bob.play("uncover", await find_mine(bob))
    await bob.play("uncover", 0)
    await ann.wait_for(lambda: {"rival_board", "cheers"} <= types_in(ann.received))
    ann.send("end_race")
    await ann.wait_phase("standings")
    ann.send("end_match")
    ann.send("get_review", seat=bob.seat)
    ann.send("share_race", id=1)
    ann.send("ping")
    await asyncio.gather(*(ann.expect(kind) for kind in ("review", "shared", "pong")))
    await ann.wait_for(lambda: ann.room["match"]["winners"] and "done" in types_in(ann.received))

    definitions = httpx.get(stack.url + PATH, trust_env=False).json()["$defs"]
    sent = [text for player in (ann, bob, tv) for text in player.sent]
    received = [text for player in (ann, bob, tv) for text in player.received]
    for name, texts in (("ClientMessage", sent), ("ServerMessage", received)):
        validator = Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{name}"})
        for text in set(texts):
            validator.validate(json.loads(text))
    assert types_in(sent) >= {"create", "join", "watch", "move", "set_options"}
    assert types_in(received) >= {"welcome", "room", "board", "progress", "error"}


def types_in(texts):
    return {json.loads(text)["type"] for text in texts}

"""What a chat app finds when it fetches an invite or a challenge."""

import re
from html.parser import HTMLParser

import httpx

from tests.support.racing import racing


class Preview(HTMLParser):
    def __init__(self, url, **options):
        super().__init__()
        self.found = {}
        self.feed(httpx.get(url, **options).raise_for_status().text[:8192])

    def handle_starttag(self, tag, attrs):
        if name := dict(attrs).get("property"):
            self.found[name] = dict(attrs)["content"]


async def test_an_invite_has_its_code_and_a_picture_and_fetching_it_takes_no_seat(stack, enter):
    host = await enter(stack)
    found = Preview(f"{stack.url}/r/{host.code.lower()}").found
    assert found["og:title"] == f"Join room {host.code} on Mine Dash"
    picture = httpx.get(found["og:image"]).content
    size = [int.from_bytes(picture[at : at + 4]) for at in (16, 20)]
    assert size == [int(found[f"og:image:{side}"]) for side in ("width", "height")]
    guest = await enter(stack, "join", code=host.code)
    assert [seat["seat"] for seat in guest.room["seats"]] == [1, 2]


async def test_a_challenge_names_its_winner_as_text(stack, enter):
    name = '"><b>{{time}}&amp;'
    host = await enter(stack, game="solo", name=name)
    await racing(host)
    await host.solve()
    await host.wait_phase("standings")
    host.send("share_race")
    title = Preview(f"{stack.url}/c/{(await host.expect('shared'))['share']}").found["og:title"]
    told = re.fullmatch(
        r"\u2068(.+)\u2069 cleared it in 0:(\d\d)\.(\d\d)\. Can you beat that\?", title
    )
    assert (told[1], int(told[2] + told[3] + "0")) == (name, host.race["standings"][0]["time_ms"])


def test_a_challenge_that_has_expired_still_has_a_title(stack):
    assert Preview(f"{stack.url}/c/{'0' * 32}").found["og:title"] == "Challenge · Mine Dash"


def test_the_picture_is_at_the_address_that_a_proxy_was_asked_for(stack):
    headers = {"host": "mines.test", "x-forwarded-proto": "https"}
    found = Preview(f"{stack.url}/r/KWPTR", headers=headers).found
    assert found["og:image"].startswith("https://mines.test/static/")

"""A client that declares itself a bot, on a server whose own bots are running."""

import asyncio

from tests.support.racing import racing
from tests.support.tables import Device, clear


async def test_it_stays_a_bot_and_out_of_the_tables_through_a_failover(make_stack, enter):
    stack = await asyncio.to_thread(make_stack)
    device, sharer = Device(stack), await enter(stack, game="solo", bot=True)
    await racing(sharer)
    await sharer.solve()
    await sharer.wait_phase("standings")
    sharer.send("share_race")
    share = (await sharer.expect("shared"))["share"]
    assert device.ask(f"shares/{share}").json()["standings"][0]["kind"] == "bot"

    wish = {"bot": True, "key": device.key, "name": "Robo", "show_name": True}
    daily = await enter(stack, game="daily", **wish)
    challenger = await enter(stack, "challenge", share=share, **wish)
    await daily.wait_phase("countdown")
    for rooms in stack.replicas("rooms"):
        rooms.kill()
    await asyncio.to_thread(stack.start)
    daily = await enter(stack, "rejoin", code=daily.code, token=daily.token, take_over=True)
    await asyncio.gather(clear(daily), clear(challenger))

    assert [player.room["seats"][0]["kind"] for player in (daily, challenger)] == ["bot", "bot"]
    assert device.ask(f"shares/{share}/table").json()["rows"] == []
    day = daily.race["table"]["day"]
    assert device.ask(f"daily/{day}/name", "PUT", name="Robo").json()["key"] == "no_such_run"
    table = device.table()
    assert (table["played"], table["attempt"], table["rows"]) == (0, "none", [])

"""A command that meets a failover takes effect once."""

import asyncio

from minedash_cli.player import Player
from tests.support.racing import racing


class DeafPlayer(Player):
    """Hears no `done` until its room has come back from an outage."""

    deaf = False

    def _on_text(self, text):
        if text == b'{"type":"availability","available":true}':
            self.deaf = False
        if not (self.deaf and text.startswith(b'{"type":"done"')):
            super()._on_text(text)


async def test_commands_sent_as_the_rooms_replica_is_killed_take_effect_once_and_in_order(
    make_stack,
):
    stack = make_stack(replicas={"bots": 0})
    async with DeafPlayer(stack.url) as ann:
        ann.deaf = True
        ann.send("add_bot", level="easy")
        await ann.wait_for(lambda: len(ann.room["seats"]) == 2)
        stack.replicas("rooms")[0].kill()
        ann.send("add_bot", level="hard")
        ann.send("open_setup")
        ann.send("set_options", size="hard")
        ann.send("start_race")
        commands = list(ann.commands.pending)
        await asyncio.to_thread(stack.start)
        await ann.wait_for(lambda: not ann.commands.pending and ann.race)
    assert [command.outcome for command in commands] == ["done"] * 5
    assert [seat["bot"] for seat in ann.room["seats"]] == [None, "easy", "hard"]
    assert (ann.race["race"], ann.race["size"]) == (1, "hard")


async def test_lookahead_that_is_asked_for_during_a_failover_starts_after_it(make_stack):
    stack = make_stack(replicas={"bots": 0})
    async with Player(stack.url, game="solo") as ann:
        await racing(ann)
        stack.replicas("rooms")[0].kill()
        ann.send_raw(b'{"type":"set_lookahead","on":true}')
        await asyncio.to_thread(stack.start)
        await ann.wait_for(lambda: "ahead" in ann.board)


async def test_a_command_sent_to_a_dead_replica_reaches_its_successor(make_stack, enter):
    stack = make_stack(replicas={"bots": 0, "boardgen": 0})
    ann = await enter(stack)
    stack.replicas("rooms")[0].kill()
    ann.send("add_bot", level="hard")
    await asyncio.to_thread(stack.start)
    await ann.wait_for(lambda: not ann.commands.pending)
    assert [seat["bot"] for seat in ann.room["seats"]] == [None, "hard"]
    assert sum(b"add_bot" in text for text in ann.sent) > 1

"""Regular rounds of a shard's rooms: who has gone without a word, and which bots need playing."""

from functools import partial

from nats.aio.client import Client

from minedash.bus import subjects, wire
from minedash.rules import machine
from minedash.runtime.nats_client import publish
from minedash_rooms.edges import Edges
from minedash_rooms.hosting.shard import Shard

# A replica that has only just started, or woken, has not heard from every edge yet.
_BENEFIT_OF_DOUBT_S = 3 * wire.HEARTBEAT_S


def drop_closed_connections(shard: Shard, edges: Edges, now: float) -> None:
    if now - shard.claimed_at < _BENEFIT_OF_DOUBT_S:
        return
    in_doubt = edges.in_doubt(now)
    for hosted in list(shard.rooms.values()):
        connections = hosted.room.connections()
        if closed := list(filter(edges.has_closed, connections)):
            shard.apply(hosted, partial(machine.drop, connections=closed))
        elif in_doubt and any(edge in in_doubt for edge, _ in connections):
            shard.apply(hosted, machine.keep_graces_open)


async def offer_bot_seats(shard: Shard, bus: Client) -> None:
    offers = [
        wire.BotOffer(code, seat.number, seat.bot)
        for code, hosted in shard.rooms.items()
        if (race := hosted.room.live_race) and not race.held
        for seat in hosted.room.seats.values()
        if seat.bot and seat.holder is None
    ]
    for offer in offers:
        await publish(bus, subjects.BOT_OFFERS, wire.BOT_OFFER.dump_json(offer))

"""Asks the bots service to play the bot seats that nobody is playing."""

from minedash.bus import subjects, wire
from minedash.bus.interface import Bus
from minedash_rooms.hosting.shard import Shard


async def offer_bot_seats(shard: Shard, bus: Bus) -> None:
    offers = [
        wire.BotOffer(code, seat.number, seat.bot)
        for code, hosted in shard.rooms.items()
        if (race := hosted.room.live_race) and not race.held
        for seat in hosted.room.seats.values()
        if seat.bot and seat.holder is None
    ]
    for offer in offers:
        await bus.publish(subjects.BOT_OFFERS, wire.BOT_OFFER.dump_json(offer))

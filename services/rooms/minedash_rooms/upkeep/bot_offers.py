"""Asks the bots service to play the bot seats that nobody is playing, with one offer a room."""

from minedash.bus import subjects, wire
from minedash.bus.interface import Bus
from minedash.rules.race import bots
from minedash_rooms.hosting.hosted import HostedRoom
from minedash_rooms.hosting.shard import Shard


async def offer_bot_seats(shard: Shard, bus: Bus) -> None:
    for offer in [offer for hosted in shard.rooms.values() if (offer := _offer(hosted))]:
        await bus.publish(subjects.BOT_OFFERS, wire.BOT_OFFER.dump_json(offer))


def _offer(hosted: HostedRoom) -> wire.BotOffer | None:
    room, race = hosted.room, hosted.room.live_race
    # Just after a change of owner nobody's address is known, and the bots would count against none.
    if race is None or race.held or not hosted.addresses:
        return None
    unplayed = [seat for seat, _ in bots.unplayed(room, race)]
    seats = [(seat.number, seat.bot) for seat in unplayed if seat.bot]
    if not seats:
        return None
    paces_ms = {seat.number: seat.pace_ms for seat in unplayed if seat.pace_ms}
    return wire.BotOffer(room.code, *seats[0], tuple(seats[1:]), hosted.host_address, paces_ms)

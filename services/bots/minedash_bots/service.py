"""Takes the bot seats that rooms offers, and plays each until rooms ends the connection.

Nothing is stored. If this replica dies, its seats are offered again and any other plays on.
"""

import asyncio
from random import SystemRandom

from prometheus_client import Gauge

from minedash.bus import subjects
from minedash.bus.link import Link
from minedash.bus.wire import BOT_OFFER
from minedash.runtime.clock import SystemClock
from minedash.runtime.service import Service, run_service
from minedash_bots.quota import Quota
from minedash_bots.seats import Seats
from minedash_bots.settings import Settings

SEATS = Gauge("minedash_bot_seats", "Bot seats being played")


async def serve(service: Service, settings: Settings) -> None:
    link = Link(service.bus, SystemClock(), SystemRandom())
    seats = Seats(link, Quota(settings.max_bots, settings.max_bots_per_address))
    SEATS.set_function(seats.__len__)
    service.ready_when("rooms", link.is_ready)

    def consider(data: bytes) -> None:
        seats.consider(BOT_OFFER.validate_json(data))

    await service.bus.subscribe(subjects.BOT_OFFERS, consider, queue="bots")
    async with asyncio.TaskGroup() as group:
        taking = group.create_task(seats.keep_taking())
        await link.run(service.stopping)
        taking.cancel()
    await link.give_up_channels()


def main() -> None:
    run_service("bots", Settings, serve)

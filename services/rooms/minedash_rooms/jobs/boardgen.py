"""What rooms asks of boardgen. Each call returns its result, or raises a `RefusalError`."""

from dataclasses import replace

from minedash.board.layout import Layout
from minedash.bus import calls
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint, Review
from minedash.rules.model.events import HintRequested
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import BoardRequest
from minedash.runtime.clock import Clock

_DEAL_TIMEOUT_S = 4.0
_DEAL_RETRY_S = 0.25


async def deal(bus: Bus, clock: Clock, request: BoardRequest) -> Layout:
    """Keeps asking for long enough to ride out a restart of boardgen."""
    size, give_up_at = request.spec.size, clock.now() + _DEAL_TIMEOUT_S
    while True:
        try:
            if request.first_cell is None:
                return await calls.DEAL_RACE.ask(bus, calls.RaceBoardQuery(size))
            query = calls.ClassicBoardQuery(size, request.first_cell, request.no_guess)
            return await calls.DEAL_CLASSIC.ask(bus, query)
        except RefusalError:
            if clock.now() > give_up_at:
                raise
        await clock.sleep(_DEAL_RETRY_S)


async def hint(bus: Bus, request: HintRequested) -> Hint:
    shape = request.shape
    query = calls.HintQuery(shape.width, shape.height, shape.mines, request.cells)
    return Hint(type="hint", race=request.race, proof=await calls.FIND_HINT.ask(bus, query))


async def review(bus: Bus, record: RaceRecord, seat: int) -> Review:
    racers = [racer for racer in record.racers if racer.standing["seat"] == seat]
    if not racers:
        raise RefusalError.of("seat_not_in_race")
    return await calls.REVIEW_RACER.ask(bus, calls.ReviewQuery(replace(record, racers=racers)))

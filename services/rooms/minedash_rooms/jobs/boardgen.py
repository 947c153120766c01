"""What rooms asks of boardgen. Each call returns its result, or raises a `RefusalError`."""

from dataclasses import replace

from minedash.board.layout import Layout
from minedash.board.sizes import Shape
from minedash.bus import calls
from minedash.bus.fair_queue import Asker
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint, Review
from minedash.rules.model.events import HintRequested
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import BoardRequest
from minedash.runtime.clock import Clock

_DEAL_TIMEOUT_S = 4.0
_DEAL_RETRY_S = 0.25


async def deal(bus: Bus, clock: Clock, request: BoardRequest, asker: Asker) -> Layout:
    """Keeps asking for long enough to ride out a restart of boardgen, unless told to wait."""
    size, give_up_at = request.spec.size, clock.now() + _DEAL_TIMEOUT_S
    spec = request.spec
    shape = Shape(spec.width, spec.height, spec.mines) if size == "custom" else None
    while True:
        try:
            if request.first_cell is None:
                return await calls.DEAL_RACE.ask(bus, calls.RaceBoardQuery(size, asker, shape))
            query = calls.ClassicBoardQuery(
                size, request.first_cell, request.no_guess, asker, shape
            )
            return await calls.DEAL_CLASSIC.ask(bus, query)
        except RefusalError as refusal:
            if refusal.retry_after_ms or clock.now() > give_up_at:
                raise
        await clock.sleep(_DEAL_RETRY_S)


async def hint(bus: Bus, request: HintRequested, asker: Asker) -> Hint:
    shape = request.shape
    query = calls.HintQuery(shape.width, shape.height, shape.mines, request.cells, asker)
    return Hint(type="hint", race=request.race, proof=await calls.FIND_HINT.ask(bus, query))


async def review(bus: Bus, record: RaceRecord, seat: int, asker: Asker) -> Review:
    racers = [racer for racer in record.racers if racer.standing["seat"] == seat]
    if not racers:
        raise RefusalError.of("seat_not_in_race")
    query = calls.ReviewQuery(replace(record, racers=racers), asker)
    return await calls.REVIEW_RACER.ask(bus, query)

"""What rooms asks of boardgen. Each call returns its result, or raises a `RefusalError`."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import cast

from minedash.board.layout import Layout
from minedash.board.sizes import Shape
from minedash.bus import calls
from minedash.bus.fair_queue import Asker
from minedash.bus.interface import Bus
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Hint, Proof, Review
from minedash.rules.model.events import HintRequested
from minedash.rules.model.record import RaceRecord
from minedash.rules.model.room import BoardRequest
from minedash.runtime.clock import Clock

_PRESET_PATIENCE_S = 4.0
"""Long enough to ride out a restart of boardgen."""
_CUSTOM_PATIENCE_S = 1.9
"""Whoever asks for a custom board hears within 2 s."""
_DEAL_RETRY_S = 0.25


async def deal(bus: Bus, clock: Clock, request: BoardRequest, asker: Asker) -> Layout:
    """Asks again while boardgen is out of order, but not once it has tried and given up."""
    patience_s = _CUSTOM_PATIENCE_S if request.spec.size == "custom" else _PRESET_PATIENCE_S
    with suppress(TimeoutError):
        async with asyncio.timeout(patience_s):
            while True:
                try:
                    return await _ask_for_board(bus, request, asker)
                except RefusalError as refusal:
                    if refusal.code not in ("unavailable", "internal"):
                        raise
                await clock.sleep(_DEAL_RETRY_S)
    raise RefusalError("unavailable")


async def _ask_for_board(bus: Bus, request: BoardRequest, asker: Asker) -> Layout:
    spec = request.spec
    shape = Shape(spec.width, spec.height, spec.mines) if spec.size == "custom" else None
    if request.first_cell is None:
        return await calls.DEAL_RACE.ask(bus, calls.RaceBoardQuery(spec.size, asker, shape))
    query = calls.ClassicBoardQuery(spec.size, request.first_cell, request.no_guess, asker, shape)
    return await calls.DEAL_CLASSIC.ask(bus, query)


async def hint(bus: Bus, request: HintRequested, asker: Asker) -> Hint:
    shape = request.shape
    query = calls.HintQuery(shape.width, shape.height, shape.mines, request.cells, asker)
    found = await calls.FIND_HINT.ask(bus, query)
    proof = cast("Proof", {name: value for name, value in found.items() if name != "steps"})
    return Hint(type="hint", race=request.race, proof=proof, steps=found["steps"])


async def review(bus: Bus, record: RaceRecord, seat: int, asker: Asker) -> Review:
    racers = [racer for racer in record.racers if racer.standing["seat"] == seat]
    if not racers:
        raise RefusalError.of("seat_not_in_race")
    query = calls.ReviewQuery(replace(record, racers=racers), asker)
    return await calls.REVIEW_RACER.ask(bus, query)

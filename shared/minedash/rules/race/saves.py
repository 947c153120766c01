"""What a device keeps of a game, once the rooms service has encrypted it."""

from dataclasses import dataclass

from minedash.board.cells import MINE, count_uncovered
from minedash.board.layout import Layout
from minedash.board.sizes import BoardSpec
from minedash.protocol.server import Blast
from minedash.protocol.terms import Penalty
from minedash.rules.model.board import Racer
from minedash.rules.model.log import Start
from minedash.rules.model.race import Race
from minedash.rules.model.room import Seat
from minedash.rules.model.variant import Variant
from minedash.rules.race.deal import add_racer


@dataclass(frozen=True)
class Save:
    name: str
    variant: Variant
    spec: BoardSpec
    chosen_penalty: Penalty
    no_guess: bool
    hinted: bool
    solution: str | None
    """Unlike a list of mines, its length says nothing of where they are."""
    opening: int
    saved_at: int
    clock_ms: int
    cells: str
    taps: int
    hits: int
    blast: Blast | None
    frozen_until_ms: int
    last_safe_ms: int
    declared_bot: bool


def to_save(race: Race, racer: Racer, now: int) -> Save | None:
    if not race.variant.saved or race.ending:
        return None
    return Save(
        name=racer.name,
        variant=race.variant,
        spec=race.spec,
        chosen_penalty=race.chosen_penalty,
        no_guess=race.no_guess,
        hinted=racer.hinted,
        solution=race.layout.solution if race.layout else None,
        opening=race.layout.opening if race.layout else 0,
        saved_at=now,
        clock_ms=race.clock.read(now),
        cells=racer.board.cells,
        taps=racer.taps,
        hits=racer.hits,
        blast=racer.blast,
        frozen_until_ms=racer.frozen_until_ms,
        last_safe_ms=racer.board.last_safe_ms,
        declared_bot=racer.kind == "bot",
    )


def from_save(save: Save, number: int, seat: Seat, shown_ms: int, now: int) -> Race:
    race = Race(number, save.variant, save.spec, save.chosen_penalty, None, started=True)
    race.no_guess = save.no_guess
    if save.solution is not None:
        mines = tuple(cell for cell, shown in enumerate(save.solution) if shown == MINE)
        race.layout = Layout(save.spec.width, save.spec.height, mines, save.opening)
        away_ms = 0 if save.variant.clock_stops else max(now - save.saved_at, 0)
        race.clock.base_ms = max(save.clock_ms + away_ms, shown_ms)
        if not save.variant.clock_stops:
            race.clock.start(now)

    racer = add_racer(race, seat)
    racer.taps, racer.hits, racer.blast = save.taps, save.hits, save.blast
    racer.frozen_until_ms, racer.hinted = save.frozen_until_ms, save.hinted
    board = racer.board
    board.cells, board.uncovered = save.cells, count_uncovered(save.cells)
    board.last_safe_ms, racer.opened = save.last_safe_ms, board.uncovered - race.dealt_count
    # Even with no move in it: the board may have been played to its end since it was saved.
    if save.taps or race.layout:
        board.restored = Start(race.clock.base_ms, save.cells, save.frozen_until_ms)
    return race

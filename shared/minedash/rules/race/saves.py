"""What a device keeps of a solo or classic game, once the rooms service has sealed it."""

from dataclasses import dataclass

from minedash.board.cells import MINE, count_uncovered
from minedash.board.layout import Layout
from minedash.board.sizes import Size
from minedash.protocol.server import Blast
from minedash.protocol.terms import Mode, Penalty
from minedash.rules.race.deal import new_racer
from minedash.rules.race.state import Race, Racer
from minedash.rules.record import Start
from minedash.rules.room.state import Seat


@dataclass(frozen=True)
class Save:
    name: str
    mode: Mode
    size: Size
    penalty: Penalty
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
    deferred_penalty: Penalty | None = None


def to_save(race: Race, racer: Racer, now: int) -> Save | None:
    if race.mode not in ("solo", "classic") or race.ending:
        return None
    return Save(
        name=racer.name,
        mode=race.mode,
        size=race.size,
        penalty=race.penalty,
        no_guess=race.no_guess,
        hinted=race.hinted,
        solution=race.layout.solution if race.layout else None,
        opening=race.layout.opening if race.layout else 0,
        saved_at=now,
        clock_ms=race.clock.read(now),
        cells=racer.cells,
        taps=racer.taps,
        hits=racer.hits,
        blast=racer.blast,
        frozen_until_ms=racer.frozen_until_ms,
        last_safe_ms=racer.last_safe_ms,
        deferred_penalty=race.deferred_penalty,
    )


def from_save(save: Save, number: int, seat: Seat, shown_ms: int, now: int) -> Race:
    race = Race(number, save.mode, save.size, save.penalty, None, started=True)
    race.no_guess, race.hinted = save.no_guess, save.hinted
    race.deferred_penalty = save.deferred_penalty
    if save.solution is not None:
        mines = tuple(cell for cell, shown in enumerate(save.solution) if shown == MINE)
        race.layout = Layout(race.shape.width, race.shape.height, mines, save.opening)
        # Classic's timer runs on while the player is away.
        away_ms = max(now - save.saved_at, 0) if race.classic else 0
        race.clock.base_ms = max(save.clock_ms + away_ms, shown_ms)
        if race.classic:
            race.clock.start(now)

    racer = race.racers[seat.number] = new_racer(seat, save.cells, count_uncovered(save.cells))
    racer.taps, racer.hits, racer.blast = save.taps, save.hits, save.blast
    racer.frozen_until_ms, racer.last_safe_ms = save.frozen_until_ms, save.last_safe_ms
    # Even with no move in it: the board may have been played to its end since it was saved.
    if save.taps or race.layout:
        racer.restored = Start(race.clock.base_ms, save.cells, save.frozen_until_ms)
    return race

"""The standings, and the record of a finished race."""

from itertools import groupby

from minedash.board.cells import count_uncovered
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Standing
from minedash.rules.model.board import Board, Racer, hundredths
from minedash.rules.model.log import Start
from minedash.rules.model.race import Race
from minedash.rules.model.record import RaceRecord, RacerRecord


def rank(race: Race) -> list[Standing]:
    """Best first. A ghost keeps its original result, even if the visitor finished before it."""
    standings = [_standing(race, r) for r in race.racers.values() if r.kind != "ghost"]
    if race.lineup:
        standings += (ghost.result.copy() for ghost in race.lineup.ghosts)
    standings.sort(key=_merit)

    merits = [_merit(standing) for standing in standings]
    for standing, merit in zip(standings, merits, strict=True):
        standing["place"] = merits.index(merit) + 1
        if race.started and race.variant.scored:
            standing["points"] = len(standings) - standing["place"] + 1
    for _, group in groupby(standings, key=lambda standing: _merit(standing)[:-1]):
        level = list(group)
        for standing in level:
            standing["tie_break"] = level[0]["place"] != level[-1]["place"]
    return standings


def record(race: Race | None) -> RaceRecord:
    if race is None or race.standings is None or race.layout is None or not race.started:
        raise RefusalError.of("nothing_to_review")
    racers = []
    for standing in race.standings:
        racer = race.racers[standing["seat"]]
        board = racer.board
        start = board.restored or Start(racer.start_ms, race.dealt_cells)
        restored = start.cells != race.dealt_cells
        racers.append(RacerRecord(standing, start, board.log, restored, board.overflowed))
    last_moves_ms = (racer.moves[-1].at_ms for racer in racers if racer.moves)
    duration_ms = max([race.clock.base_ms, *last_moves_ms])
    return RaceRecord(
        race.number, race.variant.name, race.spec, race.penalty, race.layout, duration_ms, racers
    )


def _merit(standing: Standing) -> tuple[int, int, int, int]:
    if standing["time_ms"] is not None:
        return (0, standing["time_ms"], 0, 0)
    return (1, -standing["uncovered_count"], standing["hits"], standing["last_safe_ms"])


def _standing(race: Race, racer: Racer) -> Standing:
    board = racer.board
    three_bv, three_bv_done = _three_bv(race, board)
    return Standing(
        seat=racer.seat,
        name=racer.name,
        colour=racer.colour,
        kind=racer.kind,
        place=0,
        status=racer.status,
        time_ms=racer.time_ms,
        percent=race.percent(board.uncovered),
        uncovered_count=board.uncovered,
        hits=racer.hits,
        last_safe_ms=hundredths(board.last_safe_ms),
        tie_break=False,
        late=racer.late,
        handicap_s=racer.handicap_s,
        # Hints are for playing alone, so whoever joined later took none.
        hinted=race.hinted and not racer.late,
        resumed=board.restored is not None,
        taps=racer.taps,
        three_bv=three_bv,
        three_bv_done=three_bv_done,
        three_bv_per_s=_per_second(race, racer, three_bv_done),
        points=0,
        timeline=_timeline(race, board),
    )


def _three_bv(race: Race, board: Board) -> tuple[int, int]:
    """Of the board as it was dealt, and how much of that has been opened."""
    if race.layout is None:
        return 0, 0
    dealt = 0 if race.variant.starts_covered else 1
    return len(race.layout.fewest_taps) - dealt, race.layout.taps_done(board.cells) - dealt


def _per_second(race: Race, racer: Racer, count: int) -> float:
    """Over the racer's time on the board."""
    end_ms = race.clock.base_ms if racer.stopped_ms is None else racer.stopped_ms
    return round(count * 1000 / (end_ms - racer.start_ms), 2) if end_ms > racer.start_ms else 0.0


def _timeline(race: Race, board: Board) -> list[tuple[int, int]]:
    points = [(move.at_ms, move.percent) for move in board.log.first_at_each_percent()]
    # A log that was cut short still leads to the result.
    points.append((board.last_safe_ms, race.percent(board.uncovered)))
    start = board.restored
    timeline = [(start.at_ms, race.percent(count_uncovered(start.cells))) if start else (0, 0)]
    for point in points:
        if point[1] > timeline[-1][1]:
            timeline.append(point)
    return timeline if start else timeline[1:]

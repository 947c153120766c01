"""The standings, and the record of a finished race."""

from minedash.board.cells import count_uncovered
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Standing
from minedash.rules.model.board import Board, Racer, hundredths
from minedash.rules.model.log import Start
from minedash.rules.model.race import Race
from minedash.rules.model.record import RaceRecord, RacerRecord, by_board


def rank(race: Race) -> list[Standing]:
    """Best first. A ghost keeps its original result, even if the visitor finished before it."""
    standings = [_standing(race, r) for r in race.racers.values() if r.kind != "ghost"]
    if race.lineup:
        standings += (ghost.result.copy() for ghost in race.lineup.ghosts)
    boards = sorted(by_board(standings), key=_merit)

    merits = [_merit(board) for board in boards]
    for board, merit in zip(boards, merits, strict=True):
        place = merits.index(merit) + 1
        tie_break = any(other != merit and other[:-1] == merit[:-1] for other in merits)
        points = _points(race, board[0], rivals_behind=len(boards) - place)
        for standing in board:
            standing["place"], standing["tie_break"], standing["points"] = place, tie_break, points
    return [standing for board in boards for standing in board]


def record(race: Race | None) -> RaceRecord:
    """From the moment that it ends, which may be just before its standings are shown."""
    if race is None or not (race.ending and race.started and race.racers) or race.layout is None:
        raise RefusalError.of("nothing_to_review")
    racers = []
    for standing in race.standings or rank(race):
        racer = race.racers[standing["seat"]]
        board = racer.board
        start = board.restored or Start(_start_ms(race, board), race.dealt_cells)
        restored = start.cells != race.dealt_cells
        racers.append(RacerRecord(standing, start, board.log, restored, board.overflowed))
    last_moves_ms = (racer.moves[-1].at_ms for racer in racers if racer.moves)
    duration_ms = max([race.clock.base_ms, *last_moves_ms])
    return RaceRecord(
        race.number, race.variant.name, race.spec, race.penalty, race.layout, duration_ms, racers
    )


def _points(race: Race, standing: Standing, *, rivals_behind: int) -> int:
    beaten_by_the_clock = race.teams == 1 and standing["status"] != "cleared"
    return (
        0
        if beaten_by_the_clock or not (race.started and race.variant.scored)
        else rivals_behind + 1
    )


def _start_ms(race: Race, board: Board) -> int:
    """Of the first to come to it. Whoever made its first move may have been removed since."""
    first_move_ms = [board.log[0].at_ms] if board.log else []
    return min([race.racers[seat].start_ms for seat in board.seats] + first_move_ms)


def _merit(teammates: list[Standing]) -> tuple[int, int, int, int]:
    standing, hits = teammates[0], sum(each["hits"] for each in teammates)
    if standing["time_ms"] is not None:
        return (0, standing["time_ms"], 0, 0)
    return (1, -standing["uncovered_count"], hits, standing["last_safe_ms"])


def _standing(race: Race, racer: Racer) -> Standing:
    board = racer.board
    three_bv, three_bv_done = _three_bv(race, board)
    return Standing(
        seat=racer.seat,
        name=racer.name,
        colour=racer.colour,
        animal=racer.animal,
        team=board.team,
        kind=racer.kind,
        place=0,
        status=racer.status,
        time_ms=racer.time_ms,
        out_ms=racer.out_ms and hundredths(racer.out_ms),
        percent=race.percent(board.uncovered),
        uncovered_count=board.uncovered,
        opened_count=racer.opened,
        hits=racer.hits,
        last_safe_ms=hundredths(board.last_safe_ms),
        tie_break=False,
        late=racer.late,
        handicap_s=racer.handicap_s,
        gentle=racer.gentle,
        hints=racer.hints,
        hinted=racer.hinted,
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
    """Over the time that the board was in play."""
    board, start_ms = racer.board, _start_ms(race, racer.board)
    stops_ms = (race.racers[seat].stopped_ms for seat in board.seats)
    end_ms = max(race.clock.base_ms if at_ms is None else at_ms for at_ms in stops_ms)
    return round(count * 1000 / (end_ms - start_ms), 2) if end_ms > start_ms else 0.0


def _timeline(race: Race, board: Board) -> list[tuple[int, int]]:
    points = board.log.first_at_each_percent()
    # A log that was cut short still leads to the result.
    points.append((board.last_safe_ms, race.percent(board.uncovered)))
    start = board.restored
    timeline = [(start.at_ms, race.percent(count_uncovered(start.cells))) if start else (0, 0)]
    for point in points:
        if point[1] > timeline[-1][1]:
            timeline.append(point)
    return timeline if start else timeline[1:]

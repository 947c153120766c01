"""The awards at the end of a match. Each is true of those who get it, and of nobody else."""

from collections.abc import Callable, Iterator

from minedash.protocol.server import Award, MatchPlayer, Standing
from minedash.protocol.terms import AwardKind
from minedash.rules.model.match import Match, Tally

MOST_AWARDS = 4
PHOTO_FINISH_MS = 3_000

_RECORDS: dict[AwardKind, tuple[Callable[[list[int]], int], Callable[[Tally], int | None]]] = {
    "comeback": (max, lambda tally: tally.best_climb),
    "photo_finish": (min, lambda tally: tally.closest_ms),
    "fastest_clear": (min, lambda tally: tally.fastest_ms),
    "most_squares": (max, lambda tally: tally.opened),
    "most_hits": (max, lambda tally: tally.hits),
}


def count_race(match: Match, standings: list[Standing]) -> None:
    for standing in standings:
        tally = match.tallies.setdefault(standing["seat"], Tally(standing["seat"]))
        place, time_ms, first_ms = standing["place"], standing["time_ms"], standings[0]["time_ms"]
        tally.races += 1
        tally.hits += standing["hits"]
        tally.opened += standing["opened_count"] or 0
        # In a shrinking field even the last rises.
        if place < standings[-1]["place"] and not match.deciding:
            tally.best_climb = max(tally.best_climb, tally.last_place - place)
        tally.last_place = place
        if time_ms is not None and first_ms is not None:
            tally.fastest_ms = min(time_ms, tally.fastest_ms or time_ms)
            if 0 < (behind_ms := time_ms - first_ms) <= PHOTO_FINISH_MS:
                tally.closest_ms = min(behind_ms, tally.closest_ms or behind_ms)


def choose(match: Match, players: list[MatchPlayer], winners: list[int]) -> list[Award]:
    """Spread over as many people as can be, and first over those who did not win."""
    people = {player["seat"] for player in players if player["kind"] == "human"}
    seats = {player["seat"] for player in players}
    earned = [
        award
        for award in _earned(list(match.tallies.values()))
        if people & set(award["seats"])
        and set(award["seats"]) <= seats
        and (match.against_the_clock or 2 * len(award["seats"]) <= len(seats))
    ]
    chosen: list[Award] = []
    empty_handed = people - set(winners)
    while earned and len(chosen) < MOST_AWARDS:
        award = max(earned, key=lambda award: bool(empty_handed & set(award["seats"])))
        earned.remove(award)
        chosen.append(award)
        empty_handed -= set(award["seats"])
    return chosen


def _earned(tallies: list[Tally]) -> Iterator[Award]:
    if careful := [tally for tally in tallies if tally.opened and not tally.hits]:
        races = min(tally.races for tally in careful)
        yield Award(award="no_hits", seats=[tally.seat for tally in careful], value=races)
    for kind, (best_of, measure) in _RECORDS.items():
        if values := [value for tally in tallies if (value := measure(tally))]:
            best = best_of(values)
            yield Award(
                award=kind, seats=[t.seat for t in tallies if measure(t) == best], value=best
            )

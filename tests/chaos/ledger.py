"""Holds a finished race, as the server logged and ranked it, against what its clients saw."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from minedash.board.cells import count_uncovered, uncovered_mask


class Claim(NamedTuple):
    """A move that was acknowledged, and not refused as far as its client heard."""

    action: str
    cell: int
    certain: bool
    """False only if the rules may have refused it while the answer could be lost."""


@dataclass
class Ledger:
    races: int = 0
    match_races: int = 0
    acknowledged: int = 0
    lost: int = 0
    repeated: int = 0
    longest_clock_gap_ms: int = 0
    findings: list[str] = field(default_factory=list)

    def check_racer(self, who, review, standing, racer):
        """Replaying the log must give the standings and the strip. This holds for bots too."""
        cells, steps = positions(review)[-1], _own_steps(review)
        replayed = {
            "taps": len(steps),
            "hits": sum(len(step["mines"]) for step in steps),
            "miniature": uncovered_mask(cells),
            "uncovered_count": count_uncovered(cells),
            "missing": review["missing"],
        }
        told = {name: (racer | standing).get(name) for name in replayed}
        if replayed != told:
            self.findings.append(f"{who}: the log gives {replayed}, but the standings say {told}")

    def check_person(self, who, review, claims, boards):
        """The log must be the acknowledged moves, and must pass through every board shown."""
        logged = [(step["action"], step["cell"]) for step in _own_steps(review)]
        lost, repeated = compare(claims, logged)
        self.acknowledged += len(claims)
        self.lost += lost
        self.repeated += repeated
        if lost or repeated:
            self.findings.append(f"{who}: the log lacks {lost} moves and has {repeated} too many")

        is_own = [step["seat"] == review["seat"] for step in review["steps"]]
        replay = boards_by_taps(is_own, positions(review))
        for board in boards:
            if board["cells"] not in replay.get(board["taps"], ()):
                self.findings.append(f"{who}: the log never gives the board of move {board['seq']}")
                break
        if boards[-1]["taps"] != len(logged):
            self.findings.append(f"{who}: the last board is not the end of the log")

    def check_match(self, who, match, results):
        """Its table must add up the standings that were shown after each of its races."""
        earned = Counter()
        for standings in results:
            earned.update({standing["seat"]: standing["points"] for standing in standings})
        told = {p["seat"]: row["points"] for row in match["rows"] for p in row["players"]}
        self.match_races += 1
        if (match["played"], told) != (len(results), earned):
            self.findings.append(
                f"{who}: {len(results)} races gave {dict(earned)}, "
                f"but the match has {told} after {match['played']}"
            )

    def check_clock(self, reviews):
        """The people move all the time, so a gap in all of their logs is race time lost."""
        times = sorted([0, *(step["at_ms"] for review in reviews for step in review["steps"])])
        gaps = (later - earlier for earlier, later in pairwise(times))
        self.longest_clock_gap_ms = max(self.longest_clock_gap_ms, *gaps, 0)


def _own_steps(review):
    return [step for step in review["steps"] if step["seat"] == review["seat"]]


def boards_by_taps(is_own, boards):
    """The cells that a player may be shown after so many moves of their own. None is withheld."""
    allowed = {}
    for taps, cells in zip(accumulate(is_own, initial=0), boards, strict=True):
        allowed.setdefault(taps, {None}).add(cells)
    return allowed


def positions(review):
    """The board before the first move, and after each."""
    cells = list(review["start_cells"])
    boards = [review["start_cells"]]
    for step in review["steps"]:
        for cell, shown in step["changes"]:
            cells[cell] = shown
        boards.append("".join(cells))
    return boards


def compare(claims, logged):
    """(lost, repeated): the fewest claims missing from the log, and entries with no claim."""
    # An edit distance. row[n] is (faults, lost) for the claims so far against logged[:n].
    row = [(extra, 0) for extra in range(len(logged) + 1)]
    for claim in claims:
        above, cost = row, int(claim.certain)
        row = [(above[0][0] + cost, above[0][1] + cost)]
        for n, entry in enumerate(logged, 1):
            best = min((above[n][0] + cost, above[n][1] + cost), (row[-1][0] + 1, row[-1][1]))
            row.append(min(best, above[n - 1]) if entry == claim[:2] else best)
    faults, lost = row[-1]
    return lost, faults - lost

"""What lookahead costs the server."""

from itertools import islice
from time import process_time

from minedash.board.cells import squared_distance
from minedash.board.deduction import Deducer
from minedash.board.layout import Layout
from minedash.board.lookahead import Lookahead
from minedash.board.moves import play
from minedash_boardgen.making.deal import race_boards
from minedash_cli.bench.findings import Findings, Verdict
from minedash_cli.bench.rig import Rig

MAX_COST_US = 80


def cost(rig: Rig) -> Findings:
    rig.say("Looking ahead")
    games = [
        (each, _positions(each)) for each in islice(race_boards("hard"), int(rig.seconds * 25))
    ]
    started_at = process_time()
    for layout, positions in games:
        lookahead = Lookahead(layout)
        for cells in positions:
            lookahead.ahead(cells)
    spent_s = process_time() - started_at
    uncovers = sum(len(positions) - 1 for _, positions in games)
    cost_us = spent_s * 1e6 / uncovers
    verdict = Verdict(
        what="CPU for lookahead, an uncover on Hard",
        target=f"under {MAX_COST_US} µs",
        measured=f"{cost_us:.0f} µs, over {uncovers:,} uncovers",
        met=cost_us < MAX_COST_US,
    )
    return Findings(verdicts=[verdict])


def _positions(layout: Layout) -> list[str]:
    deducer, positions, cell = Deducer(layout.width, layout.height), [layout.opened], layout.opening
    while safe := deducer.safe_cells(positions[-1]):
        cell = nearest(safe, cell, layout.width)
        positions.append(play(layout, positions[-1], "uncover", cell, classic=False).cells)
    return positions


def nearest(cells: list[int], last: int, width: int) -> int:
    """Where a person would tap next."""
    return min(cells, key=lambda cell: squared_distance(width, cell, last))

"""Takes a crowd, or a pool of them, through given stages or through a search."""

from collections.abc import Callable, Sequence

from minedash_cli.loadtest.limit import Limit, LimitSearch
from minedash_cli.loadtest.measuring.measurement import StageMeasurement
from minedash_cli.loadtest.plan import Stage, Thresholds
from minedash_cli.loadtest.playing.crowd import Crowd
from minedash_cli.loadtest.workers.pool import WorkerPool

Load = Crowd | WorkerPool
Announce = Callable[[str, float | None], None]
"""Is told what begins now, and for how many seconds if that is known."""


async def run_stages(load: Load, stages: Sequence[Stage], announce: Announce) -> None:
    for stage in stages:
        if not await _run_stage(load, stage, announce) or load.interrupted:
            return


async def find_limit(
    load: Load,
    thresholds: Thresholds,
    announce: Announce,
    on_stage: Callable[[StageMeasurement], None],
) -> Limit:
    assert thresholds.max_p99_ms
    plan = load.plan
    search = LimitSearch(plan.players, plan.room_size, thresholds)
    players = search.next_players()
    while players and not load.interrupted:
        await _run_stage(load, Stage(players, plan.seconds), announce)
        # A move that has waited longer than the threshold has missed it, however it ends.
        stage = await load.stage_so_far(min(thresholds.max_p99_ms / 1000, plan.patience_s))
        # If nobody got in at all, the server is down, and that says nothing of its limit.
        if load.interrupted or not stage.raced:
            break
        passed = search.record(stage)
        on_stage(stage)
        if (players := search.next_players()) and not passed:
            announce("Resting", None)
            await load.rest(plan.seconds)
    return search.limit()


async def _run_stage(load: Load, stage: Stage, announce: Announce) -> bool:
    announce(f"Ramping to {stage.players:,}", None)
    if not await load.arrive(load.plan.rooms(stage.players)):
        return False
    announce(f"Holding {stage.players:,}", stage.seconds)
    await load.hold(stage.seconds)
    return True

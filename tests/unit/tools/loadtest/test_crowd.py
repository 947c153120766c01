import asyncio

import pytest

from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.crowd import Crowd
from minedash_cli.loadtest.reporting.verdict import exit_code
from tests.support.faulty_gateway import FaultyGateway


async def load(gateway, until, players=1, **options):
    """Measure until the condition holds, rather than for a time that a slow machine might miss."""

    def watch(crowd):
        if crowd.phase == "measuring" and until(crowd.tally):
            crowd.interrupt()

    plan = Plan(gateway.url, players, size="easy", rate=100, ramp_s=0, **options)
    return await Crowd(plan, watch).run()


async def test_players_fill_rooms_and_race_again_and_again_through_dropped_sockets():
    async with FaultyGateway({9: "drop", 30: "freeze"}) as gateway:
        report = await load(
            gateway, lambda _: all(r.race > 2 for r in gateway.rooms.values()), 5, room_size=3
        )
    assert sorted(len(room.seats) for room in gateway.rooms.values()) == [2, 3]
    assert report["races_finished"] >= 4
    assert report["reconnects"] == 1
    assert report["moves_refused"] >= 1
    assert (report["moves_lost"], report["errors"], report["failures"]) == (0, 0, [])


async def test_a_server_of_release_1_0_can_be_tested():
    async with FaultyGateway(command_ids=False) as gateway:
        report = await load(gateway, lambda tally: tally.counts.races_finished > 1, 2)
    assert report["races_finished"] > 1
    assert (report["errors"], report["failures"]) == (0, [])


@pytest.mark.parametrize(
    ("fault", "lost", "repeated"), [("skip", 1, 0), ("forget", 1, 0), ("repeat", 0, 1)]
)
async def test_a_server_that_mishandles_one_move_is_caught(fault, lost, repeated):
    async with FaultyGateway({2 if fault == "forget" else 1: fault}) as gateway:
        report = await load(gateway, lambda tally: tally.counts.acked > 5)
    assert (report["moves_lost"], report["moves_repeated"]) == (lost, repeated)
    assert exit_code(report["failures"]) == 1


async def test_a_room_that_is_gone_on_return_has_lost_its_moves():
    async with FaultyGateway({4: "wipe"}) as gateway:
        report = await load(gateway, lambda tally: tally.counts.errors)
    assert report["moves_lost"] == 3
    assert report["errors_by_code"] == {"room_not_found": 1}


async def test_a_slow_server_is_sent_flags_and_charged_for_the_whole_queue():
    async with FaultyGateway(delay_s=0.03) as gateway:
        report = await load(
            gateway, lambda tally: tally.laps[-1].latency.count and tally.counts.sent > 25
        )
    assert {"uncover", "flag", "unmark"} == {move["action"] for move in gateway.moves}
    assert report["moves_acked"] == report["moves_sent"]
    assert report["latency_ms"]["max"] > 10 * 30
    assert report["rate_achieved"] < report["rate_asked"] / 2


async def test_a_gateway_that_goes_for_good_fails_the_run_without_claiming_a_loss():
    async with FaultyGateway({3: "vanish"}) as gateway:
        report = await load(gateway, lambda _: not gateway.server.is_serving(), patience_s=1)
    assert (exit_code(report["failures"]), report["moves_lost"]) == (3, 0)
    assert report["moves_unanswered"] == report["moves_sent"] - 2


async def test_a_stage_keeps_the_rooms_before_it_and_those_who_leave_are_answered_first():
    async with FaultyGateway(delay_s=0.005) as gateway:
        plan = Plan(gateway.url, 6, room_size=2, size="easy", rate=50, ramp_s=0)
        crowd, connected = Crowd(plan), []
        async with crowd.running():
            for players in (2, 6, 4, 0, 2):
                assert await crowd.arrive(plan.rooms(players))
                connected.append(crowd.tally.connected)
                await crowd.hold(0.05)
            measurement = await crowd.finish()
    assert connected == [stage.raced for stage in measurement.stages] == [2, 6, 4, 0, 2]
    assert len(gateway.rooms) == 4
    assert measurement.stages[3].held.latency.count == 0
    assert measurement.counts.joins.count == measurement.departures.clients == 8
    assert measurement.departures.cut_off == measurement.departures.unanswered == 0
    assert sum(second.acked for second in measurement.series) == measurement.counts.acked > 0


async def test_a_move_counts_against_the_stage_in_which_it_was_due_however_late_its_answer():
    async with FaultyGateway() as gateway:
        plan = Plan(gateway.url, 1, size="easy", rate=100, ramp_s=0)
        crowd, thaw, answer = Crowd(plan), asyncio.Event(), gateway._move

        async def stall(seat, move):
            await thaw.wait()
            await answer(seat, move)

        gateway._move = stall
        async with crowd.running():
            await crowd.arrive(plan.rooms(1))
            await crowd.hold(0.1)
            so_far = await crowd.stage_so_far(wait_s=0.2)
            await crowd.arrive(plan.rooms(1))
            thaw.set()
            await crowd.hold(0.1)
            stalled, _ = (await crowd.finish()).stages
    assert stalled.held.acked == 0
    assert stalled.held.latency.count == so_far.held.latency.count > 0
    assert stalled.held.latency.percentile_ms(1) >= so_far.held.latency.percentile_ms(1) >= 200

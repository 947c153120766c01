"""What happens when more players arrive than the servers can take."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

import uvloop

from minedash_cli.bench.findings import Findings, Verdict
from minedash_cli.bench.parts.soak import MAX_GROWTH_PERCENT, growth_percent
from minedash_cli.bench.rig import Rig, private_stack, resident_bytes
from minedash_cli.launcher.stack import Stack
from minedash_cli.loadtest.measuring.histogram import Histogram
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.clients import Client
from minedash_cli.loadtest.playing.crowd import Crowd
from minedash_cli.player.link import allow_sockets

ADMITTED_P99_MS = 250
ANSWER_P99_MS = 1000
_SAMPLE_EVERY_S = 0.5
_PATIENCE_S = 5


def crowd(rig: Rig) -> Findings:
    players = 4 * rig.players
    rig.say(f"Letting {players:,} players arrive")
    allow_sockets(players)
    megabytes: list[float] = []
    next_at = 0.0
    with _stack_on_other_cores() as stack:
        (rooms,) = stack.replicas("rooms")

        def sample(_: Crowd) -> None:
            nonlocal next_at
            if monotonic() >= next_at:
                next_at = monotonic() + _SAMPLE_EVERY_S
                megabytes.append(round(resident_bytes(rooms) / 1e6, 1))

        seconds = rig.seconds
        plan = Plan(stack.url, players, seconds=2 * seconds, ramp_s=seconds, patience_s=_PATIENCE_S)
        people = Crowd(plan, sample)
        people.tally.measure_from = 0  # The arrival is when overload sets in, so it counts.
        report = uvloop.run(people.run())

    latency, spoilt = report["latency_ms"], report["moves_lost"] + report["moves_repeated"]
    late_ms = report["tester"]["lateness_ms"]["p99"]
    admission, entries = judge_admission(people.clients)
    verdicts = [
        admission,
        Verdict(
            what="Moves of those admitted",
            target=f"p99 < {ADMITTED_P99_MS} ms, nothing lost",
            measured=f"{report['players_raced']:,} raced: p50 {latency['p50']} ms, "
            f"p99 {latency['p99']} ms, {spoilt} lost; the tester's own p99 was {late_ms} ms",
            met=latency["p99"] is not None and latency["p99"] < ADMITTED_P99_MS and not spoilt,
        ),
        Verdict(
            what="Memory of the rooms service meanwhile",
            target=f"levels off (within {MAX_GROWTH_PERCENT}%)",
            measured=f"{growth_percent(megabytes):+.1f}%, {max(megabytes):.0f} MB at most",
            met=growth_percent(megabytes) <= MAX_GROWTH_PERCENT,
        ),
    ]
    for warning in report["warnings"]:
        rig.say(warning)
    return Findings(verdicts=verdicts, figures={**entries, "rooms_mb": megabytes, "report": report})


@contextmanager
def _stack_on_other_cores() -> Iterator[Stack]:
    """Keeps a core for the tester. If it ran out of CPU first, the servers would see no crowd."""
    if not hasattr(os, "sched_getaffinity") or len(cores := os.sched_getaffinity(0)) < 2:
        with private_stack(sheds_load=True) as stack:
            yield stack
        return
    ours = {max(cores)}
    try:
        os.sched_setaffinity(0, cores - ours)  # The servers inherit this.
        with private_stack(sheds_load=True) as stack:
            os.sched_setaffinity(0, ours)
            yield stack
    finally:
        os.sched_setaffinity(0, cores)


def judge_admission(clients: Sequence[Client]) -> tuple[Verdict, dict[str, object]]:
    """Guests have no code until their host has a room, so those of a refused host never try."""
    tried = [client for client in clients if client.started_at]
    answers = Counter(
        client.first_answer.code if client.first_answer else "none" for client in tried
    )
    busy = Histogram()
    for client in tried:
        if client.first_answer and client.first_answer.code == "busy":
            busy.add(client.first_answer.waited_s)
    admitted, waits = sum(bool(client.session.welcome) for client in tried), busy.percentiles()
    otherwise = len(tried) - answers["welcome"] - answers["busy"]
    measured = f"{admitted:,} admitted; {answers['busy']:,} got `busy`"
    if answers["busy"]:
        measured += f" (p50 {waits['p50']} ms, p99 {waits['p99']} ms)"
        measured += f", which kept {len(clients) - len(tried):,} guests waiting"
    if otherwise:
        measured += f"; {otherwise:,} got another answer or none"
    verdict = Verdict(
        what=f"{len(clients):,} players arrive",
        target=f"each gets in, or `busy` with p99 < {ANSWER_P99_MS:,} ms",
        measured=measured,
        met=not otherwise and (waits["p99"] or 0) < ANSWER_P99_MS,
    )
    return verdict, {"admitted": admitted, "first_answers": answers, "busy_after_ms": waits}

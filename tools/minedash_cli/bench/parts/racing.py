"""The parts that race crowds of players on Hard, at three moves a second each."""

import math
from statistics import median

from minedash_cli.bench.findings import Findings, Run, Verdict, server_cpu_us
from minedash_cli.bench.parts.echo import Echo, measure_echo
from minedash_cli.bench.rig import Rig

LOAD_ROUNDS = 3
MAX_ECHO_RATIO = 2.5
LOADED_P50_MS, LOADED_P99_MS = 10, 50
CAPACITY_P99_MS, CAPACITY_PLAYERS = 100, 2500
ALONE_P50_MS = 5
SMALL_ROOM, LARGE_ROOM = 4, 32
LARGE_ROOM_BYTES_PER_S = 5000
MAX_LOOKAHEAD_RATIO = 1.33


def load(rig: Rig) -> Findings:
    """A machine's speed drifts, so races and echoes take turns, and the medians are judged."""
    runs, echoes = [], []
    for repeat in range(LOAD_ROUNDS):
        runs.append(rig.race(rig.players, repeat=repeat))
        rate = runs[-1]["report"]["moves_per_second"]
        rig.say(f"Echoing {rate:,.0f} messages a second")
        echoes.append(measure_echo(rig.players, rate, rig.seconds / 2))
    return Findings(verdicts=judge_load(runs, echoes), runs=runs, figures={"echoes": echoes})


def judge_load(runs: list[Run], echoes: list[Echo]) -> list[Verdict]:
    reports = [run["report"] for run in runs]
    players, all_held = reports[0]["players"], all(map(holds, runs))
    theirs = [echo["cpu_us_per_message"] for echo in echoes]
    ratios = [server_cpu_us(run) / us for run, us in zip(runs, theirs, strict=True)]
    p50s = [report["latency_ms"]["p50"] or math.inf for report in reports]
    p99s = [report["latency_ms"]["p99"] or math.inf for report in reports]
    return [
        Verdict(
            what=f"CPU per move, all servers, at {players:,} players",
            target=f"at most {MAX_ECHO_RATIO} times a bare echo",
            measured=f"{_middle(ratios, 2, 'times')}; the echo takes {median(theirs):.0f} µs",
            met=all_held and median(ratios) <= MAX_ECHO_RATIO,
        ),
        Verdict(
            what=f"Latency at {players:,} players",
            target=f"p50 ≤ {LOADED_P50_MS} ms, p99 ≤ {LOADED_P99_MS} ms, nothing lost",
            measured=f"p50 {_middle(p50s, 1, 'ms')}, p99 {_middle(p99s, 1, 'ms')}, "
            f"{sum(report['moves_lost'] for report in reports)} lost",
            met=all_held and median(p50s) <= LOADED_P50_MS and median(p99s) <= LOADED_P99_MS,
        ),
    ]


def growth(rig: Rig) -> Findings:
    few, many = rig.race(_tenth(rig)), rig.race(rig.players)
    verdict = Verdict(
        what=f"CPU per move, {_tenth(rig):,} against {rig.players:,} players",
        target="no worse with more",
        measured=f"{server_cpu_us(few):.0f} µs against {server_cpu_us(many):.0f} µs",
        met=server_cpu_us(many) <= server_cpu_us(few) and holds(few) and holds(many),
    )
    return Findings(verdicts=[verdict], runs=[few, many])


def capacity(rig: Rig) -> Findings:
    """Steps up by half the usual crowd until one misses, and stops at three times it."""
    step = max(rig.players // 2, 1)
    runs = [rig.race(_tenth(rig))]
    for players in range(rig.players, 3 * rig.players + 1, step):
        runs.append(rig.race(players))
        if not holds(runs[-1], p99_ms=CAPACITY_P99_MS):
            if players == rig.players:
                runs.insert(1, rig.race(step))
            break
    held = [run["report"]["players"] for run in runs if holds(run, p99_ms=CAPACITY_P99_MS)]
    most, last = max(held, default=0), runs[-1]["report"]
    beyond = f"p99 is {last['latency_ms']['p99']} ms at {last['players']:,}"
    verdict = Verdict(
        what=f"Most players at p99 ≤ {CAPACITY_P99_MS} ms, tester on the same cores",
        target=f"{CAPACITY_PLAYERS:,} or more",
        measured=f"{most:,} ({'the most tried' if most == last['players'] else beyond})",
        met=most >= CAPACITY_PLAYERS,
    )
    return Findings(verdicts=[verdict], runs=runs)


def rooms(rig: Rig) -> Findings:
    players = max(rig.players // 4 // LARGE_ROOM, 1) * LARGE_ROOM
    runs = [rig.race(players, size, rig.seconds / 2) for size in (SMALL_ROOM, LARGE_ROOM)]
    small, large = (run["report"]["bytes_per_player_per_second"] for run in runs)
    linear = LARGE_ROOM // SMALL_ROOM
    verdict = Verdict(
        what=f"Bytes to each player, rooms of {SMALL_ROOM} against {LARGE_ROOM}",
        target=f"at most linear ({linear} times)",
        measured=f"{large / small:.1f} times: {small:,.0f} against {large:,.0f} a second",
        met=large <= linear * small and all(map(holds, runs)),
    )
    ceiling = Verdict(
        what=f"Bytes to each player, in a room of {LARGE_ROOM}",
        target=f"at most {LARGE_ROOM_BYTES_PER_S:,} a second",
        measured=f"{large:,.0f}",
        met=large <= LARGE_ROOM_BYTES_PER_S and holds(runs[-1]),
    )
    return Findings(verdicts=[ceiling, verdict], runs=runs)


def with_lookahead(rig: Rig) -> Findings:
    """With and without take turns, as in `load`."""
    pairs = [
        (rig.race(rig.players, repeat=repeat), rig.race(rig.players, repeat=repeat, lookahead=True))
        for repeat in range(LOAD_ROUNDS, 2 * LOAD_ROUNDS)
    ]
    ratios = [server_cpu_us(ahead) / server_cpu_us(plain) for plain, ahead in pairs]
    plain_bytes, ahead_bytes = (run["report"]["bytes_per_player_per_second"] for run in pairs[0])
    verdict = Verdict(
        what=f"CPU per move when all {rig.players:,} players have lookahead",
        target=f"at most {MAX_LOOKAHEAD_RATIO} times that without",
        measured=f"{_middle(ratios, 2, 'times')}; each player receives "
        f"{ahead_bytes:,.0f} bytes a second against {plain_bytes:,.0f}",
        met=median(ratios) <= MAX_LOOKAHEAD_RATIO and all(holds(run) for p in pairs for run in p),
    )
    return Findings(verdicts=[verdict], figures={"runs": pairs})


def alone(rig: Rig) -> Findings:
    run = rig.race(1, 1, rig.seconds / 2)
    verdict = Verdict(
        what="One player on an idle server",
        target=f"p50 ≤ {ALONE_P50_MS} ms",
        measured=f"p50 {run['report']['latency_ms']['p50']} ms",
        met=holds(run, p50_ms=ALONE_P50_MS),
    )
    return Findings(verdicts=[verdict], runs=[run])


def holds(run: Run, p50_ms: float = math.inf, p99_ms: float = math.inf) -> bool:
    """Whether everyone raced, nothing was lost, and the latency was within these bounds."""
    report = run["report"]
    p50, p99 = report["latency_ms"]["p50"], report["latency_ms"]["p99"]
    if report["failures"] or p50 is None or p99 is None:
        return False
    return p50 <= p50_ms and p99 <= p99_ms


def _middle(values: list[float], places: int, unit: str) -> str:
    low, middle, high = (f"{pick(values):.{places}f}" for pick in (min, median, max))
    return f"{middle} {unit} ({low} to {high})"


def _tenth(rig: Rig) -> int:
    return max(rig.players // 10, 1)

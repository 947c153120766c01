"""The result of a load test, which `--json` prints as it stands, and the verdict on it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from minedash_cli.loadtest.clients import Client, Racer
from minedash_cli.loadtest.histogram import Histogram, Percentiles
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.tally import Tally

FailureKind = Literal["lost", "unreachable", "slow"]

EXIT_CODES: dict[FailureKind, int] = {"lost": 1, "unreachable": 3, "slow": 4}
BUSY_CPU_PERCENT = 85
LATE_P99_MS = 10
_SHOWN_FINDINGS = 5


class Totals(NamedTuple):
    """Running totals, of which the measured period is a difference."""

    seconds: float = 0
    cpu_s: float = 0
    racing_s: float = 0
    acked: float = 0
    received: float = 0

    def since(self, before: "Totals") -> "Totals":
        return Totals(*(now - then for now, then in zip(self, before, strict=True)))


class Failure(TypedDict):
    kind: FailureKind
    message: str


class Tester(TypedDict):
    cpu_percent: float
    cpu_us_per_move: float
    lateness_ms: Percentiles


class Report(TypedDict):
    players: int
    players_raced: int
    rooms: int
    seconds: float
    moves_sent: int
    moves_acked: int
    moves_refused: int
    moves_unanswered: int
    moves_lost: int
    moves_repeated: int
    moves_per_second: float
    rate_asked: float
    rate_achieved: float
    racing_percent: float
    races_finished: int
    reconnects: int
    errors: int
    errors_by_code: dict[str, int]
    latency_ms: Percentiles
    bytes_per_player_per_second: float
    tester: Tester
    warnings: list[str]
    failures: list[Failure]


def make_report(
    plan: Plan, tally: Tally, clients: Sequence[Client], measured: Totals, lateness: Histogram
) -> Report:
    sessions = [client.session for client in clients]
    report = Report(
        players=plan.players,
        players_raced=sum(isinstance(client, Racer) and client.has_raced for client in clients),
        rooms=len(plan.room_sizes),
        seconds=round(measured.seconds, 2),
        moves_sent=tally.sent,
        moves_acked=tally.acked,
        moves_refused=tally.refused,
        moves_unanswered=sum(len(session.moves.pending) for session in sessions),
        moves_lost=sum(session.audit.lost for session in sessions),
        moves_repeated=sum(session.audit.repeated for session in sessions),
        moves_per_second=_ratio(measured.acked, measured.seconds),
        rate_asked=plan.rate,
        rate_achieved=_ratio(measured.acked, measured.racing_s),
        racing_percent=_ratio(100 * measured.racing_s, plan.players * measured.seconds),
        races_finished=tally.races_finished,
        reconnects=tally.reconnects,
        errors=tally.errors.total(),
        errors_by_code=dict(tally.errors.most_common()),
        latency_ms=tally.latency.percentiles(),
        bytes_per_player_per_second=_ratio(measured.received, plan.players * measured.seconds),
        tester=Tester(
            cpu_percent=_ratio(100 * measured.cpu_s, measured.seconds),
            cpu_us_per_move=_ratio(1e6 * measured.cpu_s, measured.acked),
            lateness_ms=lateness.percentiles(),
        ),
        warnings=[],
        failures=[],
    )
    if measured.seconds:
        report["warnings"] += bottleneck_warnings(report["tester"])
    report["failures"] += _losses(report, clients)
    report["failures"] += _absences(report, clients)
    report["failures"] += _delays(report, plan.max_p99_ms)
    return report


def exit_code(report: Report) -> int:
    """That of the gravest failure."""
    return min((EXIT_CODES[failure["kind"]] for failure in report["failures"]), default=0)


def bottleneck_warnings(tester: Tester) -> Iterator[str]:
    if tester["cpu_percent"] >= BUSY_CPU_PERCENT:
        yield (
            f"The tester is the bottleneck: it used {tester['cpu_percent']:.0f}% of its one core. "
            "Share the players among several testers."
        )
    elif (late := tester["lateness_ms"]["p99"] or 0) > LATE_P99_MS:
        yield (
            f"The tester may be the bottleneck: it was {late:g} ms late with moves at p99, "
            "which counts as latency. Give it a core of its own."
        )


def _losses(report: Report, clients: Sequence[Client]) -> Iterator[Failure]:
    findings = [
        f"Room {welcome['code']}, seat {welcome['seat']}, {finding}."
        for client in clients
        if (welcome := client.session.welcome)
        for finding in client.session.audit.findings
    ]
    if findings:
        counts = (
            f"Acknowledged moves lost: {report['moves_lost']}; "
            f"applied twice: {report['moves_repeated']}."
        )
        yield Failure(kind="lost", message=" ".join([counts, *findings[:_SHOWN_FINDINGS]]))


def _absences(report: Report, clients: Sequence[Client]) -> Iterator[Failure]:
    absent = [client for client in clients if not client.online]
    refusal = next((client.last_error for client in (*absent, *clients) if client.last_error), None)
    said = f" The server said: {refusal['message']}" if refusal else ""
    link = next((client.session.link for client in absent if client.session.link.failure), None)
    if link and not refusal:
        message = f"Cannot reach {link.url}: {link.failure}."
    elif missing := report["players"] - report["players_raced"]:
        message = f"{missing} of {report['players']} players never got into a race.{said}"
    elif absent:
        message = f"{len(absent)} of {len(clients)} clients were cut off at the end.{said}"
    elif report["moves_unanswered"]:
        message = f"Moves that were never answered: {report['moves_unanswered']}.{said}"
    else:
        return
    yield Failure(kind="unreachable", message=message)


def _delays(report: Report, max_p99_ms: float | None) -> Iterator[Failure]:
    p99 = report["latency_ms"]["p99"]
    if max_p99_ms is not None and (p99 is None or p99 > max_p99_ms):
        found = "No move was timed" if p99 is None else f"p99 latency was {p99:g} ms"
        yield Failure(kind="slow", message=f"{found}, against a limit of {max_p99_ms:g} ms.")


def _ratio(amount: float, per: float) -> float:
    return round(amount / per, 2) if per else 0.0

"""A load test for people to read: a live line, then a summary."""

from time import monotonic

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from minedash_cli.loadtest.crowd import Crowd
from minedash_cli.loadtest.report import Report

_REFRESH_S = 1.0


class ProgressLine:
    """Drawn between the tester's own steps: a drawing thread would hold up its timer."""

    def __init__(self, console: Console) -> None:
        self.live = Live(console=console, auto_refresh=False, transient=True)
        self._drawn_at = monotonic()
        self._acked = 0

    def draw(self, crowd: Crowd) -> None:
        now, tally, plan = monotonic(), crowd.tally, crowd.plan
        if now - self._drawn_at < _REFRESH_S:
            return
        rate = (tally.acked - self._acked) / (now - self._drawn_at)
        self._drawn_at, self._acked = now, tally.acked
        connected = sum(client.online for client in crowd.clients)
        parts = [f"{connected:,}/{plan.connections:,} connected", f"{rate:,.0f} moves/s"]
        stage = crowd.stage.capitalize()
        if crowd.stage == "measuring":
            stage = f"{now - crowd.stage_started_at:.0f}/{plan.seconds:g} s"
            parts.append(f"p99 {_ms(tally.latency.percentile_ms(99))}")
        parts += [_counted(tally.races_finished, "race"), _counted(tally.errors.total(), "error")]
        self.live.update(Text.assemble((stage, "bold"), "  ", " · ".join(parts)), refresh=True)


def summary(report: Report) -> Table:
    latency, tester = report["latency_ms"], report["tester"]
    codes = ", ".join(f"{code} {count:,}" for code, count in report["errors_by_code"].items())
    rows = {
        "Players": f"{report['players_raced']:,} of {report['players']:,} raced, "
        f"in {_counted(report['rooms'], 'room')}, measured for {report['seconds']:.0f} s",
        "Moves": f"{report['moves_sent']:,} sent, {report['moves_acked']:,} acknowledged, "
        f"{report['moves_lost']:,} lost, {report['moves_repeated']:,} repeated",
        "Rate": f"{report['rate_achieved']:g} of {report['rate_asked']:g} moves/s asked, "
        "per racing player",
        "Throughput": f"{report['moves_per_second']:,.0f} moves/s, "
        f"with {report['racing_percent']:.0f}% of players racing",
        "Latency": f"p50 {_ms(latency['p50'])}, p95 {_ms(latency['p95'])}, "
        f"p99 {_ms(latency['p99'])}, max {_ms(latency['max'])}",
        "Races": f"{report['races_finished']:,} finished",
        "Reconnects": f"{report['reconnects']:,}",
        "Errors": f"{report['errors']:,}" + (f" ({codes})" if codes else ""),
        "Tester": f"{tester['cpu_percent']:.0f}% of a core, "
        f"{_ms(tester['lateness_ms']['p99'])} late at p99",
    }
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    for name, value in rows.items():
        table.add_row(name, Text(value))
    return table


def print_verdict(report: Report, console: Console) -> None:
    for warning in report["warnings"]:
        console.print(Text.assemble(("Warning: ", "bold yellow"), warning), soft_wrap=True)
    for failure in report["failures"]:
        console.print(Text.assemble(("Failed: ", "bold red"), failure["message"]), soft_wrap=True)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _ms(value: float | None) -> str:
    return "-" if value is None else f"{value:,.1f} ms"

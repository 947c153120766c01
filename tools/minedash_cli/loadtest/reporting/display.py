"""A load test in the terminal: a live line, then a summary."""

from time import monotonic

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from minedash_cli.loadtest.measuring.measurement import Second, StageMeasurement
from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.report import Report, stage_figures
from minedash_cli.loadtest.reporting.result import Result, make_sample
from minedash_cli.loadtest.reporting.verdict import stage_misses
from minedash_cli.loadtest.reporting.wording import STAGE_HEADINGS, ms, stage_row, summary_rows
from minedash_cli.plurals import counted


class ProgressLine:
    """Drawn from the tester's own loop: a drawing thread would hold up its timer."""

    def __init__(self, console: Console) -> None:
        self.live = Live(console=console, auto_refresh=False, transient=True)
        self.announce("Starting", None)

    def announce(self, what: str, seconds: float | None) -> None:
        self._what, self._seconds, self._since = what, seconds, monotonic()

    def draw(self, second: Second) -> None:
        title, sample = self._what, make_sample(second, second.at)
        if self._seconds:
            title += f", {monotonic() - self._since:.0f}/{self._seconds:g} s"
        parts = [
            f"{sample['players']:,} connected",
            f"{sample['moves_per_second']:,} moves/s",
            f"p99 {ms(sample['latency_ms']['p99'])}",
            f"{counted(sample['errors'], 'error')}/s",
        ]
        self.live.update(Text.assemble((title, "bold"), "  ", " · ".join(parts)), refresh=True)

    def print_trial(self, stage: StageMeasurement, thresholds: Thresholds) -> None:
        misses, p99 = stage_misses(stage, thresholds), stage_figures(stage)["latency_ms"]["p99"]
        outcome = f"failed: {' and '.join(misses)}" if misses else f"passed: p99 {ms(p99)}"
        self.live.console.print(Text(f"{counted(stage.players, 'player')} {outcome}"))


def print_summary(result: Result, console: Console) -> None:
    if len(result["stages"]) > 1:
        stages = Table(box=None, pad_edge=False)
        for heading in STAGE_HEADINGS:
            stages.add_column(heading, justify="right")
        for stage in result["stages"]:
            stages.add_row(*stage_row(stage))
        console.print(stages, "")
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    for name, words in summary_rows(result).items():
        table.add_row(name, Text(words))
    console.print(table)


def print_verdict(report: Report, console: Console) -> None:
    for warning in report["warnings"]:
        console.print(Text.assemble(("Warning: ", "bold yellow"), warning), soft_wrap=True)
    for failure in report["failures"]:
        print_failure(failure["message"], console)


def print_failure(message: str, console: Console) -> None:
    console.print(Text.assemble(("Failed: ", "bold red"), message), soft_wrap=True)

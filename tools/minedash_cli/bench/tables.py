"""The results as tables, for the terminal and for the performance page."""

from collections.abc import Iterable, Mapping

from rich import box
from rich.table import Table
from rich.text import Text

from minedash_cli.bench.findings import Part, Run, server_cpu_us

Rows = list[list[str]]
"""The first row holds the headings."""

_STYLES = {"met": "green", "missed": "bold red"}


def verdict_rows(parts: Mapping[str, Part]) -> Rows:
    return [["What", "Target", "Measured", "Result"]] + [
        [row["what"], row["target"], row["measured"], "met" if row["met"] else "missed"]
        for part in parts.values()
        for row in part["verdicts"]
    ]


def distinct_runs(parts: Mapping[str, Part]) -> list[Run]:
    """Parts share runs."""
    runs = {repr(run): run for part in parts.values() for run in part.get("runs", [])}
    return sorted(runs.values(), key=lambda run: (run["report"]["players"], run["room_size"]))


def latency_rows(runs: Iterable[Run]) -> Rows:
    rows = [
        ["Players", "Room", "Seconds", "Moves/s", "p50 ms", "p95 ms", "p99 ms", "Max ms", "Lost"]
    ]
    for run in runs:
        report = run["report"]
        rows.append(
            [
                *_crowd(run),
                f"{report['seconds']:.0f}",
                f"{report['moves_per_second']:,.0f}",
                *("-" if ms is None else f"{ms:,.1f}" for ms in report["latency_ms"].values()),
                str(report["moves_lost"]),
            ]
        )
    return rows


def cpu_rows(runs: list[Run]) -> Rows:
    names = list(runs[0]["cpu_us_per_move"])
    rows = [["Players", "Room", *names, "Servers", "Tester"]]
    for run in runs:
        each = (run["cpu_us_per_move"][name] for name in names)
        figures = (*each, server_cpu_us(run), run["report"]["tester"]["cpu_us_per_move"])
        rows.append([*_crowd(run), *(f"{us:,.0f}" for us in figures)])
    return rows


def source_rows(parts: Mapping[str, Part]) -> Rows:
    sources: dict[tuple[str, str, str], list[str]] = {}
    for name, part in parts.items():
        sources.setdefault((f"`{part['command']}`", part["date"], part["machine"]), []).append(name)
    rows = ([", ".join(names), *source] for source, names in sources.items())
    return [["Parts", "Command", "Date", "Machine"], *rows]


def titled_tables(parts: Mapping[str, Part]) -> dict[str, Rows]:
    tables = {"Targets": verdict_rows(parts)}
    if runs := distinct_runs(parts):
        tables["Latency of each run"] = latency_rows(runs)
        tables["CPU per move, in µs"] = cpu_rows(runs)
    return tables


def as_markdown(rows: Rows) -> str:
    headings, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *body))


def as_rich(title: str, rows: Rows) -> Table:
    table = Table(*rows[0], title=title, title_justify="left", box=box.SIMPLE_HEAD, padding=(0, 0))
    for row in rows[1:]:
        table.add_row(*(Text(cell, _STYLES.get(cell, "")) for cell in row))
    return table


def _crowd(run: Run) -> list[str]:
    return [f"{run['report']['players']:,}", str(run["room_size"])]

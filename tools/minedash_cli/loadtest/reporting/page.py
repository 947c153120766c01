"""A result as one HTML file, which has no script and loads nothing."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path

from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.chart import Line, time_chart
from minedash_cli.loadtest.reporting.result import Result, Sample, distinct
from minedash_cli.loadtest.reporting.wording import STAGE_HEADINGS, ms, stage_row, summary_rows
from minedash_cli.plurals import counted

_STYLE = Path(__file__).with_name("page.css")


def render_page(result: Result, thresholds: Thresholds) -> str:
    outcome, colour = ("Failed", "red") if result["failures"] else ("Passed", "green")
    summary = "".join(
        f'<tr><th scope="row">{name}</th><td>{escape(words)}</td></tr>'
        for name, words in summary_rows(result).items()
    )
    stages = "".join(
        _row("td", (str(number), *stage_row(stage)))
        for number, stage in enumerate(result["stages"], 1)
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mine Dash load test, {result["started_at"]}</title>
<link rel="icon" href="data:,">
<style>{_STYLE.read_text()}</style>
<main>
<h1>Mine Dash load test <span class="outcome {colour}">{outcome}</span></h1>
<p class="quiet">{escape(" · ".join(_circumstances(result)))}</p>
{"".join(_notices(result))}
<dl>{"".join(f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in _tiles(result))}</dl>
{"".join(_charts(result, thresholds))}
<p class="quiet">Each stage's hold is shaded. Latency runs from when a move was due,
and is drawn at the second of its answer.</p>
<section><h2>Stages</h2>
<table class="stages">{_row("th", ("Stage", *STAGE_HEADINGS))}{stages}</table></section>
<section><h2>The whole run</h2><table class="summary">{summary}</table></section>
</main>
</html>
"""


def _circumstances(result: Result) -> Iterator[str]:
    runs = result["runs"]
    yield distinct([run["url"] for run in runs])
    if result["server_version"]:
        yield f"version {result['server_version']}"
    yield result["started_at"].replace("T", " ").replace("Z", " UTC")
    yield f"{distinct([run['size'] for run in runs])} boards"
    yield f"rooms of {distinct([run['room_size'] for run in runs])}"
    yield distinct([run["mix"] for run in runs]).replace(", ", "; ").replace(",", ", ")
    if len(runs) > 1:
        yield f"merged from {counted(len(runs), 'run')}"


def _notices(result: Result) -> Iterator[str]:
    notices = {failure["message"]: "red" for failure in result["failures"]}
    notices |= dict.fromkeys(result["warnings"], "amber")
    if limit := result["limit"]:
        notices.setdefault(limit["message"], "blue" if limit["bound_by"] == "server" else "amber")
    return (f'<p class="notice {colour}">{escape(words)}</p>' for words, colour in notices.items())


def _tiles(result: Result) -> Iterator[tuple[str, str]]:
    if limit := result["limit"]:
        # The whole run's figures would mix in the stages that overloaded the server.
        yield "Most players that passed", f"{limit['players']:,}"
        stages = (stage for stage in result["stages"] if stage["players"] == limit["players"])
        figures = next(stages, result)
    else:
        yield "Players", f"{result['players']:,}"
        figures = result
    yield "Moves a second", f"{figures['moves_per_second']:,.0f}"
    yield "Latency, p50", ms(figures["latency_ms"]["p50"])
    yield "Latency, p99", ms(figures["latency_ms"]["p99"])
    yield "Errors", f"{figures['errors']:,}"
    yield "Moves lost", f"{result['moves_lost']:,}"


def _charts(result: Result, thresholds: Thresholds) -> Iterator[str]:
    def line(name: str, colour: str, value: Callable[[Sample], float | None]) -> Line:
        return Line(name, colour, {sample["second"]: value(sample) for sample in result["series"]})

    holds = [
        (start, start + stage["seconds"])
        for stage in result["stages"]
        if (start := stage["from_second"]) is not None
    ]
    players = [
        line("connected", "blue", lambda sample: sample["players"]),
        line("racing", "green", lambda sample: sample["racing"]),
    ]
    rates = [line("moves acknowledged", "blue", lambda sample: sample["moves_per_second"])]
    if result["errors"]:
        rates.append(line("errors", "amber", lambda sample: sample["errors"]))
    latency = [
        line("max", "grey", lambda sample: sample["latency_ms"]["max"]),
        line("p99", "amber", lambda sample: sample["latency_ms"]["p99"]),
        line("p95", "violet", lambda sample: sample["latency_ms"]["p95"]),
        line("p50", "blue", lambda sample: sample["latency_ms"]["p50"]),
    ]
    yield time_chart("Players", players, holds)
    yield time_chart("Rate, per second", rates, holds, threshold=thresholds.min_throughput)
    yield time_chart(
        "Latency, in ms", latency, holds, logarithmic=True, threshold=thresholds.max_p99_ms
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"

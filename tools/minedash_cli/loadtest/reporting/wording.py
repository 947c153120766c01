"""A result's figures in words, for the terminal and the page alike."""

from minedash_cli.loadtest.measuring.histogram import Percentiles
from minedash_cli.loadtest.reporting.report import Figures
from minedash_cli.loadtest.reporting.result import Result
from minedash_cli.plurals import counted

STAGE_HEADINGS = ("Players", "Held", "Racing", "Moves/s", "p50", "p99", "Errors", "Tester")


def summary_rows(result: Result) -> dict[str, str]:
    tester, workers = result["tester"], sum(run["workers"] for run in result["runs"])
    codes = ", ".join(f"{code} {count:,}" for code, count in result["errors_by_code"].items())
    rows = {
        "Players": f"{result['players_raced']:,} of {result['players']:,} raced, "
        f"in {counted(result['rooms'], 'room')}"
        + (" at the peak" if len(result["stages"]) > 1 else "")
        + f", measured for {result['seconds']:.0f} s",
        "Moves": f"{result['moves_sent']:,} sent, {result['moves_acked']:,} acknowledged, "
        f"{result['moves_lost']:,} lost, {result['moves_repeated']:,} repeated",
        "Rate": f"{result['rate_achieved']:g} of {result['rate_asked']:g} moves/s asked, "
        "per racing player",
        "Throughput": f"{result['moves_per_second']:,.0f} moves/s, "
        f"with {result['racing_percent']:.0f}% of players racing",
        "Latency": _percentiles(result["latency_ms"]),
        "Joining": _percentiles(result["join_ms"]),
        "Races": f"{result['races_finished']:,} finished",
        "Reviews": result["reviews"]
        and f"{result['reviews']:,}: {_percentiles(result['review_ms'])}",
        "Reconnects": f"{result['reconnects']:,}",
        "Errors": f"{result['errors']:,}" + (f" ({codes})" if codes else ""),
        "Tester": f"{tester['cpu_percent']:.0f}% of a core"
        + (f" in the busiest of {workers} workers" if workers > 1 else "")
        + f", {ms(tester['lateness_ms']['p99'])} late at p99",
        "Limit": result["limit"] and result["limit"]["message"],
    }
    return {name: str(words) for name, words in rows.items() if words}


def stage_row(stage: Figures) -> tuple[str, ...]:
    players, raced = stage["players"], stage["players_raced"]
    return (
        f"{players:,}" if raced == players else f"{raced:,} of {players:,}",
        f"{stage['seconds']:.0f} s",
        f"{stage['racing_percent']:.0f}%",
        f"{stage['moves_per_second']:,.0f}",
        ms(stage["latency_ms"]["p50"]),
        ms(stage["latency_ms"]["p99"]),
        f"{stage['errors']:,}",
        f"{stage['tester']['cpu_percent']:.0f}%",
    )


def ms(value: float | None) -> str:
    return "-" if value is None else f"{value:,.1f} ms"


def _percentiles(of: Percentiles) -> str:
    return f"p50 {ms(of['p50'])}, p95 {ms(of['p95'])}, p99 {ms(of['p99'])}, max {ms(of['max'])}"

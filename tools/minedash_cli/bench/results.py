"""Keeps the latest findings of each part, and writes them out as a page and a chart."""

import json
import os
import platform
import re
from pathlib import Path

import psutil

from minedash_cli.bench.chart import latency_chart
from minedash_cli.bench.findings import BenchError, Part
from minedash_cli.bench.tables import as_markdown, source_rows, titled_tables

CHART_NAME = "latency.svg"
BEGIN, END = "<!-- results -->", "<!-- /results -->"


def load(directory: Path) -> dict[str, Part]:
    path = directory / "results.json"
    try:
        parts: dict[str, Part] = json.loads(path.read_bytes())
        markdown(parts)
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BenchError(f"{path} does not hold benchmark results. Choose another --out.") from None
    return parts


def save(parts: dict[str, Part], directory: Path) -> None:
    (directory / "results.json").write_text(json.dumps(parts, indent=1) + "\n")
    (directory / "results.md").write_text(markdown(parts) + "\n", encoding="utf-8")
    _write_chart(parts, directory)


def publish(parts: dict[str, Part], page: Path) -> None:
    """Replace what stands between the page's two markers, and put the chart beside it."""
    if not parts:
        raise BenchError("There are no results to publish. Run the benchmarks first.")
    before, _, rest = page.read_text(encoding="utf-8").partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise BenchError(f"{page} needs the markers {BEGIN} and {END}.")
    page.write_text(f"{before}{BEGIN}\n{markdown(parts)}\n{END}{after}", encoding="utf-8")
    _write_chart(parts, page.parent)


def markdown(parts: dict[str, Part]) -> str:
    tables = titled_tables(parts) | {"Commands and hardware": source_rows(parts)}
    blocks = [f"### {title}\n\n{as_markdown(rows)}" for title, rows in tables.items()]
    if "capacity" in parts:
        blocks.insert(1, f"![Move latency against the number of players]({CHART_NAME})")
    return "\n\n".join(blocks)


def describe_machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpu_info.read_text()) if cpu_info.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (
        f"{cores} cores of {model[1] if model else platform.machine()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )


def _write_chart(parts: dict[str, Part], directory: Path) -> None:
    if "capacity" in parts:
        (directory / CHART_NAME).write_text(latency_chart(parts["capacity"]["runs"]))

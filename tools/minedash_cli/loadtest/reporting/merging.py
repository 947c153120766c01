"""Reads the results of several machines, and makes them one."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from minedash_cli.loadtest.measuring.measurement import Measurement, merge
from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.result import FORMAT, RECORDING, Recording, Result, make_result

_LEAST_OVERLAP = 0.9


class MergeError(Exception):
    """Says which file is wrong, and how."""


def merge_files(paths: Sequence[Path], thresholds: Thresholds) -> Result:
    recordings = [_read(path) for path in paths]
    _check_they_fit(paths, recordings)
    runs = [run for recording in recordings for run in recording.runs]
    parts = [recording.measurement for recording in recordings]
    result = make_result(Recording(runs, merge(parts)), thresholds)
    if (overlap := _overlap(parts)) < _LEAST_OVERLAP:
        result["warnings"].append(
            f"By their clocks, the runs were measuring together for only {overlap:.0%} of the "
            "time. Players and rates are added as if they all were, which overstates the load."
        )
    return result


def _read(path: Path) -> Recording:
    try:
        result = json.loads(path.read_bytes())
    except OSError as error:
        raise MergeError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise MergeError(f"{path} is not whole JSON. Write it with `loadtest --json`.") from None
    if not isinstance(result, dict) or "moves_acked" not in result:
        raise MergeError(f"{path} is not a result of `minedash loadtest --json`.")
    if "measurement" not in result:
        raise MergeError(f"{path} has no histograms, as in release 1.0. Percentiles do not merge.")
    if result.get("format") != FORMAT:
        raise MergeError(f"{path} is in a format that this release does not know. Use a later one.")
    if result.get("limit"):
        raise MergeError(f"{path} is from --find-limit, and searches do not run in step.")
    try:
        return RECORDING.validate_python(result)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise MergeError(f"{path} is damaged at {where}: {first['msg']}.") from None


def _check_they_fit(paths: Sequence[Path], recordings: Sequence[Recording]) -> None:
    first, seen_in = recordings[0].measurement, dict[str, Path]()
    for path, recording in zip(paths, recordings, strict=True):
        other = recording.measurement
        if len(other.stages) != len(first.stages):
            raise MergeError(
                f"{paths[0]} and {path} differ in their number of stages: "
                f"{len(first.stages)} and {len(other.stages)}."
            )
        if other.rate_asked != first.rate_asked:
            raise MergeError(
                f"{paths[0]} and {path} differ in --rate: "
                f"{first.rate_asked:g} and {other.rate_asked:g}."
            )
        for run in recording.runs:
            if run["id"] in seen_in:
                raise MergeError(f"{seen_in[run['id']]} and {path} hold the same run.")
            seen_in[run["id"]] = path


def _overlap(parts: Sequence[Measurement]) -> float:
    """The time for which all were measuring, as a share of the longest measurement."""
    periods = [part.measured for part in parts if part.measured.seconds]
    if not periods:
        return 1
    together = min(p.began_at + p.seconds for p in periods) - max(p.began_at for p in periods)
    return max(together, 0) / max(period.seconds for period in periods)

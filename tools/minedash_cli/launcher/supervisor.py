"""Keeps processes running, and their logs bounded."""

import os
import shutil
import sys
import time
from collections.abc import Iterable
from typing import NoReturn

from minedash_cli.launcher.process import Process

MAX_LOG_BYTES = 10 * 1024 * 1024
_CHECK_EVERY_S = 0.25
_LONGEST_DELAY_S = 10.0
_STEADY_AFTER_S = 30.0


class Keeper:
    """Restarts one process: at once the first time, and ever more slowly if it keeps dying."""

    def __init__(self, process: Process, now: float) -> None:
        self._process = process
        self._started_at = now
        self._delay_s = 0.0
        self._restart_at: float | None = None

    def check(self, now: float) -> None:
        process = self._process
        _rotate_log(process)
        if process.running:
            return
        if self._restart_at is None:
            if now - self._started_at > _STEADY_AFTER_S:
                self._delay_s = 0
            self._restart_at = now + self._delay_s
            self._delay_s = min(self._delay_s * 2 or 0.5, _LONGEST_DELAY_S)
            print(
                f"{process.name} stopped (exit {process.exit_code}), and will be restarted. "
                f"See {process.log_path}",
                file=sys.stderr,
            )
        if now >= self._restart_at:
            self._started_at, self._restart_at = now, None
            process.start()


def supervise(processes: Iterable[Process]) -> NoReturn:
    keepers = [Keeper(process, time.monotonic()) for process in processes]
    while True:
        time.sleep(_CHECK_EVERY_S)
        for keeper in keepers:
            keeper.check(time.monotonic())


def _rotate_log(process: Process) -> None:
    """Copy and truncate, because the process holds the file open."""
    path = process.log_path
    try:
        if path.stat().st_size > MAX_LOG_BYTES:
            shutil.copyfile(path, path.with_suffix(".old.log"))
            os.truncate(path, 0)
    except OSError:
        pass  # A deleted log or a full disk is no reason to stop the game.

"""Child processes that can be stopped and started again, and never outlive their parent."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from minedash_cli.launcher import LaunchError

STOP_TIMEOUT_S = 10


class ProcessGroup:
    """Holds the children apart from the terminal's Ctrl-C, and kills them all if we vanish.

    Its leader is a shell that waits on a pipe from us. However we end, kill -9 included,
    the pipe closes and the shell kills its group.
    """

    def __init__(self) -> None:
        self._leader = subprocess.Popen(
            ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"],
            stdin=subprocess.PIPE,
            process_group=0,
        )
        self.id = self._leader.pid

    def close(self) -> None:
        self._leader.communicate()


class Process:
    """One command, with the same ports and the same log each time that it is started."""

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        environment: Mapping[str, str],
        directory: Path,
        group: ProcessGroup,
    ) -> None:
        self.name = name
        self.command = list(command)
        self.environment = dict(environment)
        self.log_path = directory / "logs" / f"{name}.log"
        self._group = group
        self._child: subprocess.Popen[bytes] | None = None

    def __repr__(self) -> str:
        return self.name

    @property
    def pid(self) -> int:
        if self._child is None:
            raise LaunchError(f"{self.name} has not been started.")
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def exit_code(self) -> int | None:
        """Negative for a signal. None until it has ended."""
        return self._child.poll() if self._child else None

    def ready(self) -> bool:
        return self.running

    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    def start(self) -> None:
        if self.running:
            return
        self.log_path.parent.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("ab") as log:
            try:
                self._child = subprocess.Popen(
                    self.command,
                    env=self.environment,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    process_group=self._group.id,
                )
            except OSError as error:
                raise LaunchError(f"{self.name} could not be run: {error}.") from error

    def kill(self) -> None:
        """kill -9, and wait for it to be gone."""
        if self._child:
            self._child.kill()
            self._child.wait()

    def freeze(self) -> None:
        self._signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal(signal.SIGCONT)

    def terminate(self) -> None:
        """Ask it to stop, without waiting."""
        self._signal(signal.SIGTERM)
        self.thaw()

    def wait(self) -> None:
        """Wait for it to end, and kill it if that takes too long."""
        if self._child:
            try:
                self._child.wait(STOP_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                self.kill()

    def stop(self) -> None:
        self.terminate()
        self.wait()

    def _signal(self, number: int) -> None:
        if self._child:
            self._child.send_signal(number)


def plain_environment() -> dict[str, str]:
    """Ours, without Mine Dash's settings: a child gets only those that it is given."""
    return {key: value for key, value in os.environ.items() if not key.startswith("MINEDASH_")}

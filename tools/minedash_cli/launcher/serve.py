"""`minedash serve`: the whole system on one machine, until Ctrl-C."""

import contextlib
import errno
import fcntl
import os
import re
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

import segno

from minedash.runtime.variables import unknown_variable_warnings
from minedash_cli.launcher import LaunchError, append_only
from minedash_cli.launcher.addresses import lan_address
from minedash_cli.launcher.network import LOOPBACK, check_can_listen, http_url
from minedash_cli.launcher.service_process import SERVICES
from minedash_cli.launcher.stack import Stack
from minedash_cli.launcher.supervisor import supervise

_UNREADABLE_DATA = re.compile(r" # .*(append[ -]only|AOF|RDB)", re.IGNORECASE)


def default_data_directory() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "minedash"


def serve(host: str, port: int, data_directory: Path) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    for warning in unknown_variable_warnings(os.environ):
        print(warning, file=sys.stderr)
    settings = _settings_from_environment() | {"host": host, "port": str(port)}
    if address := lan_address(host):
        settings.setdefault("lan_url", http_url(address, port) + "/")

    with contextlib.suppress(KeyboardInterrupt), _exclusive(data_directory):
        _check_port(host, port, "--port")
        ops_ports = _ops_ports(settings.get("ops_port", "0"), port)
        for ops_port in ops_ports:
            _check_port(settings.get("ops_host", LOOPBACK), ops_port, "MINEDASH_OPS_PORT")
        with contextlib.closing(Stack(data_directory, settings=settings)) as stack:
            _start(stack)
            _announce(stack, settings.get("lan_url"), settings.get("public_url"), ops_ports)
            supervise(stack.processes)


def _start(stack: Stack) -> None:
    redis = stack.redis
    if redis and (note := append_only.mend_torn_end(redis.data_path)):
        print(note, file=sys.stderr)
    try:
        stack.start()
    except LaunchError:
        if redis and redis.exit_code:
            this_run = redis.log().rpartition("is starting")[2]
            if _UNREADABLE_DATA.search(this_run):
                advice = append_only.advice_on_damage(redis.data_path)
                raise LaunchError(
                    f"Redis cannot read its data; {redis.log_path} says why. {advice}"
                ) from None
        raise


def _settings_from_environment() -> dict[str, str]:
    return {
        name.removeprefix("MINEDASH_").lower(): value
        for name, value in os.environ.items()
        if name.startswith("MINEDASH_") and value
    }


@contextlib.contextmanager
def _exclusive(directory: Path) -> Iterator[None]:
    """The kernel drops this lock however we end, so none is ever stale."""
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (directory / "lock").open("w")
    except OSError as error:
        raise LaunchError(
            f"Cannot keep data in {directory}: {error.strerror}. Choose another with --data-dir."
        ) from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise LaunchError(
                f"The data directory {directory} is in use by another Mine Dash. "
                "Stop that one, or choose another with --data-dir."
            ) from None
        yield


def _ops_ports(setting: str, game_port: int) -> range:
    """One for each service, or none if free ones will do."""
    highest = 65_536 - len(SERVICES)
    if not setting.strip().isdecimal() or (first := int(setting)) > highest:
        raise LaunchError(f"MINEDASH_OPS_PORT: expected a number from 0 to {highest}")
    ports = range(first, first + len(SERVICES)) if first else range(0)
    if game_port in ports:
        raise LaunchError(
            f"MINEDASH_OPS_PORT: the services need ports {first} to {ports[-1]}, "
            f"but {game_port} is the game's"
        )
    return ports


def _check_port(host: str, port: int, option: str) -> None:
    try:
        check_can_listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LaunchError(f"Port {port} is in use. Choose another with {option}.") from None
        raise LaunchError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _announce(stack: Stack, lan_url: str | None, public_url: str | None, ops_ports: range) -> None:
    local_url = stack.url + "/"
    lines = ["", "Mine Dash is ready.", "", f"  On this computer:  {local_url}"]
    lines.append(f"  On your network:   {lan_url or 'not reachable from other devices'}")
    if public_url:
        lines.append(f"  Public address:    {public_url}")
    if ops_ports:
        listing = ", ".join(
            f"{name} {port}" for name, port in zip(SERVICES, ops_ports, strict=True)
        )
        lines.append(f"  Ops ports:         {listing}")
    print("\n".join(lines), end="\n\n")
    code = segno.make_qr(public_url or lan_url or local_url)
    try:
        code.terminal(compact=True, border=2)
    except UnicodeEncodeError:
        code.terminal(border=2)
    print(f"\nData and logs are in {stack.directory}. Ctrl-C stops the server.", flush=True)

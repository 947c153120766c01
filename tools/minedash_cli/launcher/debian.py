"""Unpacks a Debian or Ubuntu package, and the libraries that it lacks, without root.

apt does the choosing and checks the signatures, against private lists and a private cache.
Nothing is installed and no package's script runs.
"""

import fcntl
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from minedash_cli.launcher import LaunchError

_APT_CONFIG = """\
Dir::State::Lists "{work}/lists";
Dir::Cache "{work}/cache";
Debug::NoLocking "true";
Acquire::Languages "none";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"""


def available() -> bool:
    return all(shutil.which(tool) for tool in ("apt-get", "dpkg"))


def launcher_path(home: Path, name: str) -> Path:
    """The script that runs the unpacked program. It exists only once everything else does."""
    return home / name


def fetch(
    home: Path, name: str, packages: Sequence[str], environment: Mapping[str, str] | None = None
) -> Path:
    """Unpack `packages` under `home`, and return a script that runs their program `name`."""
    home.mkdir(parents=True, exist_ok=True)
    launcher, root = launcher_path(home, name), home / "root"
    with (home / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not launcher.exists():
            shutil.rmtree(root, ignore_errors=True)
            unpack(packages, root)
            _write_launcher(launcher, root, environment or {})
    return launcher


def unpack(packages: Sequence[str], root: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="minedash-apt-") as work:
        for archive in _download(Path(work), packages):
            _run(["dpkg", "-x", str(archive), str(root.resolve())], Path(work))


def _download(work: Path, packages: Sequence[str]) -> list[Path]:
    for directory in ("lists/partial", "cache/archives/partial"):
        (work / directory).mkdir(parents=True)
    (work / "apt.conf").write_text(_APT_CONFIG.format(work=work))
    apt = ["apt-get", "-c", str(work / "apt.conf")]
    # One broken third-party source fails the update, yet leaves the lists that we need.
    subprocess.run([*apt, "update"], capture_output=True, check=False)
    plan = _run([*apt, "-s", "--no-install-recommends", "--reinstall", "install", *packages], work)
    _run([*apt, "download", *re.findall(r"^Inst (\S+)", plan, re.MULTILINE)], work)
    return sorted(work.glob("*.deb"))


def _run(command: list[str], directory: Path) -> str:
    done = subprocess.run(
        command,
        cwd=directory,
        env=os.environ | {"LC_ALL": "C"},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise LaunchError(f"{command[0]}: {last_line}")
    return done.stdout


def _write_launcher(launcher: Path, root: Path, environment: Mapping[str, str]) -> None:
    name = launcher.name
    # Where usr/lib has the program, the one in usr/bin is a script full of absolute paths.
    places = (*root.glob(f"usr/lib/*/{name}"), root / "usr/bin" / name, root / "usr/sbin" / name)
    program = next((place for place in places if place.is_file()), None)
    if program is None:
        raise LaunchError(f"its package holds no {name}")
    libraries = sorted({str(library.parent) for library in root.rglob("lib*.so*")})
    variables = {**environment, "LD_LIBRARY_PATH": ":".join(libraries)}
    exports = [f"export {key}={shlex.quote(value)}" for key, value in variables.items() if value]
    draft = launcher.with_suffix(".draft")
    draft.write_text("\n".join(["#!/bin/sh", *exports, f'exec {shlex.quote(str(program))} "$@"\n']))
    draft.chmod(0o755)
    draft.rename(launcher)

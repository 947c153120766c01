"""Makes .venv and installs a requirements file and this checkout into it, for the Makefile.

It uses the standard library alone, and must start under a Python too old for the project.
"""

from __future__ import annotations

import importlib.util
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
VENV = Path(".venv")
PYTHON = VENV / "bin" / "python"


def run(*command: object, quiet: bool = False) -> None:
    output = subprocess.DEVNULL if quiet else None
    if subprocess.call([str(part) for part in command], stdout=output):
        sys.exit("Setting up .venv failed: see the messages above.")


def uv_installer() -> list[object]:
    if not PYTHON.exists():
        wanted = sys.executable if sys.version_info >= OLDEST_PYTHON else ">=3.11"
        run("uv", "venv", "--quiet", "--allow-existing", "--python", wanted, VENV)
    return ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", PYTHON]


def pip_installer(scratch: Path) -> list[object]:
    if not PYTHON.exists():
        if sys.version_info < OLDEST_PYTHON:
            sys.exit("Mine Dash needs Python 3.11 or later. Name one: make PYTHON=python3.11")
        venv.create(VENV, symlinks=True, clear=True)
    options = ["install", "--quiet", "--disable-pip-version-check"]
    if (VENV / "bin" / "pip").exists():
        return [PYTHON, "-m", "pip", *options]
    if importlib.util.find_spec("ensurepip"):
        run(PYTHON, "-m", "ensurepip", "--default-pip", quiet=True)
        return [PYTHON, "-m", "pip", *options]
    return [PYTHON, debian_pip(scratch) / "pip", *options]


def debian_pip(scratch: Path) -> Path:
    """Debian and Ubuntu leave pip out of Python. It runs straight from its wheel."""
    from minedash_cli.launcher import LaunchError, debian

    try:
        debian.unpack(["python3-pip-whl"], scratch)
    except (LaunchError, OSError) as error:
        sys.exit(f"This Python has no pip ({error}). Install python3-venv, or uv.")
    return next(scratch.rglob("pip-*.whl"))


def main(requirements: str) -> None:
    print(f"Installing {requirements} into .venv…", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        install = uv_installer() if has_uv() else pip_installer(Path(scratch))
        run(*install, "--require-hashes", "--requirement", requirements)
        run(*install, "--no-deps", "--editable", ".")


def has_uv() -> bool:
    # A version manager's shim can be on PATH with no program behind it.
    uv = shutil.which("uv")
    return uv is not None and not subprocess.run([uv, "--version"], capture_output=True).returncode


if __name__ == "__main__":
    main(sys.argv[1])

"""Finds the programs that are not Python, and fetches them where the system allows."""

import os
import shutil
import sys
from pathlib import Path

from minedash_cli.launcher import LaunchError, debian

_BREW_FORMULAS = {"redis-server": "redis"}


def cache_directory() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "minedash"


def installed(name: str) -> Path | None:
    # Debian puts nats-server in /usr/sbin, which is not on an ordinary user's PATH.
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return Path(found) if found else None


def find_program(name: str, package: str | None = None) -> Path:
    """The installed program, else a copy in the user's cache from its Debian package."""
    if program := installed(name):
        return program
    program = debian.launcher_path(cache_directory() / name, name)
    if program.exists():
        return program
    if not debian.available():
        raise LaunchError(f"{name} is not installed. {_advice(name)}")
    print(f"Fetching {name} from the system's packages, once…", file=sys.stderr, flush=True)
    try:
        return debian.fetch(cache_directory() / name, name, [package or name])
    except (LaunchError, OSError) as error:
        raise LaunchError(
            f"{name} is not installed, and could not be fetched ({error}). {_advice(name)}"
        ) from error


def _advice(name: str) -> str:
    if sys.platform == "darwin":
        how = f"`brew install {_BREW_FORMULAS.get(name, name)}`"
    elif debian.available():
        how = f"`sudo apt-get install {name}`"
    else:
        how = "your package manager"
    return f"Install it with {how}, or use `docker compose up`."

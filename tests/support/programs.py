"""The programs that only tests need. Each is found, or fetched without root."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from minedash_cli.launcher import LaunchError, debian
from minedash_cli.launcher.programs import cache_directory, find_program, installed

_FONTS = """<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">root/usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
"""


@cache
def find_chromium():
    if chosen := os.environ.get("MINEDASH_CHROMIUM"):
        return Path(chosen)
    if program := installed("chromium") or installed("google-chrome"):
        return program
    if debian.available():
        try:
            return _debian_chromium()
        except LaunchError as error:  # Ubuntu has it only as a snap.
            print(f"No Chromium among the system's packages ({error}).", file=sys.stderr)
    return _playwright_chromium()


def _debian_chromium():
    home = cache_directory() / "chromium"
    fonts = home / "fonts.conf"
    home.mkdir(parents=True, exist_ok=True)
    fonts.write_text(_FONTS)
    packages = ["chromium", "chromium-common", "fonts-dejavu-core"]
    return debian.fetch(home, "chromium", packages, {"FONTCONFIG_FILE": str(fonts)})


def _playwright_chromium():
    playwright = [sys.executable, "-m", "playwright"]
    subprocess.run([*playwright, "install", "--no-shell", "chromium"], check=True)
    # In a process of its own, since Playwright's synchronous API cannot run inside an event loop.
    ask = "from playwright.sync_api import sync_playwright as s\n"
    ask += "with s() as p: print(p.chromium.executable_path)"
    return Path(subprocess.check_output([sys.executable, "-c", ask], text=True).strip())


@cache
def find_compose():
    """The command line of Docker Compose, which checks a file without needing an engine."""
    if program := installed("docker-compose"):
        return [program]
    if docker := installed("docker"):
        plugin = [docker, "compose"]
        if subprocess.run([*plugin, "version"], capture_output=True, check=False).returncode == 0:
            return plugin
    if not debian.available():
        raise LaunchError("Docker Compose is not installed. Install it with your package manager.")
    home = cache_directory() / "docker-compose"
    modules = {"PYTHONPATH": str(home / "root/usr/lib/python3/dist-packages")}
    return [debian.fetch(home, "docker-compose", ["docker-compose"], modules)]


if __name__ == "__main__":
    # `make test` fetches everything first, so that no download counts against a test's time limit.
    try:
        for name in ("nats-server", "redis-server", "caddy", "wget"):
            find_program(name)
        find_program("redis-cli", "redis-tools")
        find_compose()
        find_chromium()
    except LaunchError as error:
        sys.exit(str(error))

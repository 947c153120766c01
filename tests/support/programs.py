"""The programs that only tests need. Each is found, or fetched without root."""

import ctypes
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from minedash_cli.launcher import LaunchError, debian
from minedash_cli.launcher.programs import cache_directory, find_program, installed

_SHELL = "chromium-headless-shell"
_FONTS = """<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">root/usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
"""


def provide_libatomic():
    """Playwright's own driver needs this library, which a minimal Debian lacks."""
    if not debian.available():
        return
    try:
        ctypes.CDLL("libatomic.so.1")
    except OSError:
        home = cache_directory() / "libatomic"
        if not any(home.rglob("libatomic.so.1")):
            home.mkdir(parents=True, exist_ok=True)
            debian.unpack(["libatomic1"], home)
        paths = [str(next(home.rglob("libatomic.so.1")).parent), os.environ.get("LD_LIBRARY_PATH")]
        os.environ["LD_LIBRARY_PATH"] = ":".join(filter(None, paths))


@cache
def find_chromium():
    """Preferably its headless shell, which takes a quarter less CPU than the whole browser."""
    if chosen := os.environ.get("MINEDASH_CHROMIUM"):
        return Path(chosen)
    if program := installed(_SHELL):
        return program
    if debian.available():
        try:
            return _debian_chromium()
        except LaunchError as error:  # Ubuntu has it only as a snap.
            print(f"No Chromium among the system's packages ({error}).", file=sys.stderr)
    return installed("chromium") or installed("google-chrome") or _playwright_chromium()


def _debian_chromium():
    home = cache_directory() / _SHELL
    fonts = home / "fonts.conf"
    home.mkdir(parents=True, exist_ok=True)
    fonts.write_text(_FONTS)
    packages = [_SHELL, "chromium-common", "fonts-dejavu-core"]
    return debian.fetch(home, _SHELL, packages, {"FONTCONFIG_FILE": str(fonts)})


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
    # Debian 12 has Compose 1, a Python program that needs distutils. setuptools holds a copy.
    home = cache_directory() / "docker-compose"
    modules = home / "root/usr/lib/python3/dist-packages"
    packages = ["docker-compose", "python3-setuptools"]
    program = debian.fetch(home, "docker-compose", packages, {"PYTHONPATH": str(modules)})
    if not (modules / "distutils").is_symlink():
        (modules / "distutils").symlink_to("setuptools/_distutils")
    return [program]


def find_promtool():
    """Debian has it in Prometheus's package, which is too large to unpack twice."""
    if program := installed("promtool"):
        return program
    unpacked = find_program("prometheus").parent / "root/usr/bin/promtool"
    return unpacked if unpacked.exists() else find_program("promtool", "prometheus")


if __name__ == "__main__":
    # `make test` fetches everything first, so that no download counts against a test's time limit.
    try:
        for name in ("nats-server", "redis-server", "caddy", "wget", "prometheus"):
            find_program(name)
        find_program("redis-cli", "redis-tools")
        find_promtool()
        find_compose()
        provide_libatomic()
        find_chromium()
    except LaunchError as error:
        sys.exit(str(error))

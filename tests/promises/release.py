"""Release 1.0, installed from its commit with its own pinned requirements."""

import asyncio
import json
import subprocess
from pathlib import Path

import pytest

from minedash_cli.launcher.process import plain_environment
from tests.install.environment import make_environment
from tests.support.stack_servers import ROOT

COMMIT = "71403510387d5a1250d914758dbc6474a0114623"


class Release:
    def __init__(self, directory):
        self._directory = directory
        self.source = directory / "source"
        self.python = directory / "venv/bin/python"
        self.minedash = directory / "venv/bin/minedash"

    def install(self):
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
        if archive.returncode:
            pytest.exit(
                f"Release 1.0 is commit {COMMIT[:7]}, which this checkout lacks. "
                "In a shallow clone, run: git fetch --unshallow",
                returncode=1,
            )
        self.source.mkdir()
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=self.source, check=True)
        pip = make_environment(self._directory, self.source / "requirements.txt")
        pip("install", "--no-deps", self.source)

    def page(self, name):
        """One of its docs."""
        return (self.source / "docs" / name).read_text()

    async def play_and_leave(self, url):
        script = Path(__file__).with_name("play_and_leave.py")
        return json.loads(await run_python(self.python, script, url))


async def run_python(python, *arguments):
    """What it prints. Isolated, so that only what its own environment holds can be imported."""
    done = await asyncio.to_thread(
        subprocess.run,
        [python, "-I", *arguments],
        env=plain_environment(),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout

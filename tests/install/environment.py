"""Virtual environments that hold an installed Mine Dash, away from the checkout."""

import subprocess
import sys


def make_environment(directory, requirements=None):
    """Makes `directory/venv` with those pinned requirements, and returns what runs its pip."""

    def pip(*arguments):
        command = [directory / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*command, *arguments], cwd=directory, check=True)

    subprocess.run([sys.executable, "-m", "venv", directory / "venv"], check=True)
    if requirements:
        pip("install", "--require-hashes", "--requirement", requirements)
    return pip

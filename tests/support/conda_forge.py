"""Programs that Debian lacks: those on PATH, or else conda-forge's."""

import subprocess
import sys

from minedash_cli.launcher import LaunchError
from minedash_cli.launcher.programs import cache_directory, installed


def find_or_fetch(title, names, packages):
    """Each program's path, by its name."""
    on_path = {name: installed(name) for name in names}
    if all(on_path.values()):
        return on_path
    home = cache_directory() / title.lower()
    fetched = {name: home / "bin" / name for name in names}
    if not all(path.exists() for path in fetched.values()):
        if not (micromamba := installed("micromamba")):
            raise LaunchError(f"Install micromamba, or else {', '.join(names)}.")
        print(f"Fetching {title} from conda-forge, once…", file=sys.stderr, flush=True)
        options = ["--quiet", "--yes", "--prefix", home, "--channel", "conda-forge"]
        subprocess.run([micromamba, "create", *options, *packages], check=True)
    return fetched

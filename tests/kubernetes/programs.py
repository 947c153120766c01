"""The programs of a Kubernetes control plane: those on PATH, or else conda-forge's."""

import subprocess
import sys

from minedash_cli.launcher import LaunchError
from minedash_cli.launcher.programs import cache_directory, installed

NAMES = ("etcd", "kube-apiserver", "kube-controller-manager", "kubectl", "kustomize")
_PACKAGES = ("etcd", "kubernetes-server=1.34", "kubernetes-client=1.34", "kustomize=5")


def find_programs():
    """Each one's path, by its name."""
    on_path = {name: installed(name) for name in NAMES}
    if all(on_path.values()):
        return on_path
    home = cache_directory() / "kubernetes"
    fetched = {name: home / "bin" / name for name in NAMES}
    if not all(path.exists() for path in fetched.values()):
        if not (micromamba := installed("micromamba")):
            raise LaunchError(f"Install micromamba, or else all of {', '.join(NAMES)}.")
        print("Fetching Kubernetes from conda-forge, once…", file=sys.stderr, flush=True)
        options = ["--quiet", "--yes", "--prefix", home, "--channel", "conda-forge"]
        subprocess.run([micromamba, "create", *options, *_PACKAGES], check=True)
    return fetched


if __name__ == "__main__":
    # `make kubernetes` fetches them first, so that no download counts against a test's time limit.
    try:
        find_programs()
    except LaunchError as error:
        sys.exit(str(error))

"""The programs of a Kubernetes control plane: those on PATH, or else conda-forge's."""

import sys

from minedash_cli.launcher import LaunchError
from tests.support.conda_forge import find_or_fetch

NAMES = ("etcd", "kube-apiserver", "kube-controller-manager", "kubectl", "kustomize")
_PACKAGES = ("etcd", "kubernetes-server=1.34", "kubernetes-client=1.34", "kustomize=5")


def find_programs():
    """Each one's path, by its name."""
    return find_or_fetch("Kubernetes", NAMES, _PACKAGES)


if __name__ == "__main__":
    # `make kubernetes` fetches them first, so that no download counts against a test's time limit.
    try:
        find_programs()
    except LaunchError as error:
        sys.exit(str(error))

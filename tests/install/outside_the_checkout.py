"""`make installs`. These build environments and need a package index, so `make test` does not."""

import pytest

from tests.install.environment import make_environment
from tests.support.deployment.serving import Launcher, check_web_client, play_a_race
from tests.support.stack_servers import ROOT

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def pip(tmp_path):
    """pip, in a new environment that holds the pinned run-time dependencies and nothing else."""
    return make_environment(tmp_path, ROOT / "requirements.txt")


async def race_on_the_installed_copy(directory):
    with Launcher(directory, program=directory / "venv/bin/minedash") as launcher:
        launcher.wait_ready()
        check_web_client(launcher.url)
        await play_a_race(launcher.url)


async def test_a_built_wheel_serves_the_client_and_a_whole_race(pip, tmp_path):
    pip("wheel", "--no-deps", "--wheel-dir", "wheels", ROOT)
    # With no index, a dependency that the requirements lack is an error.
    pip("install", "--no-index", *tmp_path.glob("wheels/*.whl"))
    await race_on_the_installed_copy(tmp_path)


async def test_the_last_commit_installed_from_git_serves_the_client_and_a_whole_race(pip, tmp_path):
    pip("install", f"git+{ROOT.as_uri()}")
    await race_on_the_installed_copy(tmp_path)

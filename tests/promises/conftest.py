"""`make promises`: what was written against release 1.0 works, and what it stored opens.

These install 1.0 from the history and need a package index, so `make test` does not run them.
"""

import asyncio
from contextlib import ExitStack

import pytest
import pytest_asyncio

from tests.browser.conftest import browser, launch_options  # noqa: F401
from tests.promises.release import Release
from tests.support.browser.devices import Devices
from tests.support.deployment.serving import MINEDASH, Launcher

# The other tests may be overloading this machine, which is no reason to refuse a room.
_SETTINGS = {"MINEDASH_OVERLOAD_LAG_MS": "60000"}


class Site:
    """One address and one data directory, served by release 1.0 until the upgrade."""

    def __init__(self, directory, launchers, program):
        self._directory, self._launchers = directory, launchers
        self._serve(program)
        self.url = self._launcher.url

    async def upgrade(self):
        await asyncio.to_thread(self._stop)
        await asyncio.to_thread(self._serve, MINEDASH, self._launcher.port)

    def _stop(self):
        self._launcher.process.terminate()
        assert self._launcher.process.wait(60) == 0

    def _serve(self, program, port=None):
        launcher = Launcher(self._directory, port=port, program=program, environment=_SETTINGS)
        self._launcher = self._launchers.enter_context(launcher)
        launcher.wait_ready()


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    release = Release(tmp_path_factory.mktemp("release"))
    release.install()
    return release


@pytest.fixture
def site(release, tmp_path):
    with ExitStack() as launchers:
        yield Site(tmp_path, launchers, release.minedash)


@pytest_asyncio.fixture(loop_scope="session")
async def devices(browser, site):  # noqa: F811
    """Opens pages, and fails the test if any of them logged an error."""
    opened = Devices(browser, site.url)
    # While neither release is serving.
    opened.allow_errors("WebSocket connection to .* failed|ERR_CONNECTION_")
    yield opened
    await opened.close()
    assert opened.unexpected_errors() == []

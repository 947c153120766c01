"""Stacks of real processes, for every tier of tests."""

from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

import pytest

from minedash_cli.launcher.stack import Stack
from tests.support import programs, stack_servers

# Their assertions explain themselves, as those in test modules do.
pytest.register_assert_rewrite("tests.chaos", "tests.support.deployment.serving")

_LOG_LINES_SHOWN = 10
_SLOW_FOLDERS = ("failures", "launcher", "operating")
"""Their tests start, break and restart whole stacks, as do those that take `own_stack`."""
_open_stacks = []


def pytest_configure():
    programs.provide_libatomic()


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in _SLOW_FOLDERS or "own_stack" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(stack_servers.describe())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A failure shows the end of each process's log."""
    report = yield
    if report.failed:
        for process in (process for stack in _open_stacks for process in stack.processes):
            if process.log_path.exists():
                tail = process.log().splitlines()[-_LOG_LINES_SHOWN:]
                report.sections.append((str(process.log_path), "\n".join(tail)))
    return report


@contextmanager
def _open_stack(directory, *, local=False, start=True, settings=None, **options):
    with ExitStack() as resources:
        # A test machine is often overloaded by the other tests, which is no reason to refuse.
        settings = {"overload_lag_ms": 60_000, **(settings or {})}
        # Where it is about noon, so that no test meets midnight by chance.
        settings.setdefault("daily_timezone", f"Etc/GMT{datetime.now(UTC).hour - 12:+}")
        if not local and stack_servers.docker_answers():
            settings = resources.enter_context(stack_servers.containers()) | settings
        stack = Stack(directory, settings=settings, **options)
        resources.callback(stack.close)
        _open_stacks.append(stack)
        resources.callback(_open_stacks.remove, stack)
        if start:
            stack.start()
        yield stack


@pytest.fixture(scope="session")
def open_stack(tmp_path_factory):
    """`with open_stack(...) as stack:`, for fixtures that outlast one test.

    It takes the options of `Stack`. `local=True` makes NATS and Redis local processes even
    where Docker answers, so that a test can signal them. `start=False` starts nothing.
    """
    return lambda **options: _open_stack(tmp_path_factory.mktemp("stack"), **options)


@pytest.fixture(scope="session")
def stack(open_stack):
    """One of each service, shared by the whole run. Tests must leave its processes alone."""
    with open_stack() as shared:
        yield shared


@pytest.fixture
def make_stack(open_stack):
    """Makes private stacks, as `open_stack` does, that end with the test."""
    with ExitStack() as stacks:
        yield lambda **options: stacks.enter_context(open_stack(**options))

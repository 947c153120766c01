"""One Chromium for the whole run, and a fresh device for each person in a test.

Playwright's objects belong to the loop that made them, so every module here starts with
`pytestmark = pytest.mark.asyncio(loop_scope="session")`.
"""

import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.browser.devices import DESKTOP, LAN_NAME, PHONE, Devices
from tests.support.programs import find_chromium

# Only loopback resolves, so that neither a page nor the browser can reach anything else.
_RESOLVER = f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"

expect.set_options(timeout=15_000)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=find_chromium(),
            args=["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules={_RESOLVER}"],
        )
        yield chromium
        await chromium.close()


@pytest_asyncio.fixture(loop_scope="session")
async def devices(browser, stack):
    """Opens pages, and fails the test if any of them logged an error."""
    opened = Devices(browser, stack.url)
    yield opened
    await opened.close()
    assert opened.unexpected_errors() == []


@pytest_asyncio.fixture(loop_scope="session")
async def desktop(devices):
    return await devices.open(**DESKTOP)


@pytest_asyncio.fixture(loop_scope="session")
async def phone(devices):
    return await devices.open(**PHONE)

"""One Chromium for the whole run, and a fresh device for each person in a test.

Playwright's objects belong to the loop that made them, so every module here starts with
`pytestmark = pytest.mark.asyncio(loop_scope="session")`.
"""

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.browser.devices import DESKTOP, LAN_NAME, PATIENCE_S, PHONE, Devices
from tests.support.browser.storage import VERSION_1
from tests.support.programs import find_chromium

# Only loopback resolves, so that neither a page nor the browser can reach anything else.
_RESOLVER = f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
_DISABLED_FEATURES = (
    # Each new context would pay for the address bar's pop-ups, and for an unused renderer.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Our list replaces Playwright's, so it repeats what would use the network or upset a test.
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PreconnectToSearch", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"),
    *("DestroyProfileOnBrowserClose", "AvoidUnnecessaryBeforeUnloadCheckSync", "LensOverlay"),
)

expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(scope="session")
def launch_options():
    return {
        "executable_path": find_chromium(),
        "ignore_default_args": ["--disable-back-forward-cache"],
        "args": [
            "--disable-gpu",
            "--enable-bfcache",
            # Fewer processes pass fewer messages.
            *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
            "--no-proxy-server",
            f"--host-resolver-rules={_RESOLVER}",
            f"--disable-features={','.join(_DISABLED_FEATURES)}",
        ],
    }


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(launch_options):
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(**launch_options)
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


@pytest.fixture(scope="session")
def own_stack(open_stack):
    """One that may be restarted, with the key that sealed the version 1 saves."""
    settings = {"secret": VERSION_1["secret"]}
    with open_stack(replicas={"bots": 0}, settings=settings) as stack:
        yield stack

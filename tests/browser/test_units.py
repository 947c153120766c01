"""Runs the client's unit tests, `unit/*.test.js`, in Chromium, so that they need no Node."""

import json
import re
from pathlib import Path

import pytest
import pytest_asyncio

from minedash_gateway.assets import Assets

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROOT = Path(__file__).parents[2]
ORIGIN = "http://localhost"
FILES = sorted((Path(__file__).parent / "unit").glob("*.test.js"))
UNITS = [
    pytest.param(path.name, name, id=f"{path.name.removesuffix('.test.js')}: {name}")
    for path in FILES
    for name in map(json.loads, re.findall(r'^test\((".+?"), ', path.read_text("utf-8"), re.M))
]
BLANK_PAGE = f"""<!doctype html><html lang="en-GB"><meta charset="utf-8">
<script type="application/json" id="catalogue">{Assets().languages.for_page("en", ("",))}
</script><body>"""
RUN = """async ([file, name]) => {
  await import(`./${file}`);
  await (await import('./harness.js')).run(name);
}"""


async def serve_from_checkout(route):
    path = route.request.url.removeprefix(f"{ORIGIN}/")
    if path.endswith("/"):
        await route.fulfill(content_type="text/html", body=BLANK_PAGE)
    else:
        await route.fulfill(path=ROOT / path)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def page(browser):
    context = await browser.new_context()
    await context.route("**", serve_from_checkout)
    page = await context.new_page()
    await page.goto(f"{ORIGIN}/tests/browser/unit/")
    yield page
    await context.close()


@pytest.mark.parametrize(("file", "name"), UNITS)
async def test_unit(page, file, name):
    await page.evaluate(RUN, [file, name])


async def test_no_unit_test_is_written_in_a_way_that_leaves_it_out(page):
    for path in FILES:
        await page.evaluate("async file => { await import(`./${file}`) }", path.name)
    declared = await page.evaluate("async () => (await import('./harness.js')).names")
    assert sorted(declared) == sorted({unit.values[1] for unit in UNITS})


async def test_a_wrong_result_fails(page):
    with pytest.raises(Exception, match="Expected"):
        await page.evaluate("async () => (await import('./harness.js')).equal([Infinity], [null])")

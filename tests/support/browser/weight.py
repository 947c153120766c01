"""What a page has cost to load."""

_LOADS = """performance.getEntries()
  .filter(entry => 'transferSize' in entry).map(entry => [entry.name, entry.transferSize])"""


async def assert_light_first_visit(page, origin):
    loads = await page.evaluate(_LOADS)
    assert [url for url, _ in loads if not url.startswith(f"{origin}/")] == []
    # Less than this would mean that the cache had answered.
    assert 20_000 < sum(size for _, size in loads) < 170_000

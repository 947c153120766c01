"""What a device keeps in its storage."""

import json
from pathlib import Path

_FIXTURE = Path(__file__).parents[2] / "browser" / "device-v1.json"

VERSION_1 = json.loads(_FIXTURE.read_text(encoding="utf-8"))
LOSE_THE_CLASSIC_ROOM = """const key = 'minedash.classic-save';
  localStorage[key] = localStorage[key].replace(/"code":"\\w+"/, '"code":"BBBBB"')"""


async def store(page, items):
    await page.goto("/")
    texts = {key: v if isinstance(v, str) else json.dumps(v) for key, v in items.items()}
    await page.evaluate("items => { Object.assign(localStorage, items) }", texts)

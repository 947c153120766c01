"""Plays the page's board as a person does, from nothing but the squares' labels."""

import asyncio
import re
from functools import cache

from playwright.async_api import expect

from minedash.board.cells import COVERED, DIGITS, FLAG, MINE, QUESTION, WRONG_FLAG
from minedash.board.deduction import Deducer
from tests.support.browser.devices import PATIENCE_S
from tests.support.browser.words import language_of, pattern_of
from tests.support.catalogues import texts_of

_SHOWN = {
    "covered": COVERED,
    "flagged": FLAG,
    "question": QUESTION,
    "empty": "0",
    "mine": MINE,
    "wrong_flag": WRONG_FLAG,
}
_READ_LABELS = "squares => squares.map(square => square.getAttribute('aria-label'))"
# Answers when the square has opened, or the board has left the page.
_UNTIL_OPEN = """cell => new Promise(function check(resolve) {
  const look = document.querySelectorAll('[role=gridcell]')[cell]?.dataset.look;
  if (/covered|question/.test(look)) setTimeout(check, 4, resolve); else resolve();
})"""
# Like a person, it lets the guard against double taps run out first.
_CENTRE = """async cell => {
  const guards = document.getAnimations().filter(animation => !animation.animationName);
  await Promise.allSettled(guards.map(guard => guard.finished));
  const square = document.querySelectorAll('[role=gridcell]')[cell];
  square?.scrollIntoView({block: 'nearest', inline: 'nearest'});
  const box = square?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
_CELL_AT = "(squares, [x, y]) => squares.indexOf(document.elementFromPoint(x, y))"


@cache
def _label_reader(language):
    """Gives a label's row, its column, and its square in the protocol's spelling."""
    texts = texts_of(language)
    shown = {texts[f"board.square.{name}"]: cell for name, cell in _SHOWN.items()}
    shown |= {digit: digit for digit in DIGITS[1:]}
    fills = {
        "place": pattern_of(texts["board.place"], lambda name: rf"(?P<{name}>\d+)"),
        "content": f"(?P<content>{'|'.join(map(re.escape, shown))})",
    }
    mark = pattern_of(texts["board.square.marked"], {"label": "", "mark": ".+"}.get)
    pattern = re.compile(f"{pattern_of(texts['board.square.label'], fills.get)}(?:{mark})?")

    def read(label):
        found = pattern.fullmatch(label)
        return int(found["row"]), int(found["column"]), shown[found["content"]]

    return read


async def read_cells(squares):
    """A board in the protocol's spelling; empty if none is shown."""
    labels = await squares.evaluate_all(_READ_LABELS)
    read = _label_reader(language_of(squares))
    return "".join(read(label)[2] for label in labels)


class ScreenBoard:
    """`board = await ScreenBoard.of(page)`. Each new board needs a new one."""

    def __init__(self, page, width, height, *, touch):
        self.page = page
        self.width = width
        self.height = height
        self._touch = touch
        self._deducer = Deducer(width, height)
        self._squares = page.locator("[role=grid] [role=gridcell]")

    @classmethod
    async def of(cls, page, *, touch=False):
        last = page.locator("[role=grid] [role=gridcell]").last
        await expect(last).to_be_visible()
        height, width, _ = _label_reader(language_of(page))(await last.get_attribute("aria-label"))
        return cls(page, width, height, touch=touch)

    def square(self, cell):
        return self._squares.nth(cell)

    async def cells(self):
        return await read_cells(self._squares)

    async def expect(self, cell, name):
        label = re.compile(rf": {name}(\. .+)?$")
        await expect(self.square(cell)).to_have_attribute("aria-label", label)

    async def centre(self, cell):
        # Asking the page directly takes a third of the round trips that a locator does.
        if centre := await self.page.evaluate(_CENTRE, cell):
            return centre
        await self.square(cell).wait_for()
        return await self.centre(cell)

    async def square_px(self):
        return (await self.square(0).bounding_box())["width"]

    async def cell_at(self, x, y):
        return await self._squares.evaluate_all(_CELL_AT, [x, y])

    async def tap(self, cell):
        press = self.page.touchscreen.tap if self._touch else self.page.mouse.click
        await press(*await self.centre(cell))

    async def uncover(self, cell):
        await self.tap(cell)
        await self.until_open(cell)

    async def until_open(self, cell):
        async with asyncio.timeout(PATIENCE_S):
            await self.page.evaluate(_UNTIL_OPEN, cell)

    async def safe_cells(self):
        cells = await self.cells()
        return self._deducer.safe_cells(cells) if cells else []

    async def solve(self, uncover=None):
        """Uncovers provably safe squares until there are none: in a race, until it is cleared."""
        while safe := await self.safe_cells():
            await (uncover or self.uncover)(safe[0])

    async def find_mine(self):
        """A covered square that is provably a mine, playing on until there is one."""
        while True:
            safe, cells = await self.safe_cells(), await self.cells()
            if mines := [mine for mine in self._deducer.mines if cells[mine] == COVERED]:
                return mines[0]
            await self.uncover(safe[0])

"""Real touches, which unlike Playwright's taps can be held, moved and flicked."""

import asyncio
import time

_FLICK_STEPS = 6
_PINCH_STEPS = 8
_STEP_S = 0.008
# Longer than the page takes a board to be gliding after it last moved.
_UNTIL_STILL = """() => new Promise(resolve => {
  let timer;
  const wait = () => { clearTimeout(timer); timer = setTimeout(resolve, 550) };
  addEventListener('scroll', wait, true);
  wait();
})"""


class Finger:
    """`finger = await Finger.on(board)`."""

    def __init__(self, board, devtools):
        self.board = board
        self._devtools = devtools

    @classmethod
    async def on(cls, board):
        return cls(board, await board.page.context.new_cdp_session(board.page))

    async def _send(self, kind, *points, **extra):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        event = {"type": kind, "touchPoints": touches, **extra}
        await self._devtools.send("Input.dispatchTouchEvent", event)

    async def down(self, *cells):
        self._points = [await self.board.centre(cell) for cell in cells]
        await self._send("touchStart", *self._points)

    async def slide(self, pixels):
        await self._send("touchMove", *((x + pixels, y) for x, y in self._points))

    async def pinch(self, middle, from_px, to_px):
        """Two fingers side by side, this far apart. They stay down."""
        x, y = middle
        for step in range(_PINCH_STEPS + 1):
            half = (from_px + (to_px - from_px) * step / _PINCH_STEPS) / 2
            self._points = [(x - half, y), (x + half, y)]
            await self._send("touchMove" if step else "touchStart", *self._points)

    async def lift_first(self):
        await self._send("touchEnd", self._points[0])

    async def up(self):
        await self._send("touchEnd")

    async def cancel(self):
        await self._send("touchCancel")

    async def flick(self, start, end, *, stop_after_s=None):
        """Its events carry their own times, so a busy machine makes it no slower."""
        began = time.time()
        await self._send("touchStart", start, timestamp=began)
        for step in range(1, _FLICK_STEPS + 1):
            point = [a + (b - a) * step / _FLICK_STEPS for a, b in zip(start, end, strict=True)]
            await self._send("touchMove", point, timestamp=began + step * _STEP_S)
        lifted = began + (_FLICK_STEPS + 1) * _STEP_S
        await self._send("touchEnd", timestamp=lifted)
        if stop_after_s is not None:
            await asyncio.sleep(stop_after_s)
            await self._send("touchStart", end, timestamp=lifted + stop_after_s)
            await self._send("touchEnd", timestamp=lifted + stop_after_s + 0.06)

    async def until_still(self):
        await self.board.page.evaluate(_UNTIL_STILL)

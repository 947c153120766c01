"""Colour, motion, sound and the screen's wakefulness."""

import pytest

from tests.support.browser.flows import button, start_solo, switch, until

pytestmark = pytest.mark.asyncio(loop_scope="session")

# axe-core passes over single characters, and over backgrounds drawn by pseudo-elements.
DIGIT_COLOURS = """() => {
  const square = document.querySelector('[data-look=digit]');
  return [...'12345678'].map(digit => {
    square.dataset.digit = digit;
    return [getComputedStyle(square).color, getComputedStyle(square, '::before').backgroundColor]
      .map(colour => colour.match(/\\d+/g).map(Number));
  });
}"""
TILE = "square => getComputedStyle(square, '::before').backgroundColor"
STOP_ANIMATIONS_AT_THEIR_START = """() => new MutationObserver(() => {
  for (const animation of document.getAnimations()) if (animation.animationName) animation.pause();
}).observe(document.querySelector('[role=grid]'), {subtree: true, childList: true})"""
SPIES = """
  window.seen = {animations: [], tones: 0, wakeLocks: 0};
  addEventListener('animationstart', event => seen.animations.push(event.animationName));
  const {start} = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { seen.tones++; start.call(this, at) };
  navigator.wakeLock.request = async () => (seen.wakeLocks++, {release: () => seen.wakeLocks--});
"""


def luminance(colour):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


async def test_every_digit_has_its_own_colour_and_enough_contrast_in_both_themes(desktop):
    await start_solo(desktop)
    for theme in ("dark", "light"):
        await desktop.emulate_media(color_scheme=theme)
        pairs = await desktop.evaluate(DIGIT_COLOURS)
        assert len({tuple(ink) for ink, _ in pairs}) == 8
        for ink, tile in pairs:
            darker, lighter = sorted(map(luminance, (ink, tile)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5
            assert (luminance(tile) > 0.5) == (theme == "light")


async def test_with_sound_off_and_reduced_motion_play_is_silent_and_still(desktop):
    await desktop.add_init_script(SPIES)
    await desktop.goto("/")
    await button(desktop, "Settings").click()
    await switch(desktop, "Sound").uncheck()
    board = await start_solo(desktop, "Medium")
    await board.uncover((await board.safe_cells())[0])
    await board.uncover(await board.find_mine())
    assert await desktop.evaluate("[seen.animations, seen.tones]") == [[], 0]


async def test_otherwise_play_moves_and_sounds(desktop):
    await desktop.add_init_script(SPIES)
    board = await start_solo(desktop, "Medium")
    await desktop.emulate_media(reduced_motion="no-preference")
    await board.uncover((await board.safe_cells())[0])
    await board.uncover(await board.find_mine())
    await until(desktop, "seen.animations.includes('shake')")
    seen = await desktop.evaluate("seen")
    assert "uncover" in seen["animations"]
    assert seen["tones"] > 0


async def test_the_screen_is_kept_on_until_the_game_is_left(desktop):
    await desktop.add_init_script(SPIES)
    await start_solo(desktop)
    await button(desktop, "Pause").click()
    assert await desktop.evaluate("seen.wakeLocks") == 1
    await button(desktop, "Save and exit").click()
    await until(desktop, "seen.wakeLocks === 0")


async def test_a_number_can_be_read_in_the_first_frame_of_its_animation(desktop):
    board = await start_solo(desktop, "Hard")
    await desktop.emulate_media(reduced_motion="no-preference")
    await desktop.evaluate(STOP_ANIMATIONS_AT_THEIR_START)
    dealt = desktop.locator("[data-look=digit]:not(.changed)").first
    cell = (await board.safe_cells())[0]
    await board.uncover(cell)
    assert await desktop.evaluate("document.getAnimations().length") > 0
    assert await board.square(cell).evaluate(TILE) == await dealt.evaluate(TILE)

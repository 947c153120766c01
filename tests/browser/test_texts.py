"""In a language that is 40% longer, every text is the catalogue's and can be read whole."""

import pytest
from playwright.async_api import expect

from tests.support.browser.devices import SMALL_PHONE, TV
from tests.support.browser.flows import button
from tests.support.browser.legibility import cut_off_texts, english_texts
from tests.support.browser.tour import tour
from tests.support.browser.tv_tour import tv_tour
from tests.support.catalogues import (
    PLACEHOLDER,
    PSEUDO,
    copy_gateway_with,
    pseudo_catalogue,
    texts_of,
)

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]


PARTIAL = {"language": {"name": "Nederlands"}, "home": {"solo": "Solo spelen"}}
ADD_STRAYS = """() => {
  document.querySelector('button').title = 'Stray name';
  const clipped = document.createElement('p');
  clipped.textContent = 'Stray words';
  Object.assign(clipped.style, {width: '20px', overflow: 'hidden', whiteSpace: 'nowrap'});
  document.querySelector('main').append(clipped);
}"""


@pytest.fixture(scope="module")
def stack(open_stack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("more_languages")
    copy_gateway_with({PSEUDO: pseudo_catalogue(), "nl": PARTIAL}, folder)
    with open_stack(replicas={"bots": 0}, environment={"PYTHONPATH": str(folder)}) as stack:
        yield stack


async def test_the_pseudo_language_is_40_percent_longer():
    english, pseudo = (
        sum(len(PLACEHOLDER.sub("", text)) for text in texts_of(language).values())
        for language in ("en", PSEUDO)
    )
    assert pseudo / english == pytest.approx(1.4, abs=0.005)


@pytest.mark.parametrize(
    ("walk", "device"), [(tour, SMALL_PHONE), (tv_tour, TV)], ids=["phone", "tv"]
)
async def test_no_screen_has_english_or_cuts_a_text_off(devices, stack, walk, device):
    devices.allow_errors("404")
    page = await devices.open(**device, language=PSEUDO)
    async for screen in walk(page, stack.url):
        assert (screen, await english_texts(page) + await cut_off_texts(page)) == (screen, [])


async def test_a_text_that_is_in_english_or_cut_off_is_found(devices):
    page = await devices.open(**SMALL_PHONE, language=PSEUDO)
    await page.goto("/")
    await expect(button(page, "Play solo")).to_be_visible()
    await page.evaluate(ADD_STRAYS)
    assert sorted(await english_texts(page)) == ["Stray name", "Stray words"]
    assert await cut_off_texts(page) == ["cut off: Stray words"]


async def test_one_file_adds_a_language_and_what_it_lacks_is_in_english(devices):
    page = await devices.open(locale="nl-BE")
    await page.goto("/")
    await button(page, "Settings").click()
    await button(page, "Language").click()
    await expect(button(page, "Nederlands")).to_be_visible()
    await page.reload()
    await button(page, "Solo spelen").click()
    await expect(page.get_by_role("radio", name="8 mines")).to_be_visible()

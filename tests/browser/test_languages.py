"""Each device has its own language: its browser's, or the one that its player chose."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import PHONE, TV
from tests.support.browser.flows import (
    button,
    choose,
    go_back,
    heading,
    host_room,
    join_race,
    link,
    main_text,
    racers,
    standings,
    start_solo,
    until,
)
from tests.support.browser.legibility import english_texts
from tests.support.browser.weight import assert_light_first_visit
from tests.support.catalogues import TRANSLATIONS, texts_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

RU, AR, ZH, DE = map(texts_of, ("ru", "ar", "zh", "de"))


async def assert_language(page, locale):
    await expect(page.locator("html")).to_have_attribute("lang", locale)


async def assert_no_english(*pages):
    for page in pages:
        others = re.compile("Mine Dash|3BV(/s)?|MINEDASH_PUBLIC_URL|OK|QR|\\b[RF]\\b|Esc")
        texts = [others.sub("", text) for text in await english_texts(page)]
        assert [text for text in texts if re.search("[A-Za-z]", text)] == []


async def pick(page, name, texts=None):
    """From a screen that has Settings, in English or else in `texts`."""
    for key in ("settings.title", "settings.language"):
        await button(page, (texts or texts_of("en"))[key]).click()
    await button(page, name).click()


@pytest.mark.slow
async def test_a_russian_phone_an_arabic_phone_and_a_chinese_tv_race_and_review(devices):
    russian, arabic = [await devices.open(**PHONE, language=each) for each in ("ru", "ar")]
    tv = await devices.open(**TV, language="zh")
    code = await host_room(russian)
    await asyncio.gather(arabic.goto(f"/r/{code}"), tv.goto(f"/watch/{code}"))
    names = [RU["animals.otter"], AR["animals.fox"]]
    for page in (russian, arabic, tv):
        await expect(page.locator("li .name")).to_have_text(names)
    await assert_no_english(russian, arabic, tv)

    await button(russian, "Start game").tap()
    await choose(russian, "Easy")
    await choose(russian, "3 s")
    await button(russian, "Start").tap()
    winning, losing = [await ScreenBoard.of(page, touch=True) for page in (russian, arabic)]
    await losing.uncover(await losing.find_mine())
    await expect(main_text(arabic, "Frozen")).to_be_visible()
    await winning.solve()
    await expect(racers(tv).first).to_contain_text(ZH["condition.cleared"])
    await assert_no_english(russian, arabic, tv)
    await expect(arabic.locator("[role=grid][aria-readonly=false]")).to_be_visible()
    await losing.solve()

    for page, texts in ((arabic, AR), (tv, ZH)):
        await expect(standings(page)).to_have_count(2)
        await expect(heading(page)).to_have_text(
            texts["standings.wins"].replace("{{name}}", names[0])
        )
    await expect(heading(russian)).to_have_text(RU["standings.you_win"])
    for page in (russian, arabic):
        await button(page, "Review my race").tap()
        await expect(page.locator(".commentary")).to_be_visible()
        await assert_accessible(page)
    await arabic.locator(".moments .hit").tap()
    await expect(arabic.locator(".proof-sentence:visible").first).to_contain_text(
        re.compile("[\u0621-\u064a]")
    )
    await assert_no_english(russian, arabic, tv)


async def test_arabic_runs_right_to_left_but_a_board_and_its_keys_do_not(devices):
    page = await devices.open(**PHONE, language="ar")
    board = await start_solo(page)
    pause, clock, counter = [
        await each.bounding_box()
        for each in (button(page, "Pause"), page.get_by_role("timer"), page.locator(".counter"))
    ]
    assert pause["x"] < clock["x"] < counter["x"]
    whole, tenths = [await each.bounding_box() for each in await page.locator(".clock > *").all()]
    assert whole["x"] < tenths["x"]
    assert (await board.centre(0))[0] < (await board.centre(1))[0]
    await board.square(0).focus()
    await page.keyboard.press("ArrowRight")
    await expect(board.square(1)).to_be_focused()


async def test_a_bot_is_named_in_each_readers_language_and_a_person_is_not(devices, stack):
    page = await devices.open(**PHONE, language="ru")
    async with Player(stack.url, name="Wolf") as host:
        for _ in range(2):
            host.send("add_bot", level="easy")
        await host.wait_for(lambda: len(host.room["seats"]) == 3)
        await page.goto(f"/r/{host.code}")
        bot = RU["players.bots.easy"]
        await expect(page.locator("li .name")).to_have_text(
            ["Wolf", bot, f"{bot} 2", RU["animals.otter"]]
        )


@pytest.mark.slow
@pytest.mark.parametrize("language", TRANSLATIONS)
async def test_a_first_visit_is_under_170_kb(devices, stack, language):
    host, guest = [await devices.open(**PHONE, language=language) for _ in range(2)]
    await guest.goto(f"/r/{await host_room(host)}")
    for page in (host, guest):
        await page.locator(".qr img").evaluate("image => image.decode()")
        await assert_language(page, texts_of(language)["language.locale"])
        await assert_light_first_visit(page, stack.url)


async def test_a_choice_holds_on_every_page_until_the_browser_is_followed_again(devices):
    page = await devices.open(**PHONE, locale="ru-RU")
    await page.goto("/")
    await pick(page, "Deutsch", RU)
    await expect(button(page, DE["home.solo"])).to_be_visible()
    devices.allow_errors("404")
    for path in ("/classic", "/daily", "/learn", "/stats", "/watch", "/nowhere", "/"):
        assert '<html lang="de"' in await (await page.goto(path)).text()
    await pick(page, DE["settings.language_automatic"], DE)
    await expect(button(page, RU["home.solo"])).to_be_visible()


@pytest.mark.parametrize("is_kept_alive", [True, False])
async def test_going_back_does_not_bring_the_old_language_back(phone, is_kept_alive):
    await phone.goto("/")
    if not is_kept_alive:
        # A page that holds a lock is not kept for Back, and comes from the HTTP cache instead.
        await phone.evaluate("() => { navigator.locks.request('x', () => new Promise(() => {})) }")
    await link(phone, "Classic").tap()
    for name in ("Options", "Language", "Deutsch"):
        await button(phone, name).tap()
    await expect(button(phone, DE["classic.options"])).to_be_visible()
    await until(phone, "!history.state?.dialogs")
    await go_back(phone)
    await expect(button(phone, DE["home.solo"])).to_be_visible()


async def test_a_change_in_mid_race_keeps_the_seat_the_board_and_a_name_just_typed(phone, stack):
    async with Player(stack.url, name="Ann") as host:
        board = await join_race(phone, host, touch=True)
        await board.uncover((await board.safe_cells())[0])
        looks = "squares => squares.map(square => square.dataset.look)"
        before = await phone.get_by_role("gridcell").evaluate_all(looks)
        for name in ("Menu", "Settings"):
            await button(phone, name).tap()
        await phone.get_by_role("textbox", name="Your name").fill("Jörg")
        for name in ("Language", "Deutsch"):
            await button(phone, name).tap()
        await expect(phone.get_by_role("grid", name=DE["board.yours"])).to_be_visible()
        assert await phone.get_by_role("gridcell").evaluate_all(looks) == before
        assert [seat["name"] for seat in host.room["seats"]] == ["Ann", "Jörg"]


async def test_a_second_tab_can_take_the_language_that_the_first_chose(phone):
    second = await phone.context.new_page()
    for tab in (phone, second):
        await tab.goto("/")
    for tab in (phone, second):
        await pick(tab, "Deutsch")
        await expect(button(tab, DE["home.solo"])).to_be_visible()


async def test_offline_a_change_is_refused_and_the_page_stays(devices, phone):
    devices.allow_errors("ERR_INTERNET_DISCONNECTED")
    await phone.goto("/")
    await phone.context.set_offline(True)
    await pick(phone, "Deutsch")
    await expect(phone.get_by_text("The server cannot be reached.")).to_be_visible()
    assert await phone.context.cookies() == []


async def press(page, *keys):
    for key in keys:
        await page.keyboard.press(key)


async def test_a_remote_chooses_before_a_room_is_shown_and_while_it_is(devices, stack):
    tv = await devices.open(**TV)
    await tv.goto("/watch")
    await expect(button(tv, "B")).to_be_focused()
    await press(tv, "ArrowUp", "ArrowUp", "Enter", "ArrowUp")
    await expect(button(tv, "简体中文")).to_be_focused()
    await assert_accessible(tv)
    await press(tv, "Enter")
    await expect(heading(tv)).to_have_text(ZH["tv.title"])

    async with Player(stack.url, name="Ann") as host:
        await tv.goto(f"/watch/{host.code}")
        await expect(main_text(tv, "Ann")).to_be_visible()
        await press(tv, "ArrowDown", "ArrowRight", "Enter", "ArrowDown", "ArrowDown", "Enter")
        await expect(main_text(tv, AR["tv.waiting"])).to_be_visible()
        assert tv.url.endswith(host.code)

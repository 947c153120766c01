"""The larger presets and custom boards, in setup and in classic."""

import re

import pytest
from playwright.async_api import expect

from minedash.board.sizes import most_mines
from minedash_cli.player import Player
from tests.support.browser.accessibility import assert_accessible
from tests.support.browser.board import ScreenBoard
from tests.support.browser.devices import SMALL_PHONE
from tests.support.browser.flows import (
    button,
    choose,
    fresh_board,
    main_text,
    players,
    switch,
    toggle_section,
    type_board,
    until,
)
from tests.support.browser.storage import store
from tests.support.browser.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

MOST = most_mines(9, 7, no_guess=True)
DENSE = {"size": "custom", "custom": {"width": 9, "height": 7, "mines": 50}}


def shape(width, height, mines):
    return f"{width} \N{MULTIPLICATION SIGN} {height} · {mines} mines"


def field(page, name):
    return page.get_by_role("textbox", name=name)


async def open_custom(page):
    await page.goto("/")
    await button(page, "Play solo").click()
    await toggle_section(page, "More options")
    await choose(page, "Custom")


async def open_classic(page, **options):
    await store(page, {"minedash.classic-options": {"version": 2, "data": options}})
    await page.goto("/classic")


async def expect_board(page, width, height):
    await expect(page.get_by_role("gridcell")).to_have_count(width * height)
    board = await ScreenBoard.of(page)
    assert board.width == width
    return board


async def test_start_straight_after_typing_deals_that_board_and_the_device_remembers_it(phone):
    wire = await Wire.tap(phone)
    await open_custom(phone)
    wire.round_trip_s = 0.15
    await type_board(phone, " 9 ", "\N{ARABIC-INDIC DIGIT SEVEN}", "１０")  # noqa: RUF001
    # As on an iPhone, where a tap on a button leaves the focus in the field.
    await button(phone, "Start").dispatch_event("click")
    await expect_board(phone, 9, 7)
    assert wire.last_room()["race"]["mines"] == 10

    wire.round_trip_s = 0
    await phone.goto("/")
    await expect(phone.get_by_role("button", name="Continue")).to_contain_text(shape(9, 7, 10))
    await button(phone, "Play solo").tap()
    await expect(button(phone, f"Custom {shape(9, 7, 10)}")).to_be_in_viewport()


async def test_a_board_that_will_not_do_starts_nothing_and_keeps_what_was_typed(phone):
    wire = await Wire.tap(phone)
    await open_custom(phone)
    for typed, said in (
        (("31", "7", "10"), "The width must be a whole number from 5 to 30."),
        (("9", "", "10"), "The height must be"),
        (("9", "7", "0"), "Mines must be"),
        (("9", "7", "9" * 12), f"at most {MOST} mines"),
    ):
        await type_board(phone, *typed)
        await button(phone, "Start").tap()
        await expect(main_text(phone, said)).to_be_in_viewport()
        await expect(field(phone, "Mines")).to_have_value(typed[2])
    await assert_accessible(phone)

    await toggle_section(phone, "More options")
    await button(phone, "Start").tap()
    await button(phone, f"Use {MOST} mines").tap()
    await expect(phone.get_by_role("radio", name=shape(9, 7, MOST))).to_be_checked()
    assert "start_race" not in {command["type"] for command in wire.commands()}


async def test_a_field_that_is_left_late_does_not_undo_the_choice_of_a_preset(phone):
    await open_custom(phone)
    await type_board(phone, 9, 7, 10)
    # As on an iPhone, the focus stays in the field until the form goes.
    await phone.get_by_role("radio", name="Easy").dispatch_event("click")
    await expect(field(phone, "Mines")).to_be_hidden()
    await button(phone, "Start").tap()
    await expect_board(phone, 7, 9)


async def test_the_custom_card_names_a_shape_only_while_the_room_has_the_one_that_is_typed(phone):
    card = phone.get_by_role("radio", name="Custom").locator("..")
    await open_custom(phone)
    await expect(card).to_contain_text("22 mines")
    await type_board(phone, 9, 7, 60)
    await phone.keyboard.press("Enter")
    await expect(main_text(phone, "at most")).to_be_visible()
    await expect(card).to_contain_text("Your own")
    await type_board(phone, 9, 7, 10)
    await phone.keyboard.press("Enter")
    await expect(card).to_contain_text("10 mines")


async def test_a_guest_sees_another_board_without_opening_anything(devices, stack):
    guest = await devices.open(**SMALL_PHONE)
    async with Player(stack.url, "create", game="race") as host:
        await guest.goto(f"/r/{host.code}")
        await expect(players(guest)).to_have_count(2)
        host.send("open_setup")
        chosen = guest.get_by_role("definition").first
        for options, said in (
            ({"size": "expert"}, rf"^Expert ?{shape(30, 16, 99)} · \d+.min"),
            ({"size": "custom", "width": 30, "height": 5, "mines": 9}, shape(30, 5, 9)),
        ):
            host.send("set_options", **options)
            await expect(chosen).to_have_text(re.compile(said))
            await expect(chosen).to_be_in_viewport(ratio=1)


async def test_the_options_for_rivals_wait_for_a_rival(desktop, stack):
    await open_custom(desktop)
    await expect(switch(desktop, "Hidden boards")).to_be_hidden()
    await field(desktop, "Width").fill("2")
    async with Player(stack.url, "join", code=desktop.url[-5:]):
        await expect(switch(desktop, "Hidden boards")).to_be_visible()
        await expect(field(desktop, "Width")).to_have_value("2")


async def test_classic_has_beginner_with_best_times_of_its_own(desktop):
    await desktop.goto("/classic")
    await button(desktop, "More boards").click()
    await switch(desktop, "No guessing").check()
    await button(desktop, "Start").click()
    board = await expect_board(desktop, 9, 9)
    await board.uncover(40)
    await board.solve()
    await expect(main_text(desktop, "New best time!")).to_be_visible()
    await desktop.keyboard.press("F2")
    await expect(main_text(desktop, "Beginner · No guessing · Best 0:")).to_be_visible()


async def test_classic_keeps_its_game_until_a_custom_board_is_taken(phone):
    await phone.goto("/classic")
    board = await fresh_board(phone, "Easy")
    await board.square(0).click(button="right")
    await button(phone, "More boards").tap()
    await switch(phone, "No guessing").check()
    await type_board(phone, 9, 7, 50)
    await phone.keyboard.press("Enter")
    await expect(phone.get_by_role("dialog")).to_contain_text(f"at most {MOST} mines")
    await assert_accessible(phone)
    await phone.keyboard.press("Escape")
    await board.expect(0, "flagged")

    await until(phone, "!history.state?.dialogs")
    await button(phone, "More boards").tap()
    await expect(field(phone, "Mines")).to_have_value("50")
    await button(phone, "Start").tap()
    await expect_board(phone, 9, 7)
    await expect(phone.locator(".classic-status")).to_have_text(shape(9, 7, 50))


async def test_r_draws_a_new_classic_board_of_the_same_shape_before_the_server_has(desktop):
    wire = await Wire.tap(desktop)
    await open_classic(desktop, **DENSE)
    board = await expect_board(desktop, 9, 7)
    await board.uncover(31)
    wire.swallows = lambda message: message["type"] == "start_classic"
    await desktop.keyboard.press("r")
    await board.expect(31, "covered")
    await board.tap(0)
    wire.swallows = lambda _: False
    await board.until_open(0)
    assert (wire.last_room()["race"]["race"], wire.last_room()["race"]["mines"]) == (2, 50)


async def test_no_guessing_goes_back_off_on_a_classic_board_that_is_too_dense(desktop):
    await open_classic(desktop, **DENSE)
    await expect_board(desktop, 9, 7)
    await button(desktop, "Options").click()
    await switch(desktop, "No guessing").click()
    await expect(desktop.get_by_role("alert")).to_contain_text(f"now off: it allows at most {MOST}")
    await expect(switch(desktop, "No guessing")).not_to_be_checked()
    await button(desktop, "Close").click()
    await (await expect_board(desktop, 9, 7)).uncover(31)


@pytest.mark.parametrize(
    ("mines", "said", "dealt"),
    [(50, "No guessing is now off", (9, 7)), (63, "that size can have at most", (8, 8))],
)
async def test_a_remembered_classic_board_that_is_refused_leaves_a_game(
    desktop, mines, said, dealt
):
    custom = DENSE["custom"] | {"mines": mines}
    await open_classic(desktop, size="custom", custom=custom, no_guess=True)
    await expect(desktop.get_by_role("alert")).to_contain_text(said)
    await (await expect_board(desktop, *dealt)).uncover(31)

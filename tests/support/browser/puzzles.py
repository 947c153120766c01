"""Answers the puzzles at /learn."""

from playwright.async_api import expect

from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import button
from tests.support.browser.storage import store
from tests.support.browser.words import starting

PUZZLES = "**/api/puzzles/*"

SAFE, MINE, UNPROVED, GIVEN_FLAG, FULL_NUMBER = 7, 6, 0, 17, 10
PUZZLE = {
    "width": 5,
    "cells": "".join([".....", ".....", "12321", "01F10"]),
    "safe": [5, SAFE, 9],
    "mines": [MINE, 8, GIVEN_FLAG],
    "steps": [
        {
            "numbers": [11, 12, 13],
            "known": [GIVEN_FLAG],
            "shared": [],
            "mines": [MINE, 8],
            "safe": [5, SAFE, 9],
            "rule": "one_two_one",
            "params": {"count": 1},
            "pattern": "reduced_one_two_one",
        }
    ],
    "pattern": "reduced_one_two_one",
}


async def serve_one_puzzle(page):
    await page.route(PUZZLES, lambda route: route.fulfill(json=PUZZLE))


async def store_learning(page, **learning):
    data = {"offered": True, "first_lesson": True, "solved": {}, "rush_best": 0} | learning
    await store(page, {"minedash.learning": {"version": 1, "data": data}})


def card(page, title):
    """A button of the hub, by how its name begins."""
    return page.get_by_role("button", name=starting(page, title))


def verdict(page):
    return page.locator(".verdict")


async def puzzle_board(page, *, touch=False):
    """Once it takes an answer."""
    await expect(page.locator("[role=grid][aria-readonly=false]")).to_be_visible()
    return await ScreenBoard.of(page, touch=touch)


async def open_lesson(page, lesson, *, touch=False):
    await page.goto(f"/learn#{lesson}")
    await button(page, "Try it").click()
    return await puzzle_board(page, touch=touch)


async def answer_right(page):
    board = await puzzle_board(page)
    await board.tap((await board.safe_cells())[0])
    await expect(page.locator("[role=grid][aria-readonly=false]")).to_have_count(0)

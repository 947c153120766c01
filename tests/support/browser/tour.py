"""Visits every screen that a phone shows, and yields the name of each while it is there."""

from playwright.async_api import expect

from minedash_cli.player import Player
from tests.support.browser.board import ScreenBoard
from tests.support.browser.flows import (
    button,
    choose,
    daily_card,
    fresh_board,
    heading,
    list_items,
    main_text,
    players,
    share_as,
    standings,
    start_attempt,
    switch,
    toggle_section,
    type_board,
    until,
)
from tests.support.browser.lesson import follow, offer
from tests.support.browser.own_puzzles import HIT, give_puzzles
from tests.support.browser.puzzles import answer_right, card, puzzle_board, store_learning
from tests.support.browser.race_tour import knockout_tour, race_tour
from tests.support.browser.stats import import_file, open_stats
from tests.support.browser.tables import clear_todays_board, give_key
from tests.support.browser.words import words

RIVALS = ["Christopher Rowe", "Christopher Reid", "אברהם בן־דוד הירושלמי"]


async def tour(page, url):
    for part in (
        _solo(page),
        _race_now(page),
        _attempt(page),
        _race(page, url),
        race_tour(page, url, RIVALS),
        knockout_tour(page, url, RIVALS),
        _match(page, url),
        _days_page(page, url),
        _classic(page),
        _stats(page),
        _course(page),
        _rush(page),
        _own_puzzles(page),
    ):
        async for name in part:
            yield name


async def _step(page, control, result):
    await button(page, control).click()
    await expect(button(page, result) if isinstance(result, str) else result).to_be_visible()


async def _close_dialog(page):
    await page.keyboard.press("Escape")
    await until(page, "!history.state?.dialogs")


async def _solo(page):
    await open_stats(page)
    yield "empty stats"
    await page.goto("/")
    await expect(button(page, "Play solo")).to_be_visible()
    yield "home"
    await offer(page).click()
    async for gesture in follow(page):
        yield f"first lesson: {gesture}"
        if gesture in ("hold", "right_click", "flag_key"):
            break
    await _close_dialog(page)
    for name in ("Settings", "How to play"):
        await _step(page, name, "Close")
        yield name
        await _close_dialog(page)
    await _step(page, "Settings", "Language")
    await _step(page, "Language", "Same as this browser")
    yield "languages"
    await button(page, "Same as this browser").click()
    await _close_dialog(page)
    await _step(page, "Join a room", "Join")
    await _step(page, "Join", main_text(page, "A room code is five letters"))
    yield "join"
    await button(page, "Home").click()
    await _step(page, "Play solo", "Start")
    yield "solo setup"
    await toggle_section(page, "More options")
    await choose(page, "Custom")
    await type_board(page, 9, 9, 80)
    await _step(page, "Start", page.get_by_role("button", name=words(page, "Use")))
    yield "refused board"
    await choose(page, "Expert")
    await toggle_section(page, "More options")
    yield "another board"
    await choose(page, "Easy")
    await _step(page, "Start", "Hint")
    await _step(page, "Hint", "Show a hint")
    yield "question"
    await _step(page, "Show a hint", "Show why")
    yield "where to look"
    await button(page, "Show why").click()
    yield "hint"
    await _step(page, "Pause", "Resume")
    yield "solo pause"
    await _step(page, "Save and exit", "Play solo")
    yield "home with a save"
    await page.get_by_role("button", name=words(page, "Continue your game")).click()
    await button(page, "Resume").click()
    await (await ScreenBoard.of(page)).solve()
    await expect(button(page, "Setup")).to_be_visible()
    await toggle_section(page, "Statistics")
    yield "solo result"
    await _step(page, "Review my race", page.get_by_role("slider", name=words(page, "Time")))
    yield "review"
    await _close_dialog(page)
    await page.goto(await share_as(page, "Ann"))
    await expect(button(page, "Race this board")).to_be_visible()
    yield "challenge"
    await page.goto("/")


async def _race_now(page):
    await button(page, "Race now").click()
    await (await ScreenBoard.of(page)).solve()
    yield "ahead of the bots"
    await _step(page, "Skip to the results", "Race again")
    yield "result against bots"
    await _step(page, "Leave room", "Race now")


async def _attempt(page):
    await daily_card(page).click()
    await expect(main_text(page, "One attempt")).to_be_visible()
    yield "day's rules"
    await start_attempt(page)
    yield "attempt"
    await _step(page, "Give up", "Cancel")
    yield "giving up"
    await button(page.get_by_role("dialog"), "Give up").click()
    await expect(main_text(page, "1-day streak")).to_be_visible()
    yield "attempt's result"
    await button(page, "Leave room").click()
    await expect(daily_card(page)).to_contain_text(words(page, "Not cleared"))
    yield "home after the attempt"


async def _days_page(page, url):
    await page.goto("/daily")
    await expect(button(page, "Share my result")).to_be_visible()
    yield "day's page after giving up"
    await clear_todays_board(url, await give_key(page))
    await page.reload()
    await expect(button(page, "List my name")).to_be_visible()
    yield "asked for a name"
    await _step(page, "List my name", "Change")
    yield "day's table"
    for name in ("Change", "Share my result", "Review my race"):
        await _step(page, name, "Close")
        yield name
        await _close_dialog(page)
    await choose(page, "Yesterday")
    yield "yesterday"


async def _race(page, url):
    await _step(page, "Host a room", "Start game")
    code = page.url[-5:]
    rivals = [await Player(url, "join", code=code, name=name) for name in RIVALS]
    try:
        await expect(players(page)).to_have_count(4)
        yield "lobby"
        await _step(page, "Share invite", "Copy link")
        yield "invite"
        await _close_dialog(page)
        await _step(page, "Start game", "Start")
        await toggle_section(page, "More options")
        await toggle_section(page, "Ways to play")
        yield "setup"
        await button(page, "Start").click()
        board = await ScreenBoard.of(page)
        await rivals[0].solve()
        mine = await board.find_mine()
        await button(page, "Flag with a tap").click()
        await board.tap(mine)
        yield "race"
        await button(page, "Flag with a tap").click()
        await _step(page, "Menu", "Leave room")
        yield "menu"
        await _close_dialog(page)
        await _step(page, "Pause", "Resume")
        yield "pause"
        await _step(page, "End", "End race")
        await button(page, "End race").click()
        await expect(standings(page)).to_have_count(4)
        yield "standings"
    finally:
        for rival in rivals:
            await rival.close()


async def _match(page, url):
    """As a guest, who then inherits the room."""
    async with (
        Player(url, name=RIVALS[0]) as host,
        Player(url, "join", code=host.code, name=RIVALS[1]) as rival,
        Player(url, "join", code=host.code, name=RIVALS[2]) as leaver,
    ):
        await page.goto(f"/r/{host.code}")
        await page.get_by_role("button", name=words(page, "Pick your name and animal")).click()
        await choose(page, "Owl")
        yield "animals"
        await _close_dialog(page)
        host.send("open_setup")
        host.send("set_options", size="easy", format="match_3", teams=2, closing_s=60)
        for seat in host.room["seats"]:
            host.send("set_help", seat=seat["seat"], gentle=True, hints=True)
        await expect(main_text(page, "For others")).to_be_visible()
        yield "summary"
        host.send("start_race")
        await host.solve()
        host.send("end_race")
        await expect(standings(page)).to_have_count(2)
        yield "match standings"
        host.send("end_match")
        await expect(list_items(page, "Podium")).to_have_count(2)
        yield "podium"
        host.send("open_lobby")
        await expect(players(page)).to_have_count(4)
        yield "lobby with teams"
        for player in (leaver, rival, host):
            player.send("leave")
        await _step(page, "Add easy bot", "Remove Bot · easy")
        await _step(page, "Start game", "Start")
        await toggle_section(page, "Ways to play")
        await _step(page, "Change teams", "Done")
        yield "teams"
        await _close_dialog(page)


async def _classic(page):
    await page.goto("/classic")
    await fresh_board(page, "Easy")
    await _step(page, "Options", "Close")
    await switch(page, "No guessing").check()
    yield "classic options"
    await _close_dialog(page)
    await _step(page, "More boards", "Start")
    await type_board(page, 9, 9, 80)
    await _step(page, "Start", page.get_by_role("button", name=words(page, "Use")))
    yield "classic boards"
    await _close_dialog(page)
    board = await fresh_board(page, "Easy")
    await board.uncover(36)
    yield "classic"
    await board.solve()
    await expect(button(page, "Play again")).to_be_visible()
    yield "classic result"
    await page.goto("/nowhere")
    await expect(heading(page)).to_be_visible()
    yield "not found"


async def _stats(page):
    """Of the games that the tour has played."""
    await open_stats(page)
    await choose(page, "Race")
    await expect(list_items(page, "You against others")).to_have_count(len(RIVALS))
    yield "figures"
    await import_file(page, b"{")
    yield "stats"


async def _course(page):
    await store_learning(page, solved={"reduced_one_two_two_one": 4})
    await page.goto("/learn")
    await expect(heading(page)).to_have_text(words(page, "Learn"))
    yield "learn"
    await card(page, "Reduced 1-2-2-1").click()
    yield "example"
    await _step(page, "Try it", "Show me")
    yield "puzzle"
    await _step(page, "Show me", "Continue")
    yield "puzzle's proof"
    await button(page, "Continue").click()
    await answer_right(page)
    yield "right answer"
    await _step(page, "Continue", "Practise again")
    yield "lesson done"


async def _rush(page):
    await button(page, "Back to Learn").click()
    await card(page, "Rush").click()
    yield "rush's rules"
    await button(page, "Start").click()
    for _ in range(3):
        await puzzle_board(page)
        await button(page, "Skip").click()
    yield "rush"
    await expect(button(page, "Again")).to_be_visible()
    yield "rush's result"
    await card(page, "One number").first.click()
    yield "missed puzzle"
    await _close_dialog(page)


async def _own_puzzles(page):
    await give_puzzles(page, [HIT])
    await card(page, "From your games").click()
    yield "own puzzle"
    await answer_right(page)
    await _step(page, "Continue", "Done")
    yield "own puzzles done"
    await _step(page, "Done", heading(page))
    yield "learn with a puzzle waiting"

from minedash_cli.loadtest.crowd import Crowd
from minedash_cli.loadtest.plan import Plan


async def test_a_crowd_with_bots_watchers_and_churn_finishes_real_races(stack):
    def stop_after_the_races(crowd):
        if crowd.stage == "measuring" and crowd.tally.races_finished >= 2:
            crowd.interrupt()

    plan = Plan(stack.url, 5, room_size=3, size="easy", rate=20, watchers=1, bots=1, churn=5)
    report = await Crowd(plan, stop_after_the_races).run()
    assert report["failures"] == []
    assert report["races_finished"] >= 2
    assert report["reconnects"] > 0
    assert report["moves_acked"] == report["moves_sent"] > 0


async def test_a_crowd_with_lookahead_is_sent_numbers_ahead(stack):
    boards = []

    def stop_once_racing(crowd):
        if crowd.stage == "measuring" and not boards:
            boards.extend(client.session.board for client in crowd.clients)
            crowd.interrupt()

    await Crowd(Plan(stack.url, 2, rate=1, lookahead=True), stop_once_racing).run()
    assert len(boards) == 2 and all(board["ahead"].strip(".") for board in boards)

import json

from minedash import __version__
from minedash_cli.loadtest.mix import Mix
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.crowd import Crowd
from tests.support.load_testing import run_command


async def test_a_crowd_with_bots_watchers_and_churn_finishes_real_races(stack):
    def stop_after_the_races(crowd):
        if crowd.phase == "measuring" and crowd.tally.counts.races_finished >= 2:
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
        if crowd.phase == "measuring" and not boards:
            boards.extend(client.session.board for client in crowd.clients)
            crowd.interrupt()

    await Crowd(Plan(stack.url, 2, rate=1, mix=Mix(race=1, lookahead=100)), stop_once_racing).run()
    assert len(boards) == 2 and all(board["ahead"].strip(".") for board in boards)


async def test_a_mix_plays_each_game_to_its_review_and_the_days_board_again(stack):
    seen = set()

    def stop_once_all_are_seen(crowd):
        for party in crowd.parties:
            room = party.racers[0].session.room
            if race := room and room["race"]:
                seen.add((race["mode"], race["teams"], room["code"], race["race"]))
        kinds = [each[:2] for each in seen]
        if crowd.phase == "measuring" and all(kinds.count(kind) > 1 for kind in wanted):
            crowd.interrupt()

    wanted = [("race", 2), ("solo", 0), ("daily", 0)]
    mix = Mix(teams=4, solo=1, daily=1, reviews=100)
    plan = Plan(stack.url, 6, room_size=4, size="easy", rate=25, seconds=90, mix=mix)
    report = await Crowd(plan, stop_once_all_are_seen).run()
    assert {each[:2] for each in seen} == set(wanted)
    assert len({code for mode, _, code, _ in seen if mode == "daily"}) > 1
    assert report["reviews"] >= 6
    assert (report["failures"], report["errors"], report["reconnects"]) == ([], 0, 0)


async def test_workers_go_through_stages_and_leave_a_page(stack, tmp_path):
    options = ["--stages=2:1,5:1,0:0.2", "--room-size=1", "--workers=2", "--rate=10", "--json"]
    code, output, _ = await run_command(stack.url, *options, f"--html={tmp_path}/run.html")
    result = json.loads(output)
    assert (code, result["server_version"], result["players"]) == (0, __version__, 5)
    assert [stage["players_raced"] for stage in result["stages"]] == [2, 5, 0]
    assert [bool(stage["latency_ms"]["p99"]) for stage in result["stages"]] == [True, True, False]
    assert max(sample["players"] for sample in result["series"]) == 5
    assert sum(sample["moves_per_second"] for sample in result["series"]) == result["moves_acked"]
    assert result["join_ms"]["max"] > 0
    assert (tmp_path / "run.html").read_text().count("<svg") == 3

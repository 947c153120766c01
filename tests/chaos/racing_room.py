"""One room that races again and again, and has each race checked when it ends.

Its first person is steady: never frozen or away, and moving all the time, so their waits are the
server's doing. The others hit mines, pause and drop out. With teams they share one board with the
bots, and the first person has the other, so that nobody else can clear it.
"""

import asyncio
import random
from itertools import pairwise
from time import monotonic

from minedash.rules.variants.race import RACE
from tests.chaos.ledger import Claim
from tests.chaos.person import Person, insist

MOVES_PER_S = 10
# A race is ended well before its log fills up.
_LONG_ENOUGH_TAPS = RACE.max_logged_moves // 2
MOMENTS = ("countdown", "freeze", "pause", "grace")
WAYS_TO_PLAY = (
    {"format": "match_3", "teams": 2},
    {"format": "single", "teams": 0},
    {"format": "match_5", "teams": 0},
)


class RacingRoom:
    def __init__(self, gateways, ledger, seed, options):
        self.people = []
        self.watched = False
        """While set, the race is kept going, so that any stop in it is the fault's."""
        self.closing = False
        """Once set, the race in hand is ended and checked, and is the last."""
        self._gateways, self._ledger, self._rng = gateways, ledger, random.Random(seed)
        self._options = options
        self._interrupted = False
        self._match_results = []

    async def open(self):
        self.steady = await self._seat("create")
        for _ in range(2):
            await self._seat("join", code=self.steady.code)
        for _ in range(2):
            self.steady.send("add_bot", level="hard")
        self.steady.send("open_setup")
        self.steady.send("set_options", size="hard", penalty="freeze_3", **self._options)
        await self.steady.wait_for(lambda: self.steady.room["options"]["size"] == "hard")
        for seat in self.steady.room["seats"][1:] if self._options["teams"] else ():
            self.steady.send("set_team", seat=seat["seat"], team=2)
        await self.steady.wait_for(lambda: not self.steady.commands.pending)

    async def close(self):
        for person in self.people:
            await person.close()

    async def play(self):
        async with asyncio.TaskGroup() as group:
            habits = [group.create_task(self._keep_moving(person)) for person in self.people]
            while not self.closing:
                await self._race()
                await self._check_race()
                await self._check_match()
            for habit in habits:
                habit.cancel()

    @property
    def in_play(self):
        if any(move.action == "uncover" for move in self.steady.moves.pending):
            return False  # It might clear the board.
        return self.steady.can_move and not self._interrupted and not self._has_had_enough()

    def is_in(self, moment):
        race = self.steady.race
        if not race or race["ending"]:
            return False
        return {
            "countdown": race["countdown_ms"] is not None,
            "freeze": any(person.frozen for person in self.people),
            "pause": race["paused_by"] is not None,
            "grace": any(racer["away"] for racer in race["racers"]),
        }[moment]

    async def longest_wait_since(self, start):
        """Wait until a move made from now on is accepted, and return the longest silence."""
        now, accepted = monotonic(), self.steady.accepted
        await self.steady.wait_for(lambda: accepted and accepted[-1][0] > now, "play to resume")
        times = [start, *(answered for _, answered in accepted if answered > start)]
        return max(later - earlier for earlier, later in pairwise(times))

    async def wait_for_bots(self):
        def bots():
            return [racer for racer in self.steady.race["racers"] if racer["kind"] == "bot"]

        before = [bot["miniature"] for bot in bots()]
        await self.steady.wait_for(
            lambda: all(
                bot["status"] != "racing" or bot["miniature"] != was
                for bot, was in zip(bots(), before, strict=True)
            ),
            "the bots to move",
        )

    async def _seat(self, kind, **fields):
        person = Person(self._gateways, random.Random(self._rng.random()), kind, **fields)
        self.people.append(person)
        return await person

    async def _keep_moving(self, person):
        steady = person is self.steady
        while True:
            await asyncio.sleep(self._rng.uniform(0.5, 1.5) / MOVES_PER_S)
            # A team of four would be done long before the faults could find it at work.
            dawdles = not steady and self._options["teams"] and self._rng.random() < 0.8
            person.act(uncovering=not ((steady and self.watched) or dawdles), slipping=not steady)

    async def _race(self):
        steady, number = self.steady, self.steady.room["next_race"]
        await insist(steady, lambda: steady.race and steady.race["race"] == number, "start_race")
        await steady.wait_board()
        async with asyncio.TaskGroup() as group:
            away = None
            while self.watched or not self._has_had_enough():
                await asyncio.sleep(0.1)
                if steady.race["ending"]:
                    if any(racer["status"] != "cleared" for racer in steady.race["racers"]):
                        self._ledger.findings.append(f"{self._name()} ended by itself: {steady!r}")
                    return
                if self._rng.random() < 0.02 and self.in_play and not self.watched:
                    await self._pause()
                elif self._rng.random() < 0.02 and (away is None or away.done()):
                    away = group.create_task(self.people[-1].step_away(self._rng.uniform(1, 3)))
            self._interrupted = True
            await insist(steady, lambda: steady.race["ending"], "end_race")
        self._interrupted = False

    def _has_had_enough(self):
        board = self.steady.board
        return self.closing or board["status"] != "racing" or board["taps"] > _LONG_ENOUGH_TAPS

    async def _pause(self):
        self._interrupted, steady = True, self.steady
        await insist(steady, lambda: steady.race["paused_by"], "pause")
        await asyncio.sleep(self._rng.uniform(0.3, 1))
        await insist(steady, lambda: not steady.race["paused_by"], "resume")
        self._interrupted = False

    async def _review(self, seat):
        wanted = {"type": "review", "race": self.steady.race["race"], "seat": seat}.items()
        replies = self.steady.replies
        return await insist(
            self.steady,
            lambda: next((reply for reply in replies if wanted <= reply.items()), None),
            "get_review",
            seat=seat,
        )

    async def _check_race(self):
        ledger, number = self._ledger, self.steady.race["race"]
        for person in self.people:
            await person.wait_for(
                lambda p=person: p.phase == "standings" and p.race["race"] == number, "standings"
            )
            await person.settle()
        race = self.steady.race
        if any(person.race["standings"] != race["standings"] for person in self.people):
            ledger.findings.append(f"{self._name()}: its people were shown different standings")

        racers = {racer["seat"]: racer for racer in race["racers"]}
        people = {person.seat: person for person in self.people}
        # A pause or a hold may have come and gone while the others were away.
        stopped_at = self.steady.hindered_at.pop(number, [])
        reviews_of_people = []
        for standing in race["standings"]:
            seat = standing["seat"]
            who, review = f"{self._name()}, seat {seat}", await self._review(seat)
            ledger.check_racer(who, review, standing, racers[seat])
            if person := people.pop(seat, None):
                claims = _claims(person, number, stopped_at)
                ledger.check_person(who, review, claims, person.shown.pop(number))
                reviews_of_people.append(review)
        ledger.check_clock(reviews_of_people)
        ledger.findings += [f"{self._name()} does not place seat {seat}" for seat in people]
        ledger.races += 1

    async def _check_match(self):
        if self._options["format"] == "single":
            return
        steady = self.steady
        self._match_results.append(steady.race["standings"])
        self._ledger.check_match(self._name(), steady.room["match"], self._match_results)
        if steady.room["match"]["deciding"]:  # Which the steady person might have to sit out.
            await insist(steady, lambda: steady.room["match"]["winners"], "end_match")
        if steady.room["match"]["winners"]:
            self._match_results = []

    def _name(self):
        return f"room {self.steady.code}, race {self.steady.race['race']}"


def _claims(person, race, stopped_at):
    hindered_at = person.hindered_at.pop(race, []) + stopped_at

    def may_have_been_refused(move):
        # The client's view is a little behind the server's, on either side of the move.
        start, end = move.due_at - 0.5, move.answered_at + 0.5
        return move.in_doubt and any(start <= at <= end for at in hindered_at)

    return [
        Claim(move.action, move.cell, certain=not may_have_been_refused(move))
        for move in person.made.pop(race, [])
        if move.answered_at is not None and move.refusal is None
    ]

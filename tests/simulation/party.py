"""People who open a room, race in it, leave, and begin again, so that faults meet every phase."""

import asyncio
from collections import Counter

from minedash_rooms.storage.records.room import read_room
from tests.simulation.checks import LossError
from tests.simulation.player import Player
from tests.support.table import EASY

_TICK_S = 0.4
_MOST_RACES = {"single": 2, "match_3": 3, "knockout": 1}
_COVERED = [cell for cell, shown in enumerate(EASY.opened) if shown == "."]
# One safe cell is left out, so that only the host ends a race.
_SAFE = [cell for cell in _COVERED if cell not in EASY.mines and EASY.solution[cell] != "0"][1:]


class Party:
    def __init__(self, servers, totals):
        self._servers, self._rng, self._totals = servers, servers.rng, totals
        self.players = []
        self.closing = False
        self._expected = {}
        """What the commands that are done must have made of the stored room, as `_facts` has it."""

    def has_played_since(self, time):
        return bool(self.players) and all(player.played_at >= time for player in self.players)

    async def keep_moving(self):
        while True:
            await asyncio.sleep(self._rng.uniform(0, 2 * _TICK_S))
            for player in self.players:
                player.tick()
                if _is_in_play(player) and player.unanswered_moves < 8:
                    player.move(*self._choose_move())

    async def keep_hosting(self):
        while not self.closing:
            host = await self._gather()
            races = [await self._race(host) for _ in range(await self._choose_options(host))]
            await self._command(host, "set_locked", locked=True)  # So that it ends with them.
            await asyncio.gather(*(player.command("leave") for player in self.players))
            for player in self.players:
                player.drop_socket()
                self._check_moves(player, races)

    async def _gather(self):
        host = Player(self._servers, {"type": "create"})
        self.players, self._expected = [host], {}
        await _until(lambda: host.code)
        for _ in range(self._rng.randint(1, 2)):
            self.players.append(Player(self._servers, {"type": "join", "code": host.code}))
        await _until(lambda: all(player.seat for player in self.players))
        self._expected = {"seats given out": len(self.players), "races": 0}
        return host

    async def _choose_options(self, host):
        """Returns how many races to run: within one match, and so few that nobody sits one out."""
        kind = self._rng.choice(list(_MOST_RACES))
        options = {"format": kind, "teams": self._rng.choice([0, 1, 2]), "penalty": "freeze_3"}
        await self._command(host, "set_options", size="easy", **options)
        self._expected["points"] = Counter()
        return self._rng.randint(1, _MOST_RACES[kind])

    async def _race(self, host):
        """Returns the finished race, as it is stored."""
        await self._command(host, "open_setup")
        for _ in range(self._rng.randint(1, 3)):
            bot = self._expected["seats given out"] + 1
            await self._command(host, "add_bot", {"seats given out": bot}, level="easy")
            await self._command(host, "remove_seat", seat=bot)

        number = self._expected.pop("races") + 1
        while self._stored_room().next_race == number:  # Again, if no board could be dealt.
            await self._command(host, "start_race")
            await _until(lambda: self._stored_room().board_request is None)
        self._expected["races"] = number

        taps = self._rng.randint(5, 40)
        while any(player.races[number].boards[-1].taps < taps for player in self.players):
            await asyncio.sleep(self._rng.uniform(0, 3))
            await self._interrupt(self._rng.choice(self.players))
        points = self._expected.pop("points")
        await self._command(host, "end_race")
        await _until(lambda: host.room["phase"] == "standings")
        if host.room["match"]:
            won = {
                each["team"] or each["seat"]: each["points"]
                for each in host.room["race"]["standings"]
            }
            points += Counter(won)
            self._totals["races of matches"] += 1
        self._expected["points"] = points
        await self._command(host, "share_race")
        return self._stored_room().race

    async def _interrupt(self, player):
        if self._rng.random() < 0.05:
            await self._command(player, "pause", {"paused": True})
            await self._command(player, "resume", {"paused": False})
        else:
            name = f"Name {self._totals['commands done']}"
            await self._command(player, "rename", {f"name {player.seat}": name}, name=name)

    async def _command(self, player, kind, effect=None, **fields):
        """A loss leaves the store without an effect. A repeat doubles it, or undoes the next."""
        self._check_stored_room(f"before {kind}")
        await player.command(kind, **fields)
        self._expected |= effect or {}
        self._check_stored_room(f"after {kind} was done")
        self._totals["commands done"] += 1

    def _check_stored_room(self, when):
        facts = _facts(self._stored_room())
        for name, expected in self._expected.items():
            if facts.get(name) != expected:
                problem = f"{name} is {facts.get(name)}, not {expected}"
                raise LossError(f"room {self.players[0].code}: {when}, {problem}")

    def _check_moves(self, player, races):
        for race in races:
            history = player.races[race.number]
            history.check(player, race.layout, race.racers[player.seat])
            self._totals["moves acknowledged"] += history.acknowledged
        self._totals["checksum"] ^= player.checksum

    def _stored_room(self):
        code = self.players[0].code
        if code not in self._servers.database.rooms:
            raise LossError(f"room {code} was opened, and is not stored")
        return read_room(self._servers.database.rooms[code])[0]

    def _choose_move(self):
        kind = self._rng.random()
        if kind < 0.2:
            return "uncover", self._rng.choice(EASY.mines if kind < 0.004 else _SAFE)
        return self._rng.choice(["flag", "unmark"]), self._rng.choice(_COVERED)


def _facts(room):
    return {
        "seats given out": room.next_seat - 1,
        "races": room.next_race - 1 + (room.board_request is not None),
        "points": Counter(
            {n: side.points for n, side in room.match.sides.items()} if room.match else {}
        ),
        "paused": bool(room.race and room.race.paused_by),
        **{f"name {number}": seat.name for number, seat in room.seats.items()},
    }


def _is_in_play(player):
    race, board = player.room and player.room["race"], player.board
    return race and race["running"] and board and board["race"] == race["race"] and board["cells"]


async def _until(condition):
    while not condition():
        await asyncio.sleep(_TICK_S)

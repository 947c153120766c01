"""One room's crowd, and the host who takes it from race to race."""

from time import monotonic
from typing import Any

from minedash.protocol.server import RoomView
from minedash_cli.loadtest.measuring.tally import Tally
from minedash_cli.loadtest.mix import RoomPlan
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.playing.clients import Client, Racer
from minedash_cli.loadtest.playing.pacer import Pacer
from minedash_cli.player.solver import Proved

REPEAT_COMMAND_AFTER_S = 3.0
_FEWEST_FOR_TWO_TEAMS = 4


class Party:
    def __init__(self, plan: Plan, room: RoomPlan, tally: Tally, pacer: Pacer) -> None:
        self.room = room
        self._plan, self._tally, self._pacer = plan, tally, pacer
        self._bots = 0 if room.traits.is_private else plan.bots
        self._options = _options_for(plan, room)
        self._proved: Proved = {}
        create = (
            {"type": "create", "game": room.game} if room.traits.is_private else {"type": "create"}
        )
        entries = [create] + [{"type": "join"}] * (room.players - 1)
        self.racers = [
            Racer(plan, entry, tally, self._proved, self._on_change) for entry in entries
        ]
        watchers = [
            Client(plan.url, {"type": "watch"}, tally) for _ in range(plan.watchers_in(room))
        ]
        self.clients = [*self.racers, *watchers]
        self.has_left = False
        self._playing = False
        self._places: list[float] = []
        self._invited = False
        self._last_finished = 0
        self._last_command: object = None
        self._commanded_at = 0.0

    def start(self) -> None:
        self._playing = True
        self._places = [self._pacer.add(racer.take_turn) for racer in self.racers]
        self._tally.present.change(len(self.racers))
        self.racers[0].start()

    def stop_playing(self) -> None:
        self._playing = False
        while self._places:
            self._pacer.remove(self._places.pop())

    @property
    def is_settled(self) -> bool:
        return all(client.is_settled for client in self.clients)

    def leave(self) -> None:
        if not self.has_left:
            self.has_left = True
            self.stop_playing()
            self._tally.present.change(-len(self.racers))
            for client in self.clients:
                client.leave()

    def drive_host(self) -> None:
        """Have the host give the command that the room needs next.

        It works from the room's state and is called often, because the host can change, a deal can
        fail, and a server of release 1.0 can lose a command.
        """
        for racer in self.racers if self._playing else ():
            session = racer.session
            room, welcome = session.room, session.welcome
            if not (session.connected and room and welcome and room["host"] == welcome["seat"]):
                continue
            if session.commands.pending or self._is_reviewing(room):
                return
            if self.room.traits.has_one_race:
                if room["phase"] == "standings":
                    self._last_finished = 0
                    racer.enter_again()
            elif command := self._next_command(room):
                kind, fields = command
                key, now = (kind, room["next_race"], len(room["seats"])), monotonic()
                if key != self._last_command or now - self._commanded_at > REPEAT_COMMAND_AFTER_S:
                    self._last_command, self._commanded_at = key, now
                    session.send(kind, **fields)
            return

    def _is_reviewing(self, room: RoomView) -> bool:
        """A review can be had only until the next race starts."""
        race = room["race"]
        if not (self._plan.mix.reviews and race and room["phase"] == "standings"):
            return False
        return not all(racer.is_done_with(race["race"]) for racer in self.racers)

    def _next_command(self, room: RoomView) -> tuple[str, dict[str, Any]] | None:
        phase, race = room["phase"], room["race"]
        if phase == "lobby":
            bots = sum(seat["bot"] is not None for seat in room["seats"])
            if len(room["seats"]) - bots < len(self.racers):
                return None
            return ("add_bot", {"level": "hard"}) if bots < self._bots else ("open_setup", {})
        if phase == "setup" and not self._options.items() <= room["options"].items():
            return "set_options", self._options
        if phase in ("setup", "standings") and not room["dealing"]:
            return "start_race", {}
        # Waiting for the bots, who are slower, would leave the players idle most of the time.
        if self._bots and race and not race["ending"] and self._all_finished(race["race"]):
            return "end_race", {}
        return None

    def _all_finished(self, race: int) -> bool:
        boards = (racer.session.board for racer in self.racers)
        return all(b and b["race"] == race and b["status"] != "racing" for b in boards)

    def _on_change(self, racer: Racer) -> None:
        welcome, room = racer.session.welcome, racer.session.room
        if welcome and self._playing and not self._invited:
            self._invited = True
            for guest in self.clients[1:]:
                guest.session.entry["code"] = welcome["code"]
                guest.start()
        race = room["race"] if room and room["phase"] == "standings" else None
        if race and race["race"] > self._last_finished:
            self._last_finished = race["race"]
            self._tally.counts.races_finished += 1
            self._proved.clear()
        self.drive_host()


def _options_for(plan: Plan, room: RoomPlan) -> dict[str, Any]:
    if room.traits.in_teams and room.players > 1:
        return {"size": plan.size, "teams": 2 if room.players >= _FEWEST_FOR_TWO_TEAMS else 1}
    return {"size": plan.size}

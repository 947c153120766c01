"""One room's crowd, and the host who takes it from race to race."""

from time import monotonic
from typing import Any

from minedash.protocol.server import RoomView
from minedash_cli.loadtest.clients import Client, Racer
from minedash_cli.loadtest.plan import Plan
from minedash_cli.loadtest.tally import Tally
from minedash_cli.player.solver import Proved

REPEAT_COMMAND_AFTER_S = 3.0


class Party:
    def __init__(self, plan: Plan, players: int, tally: Tally) -> None:
        self._plan, self._tally = plan, tally
        self._proved: Proved = {}
        entries = [{"type": "create"}] + [{"type": "join"}] * (players - 1)
        self.racers = [
            Racer(plan, entry, tally, self._proved, self._on_change) for entry in entries
        ]
        watchers = [Client(plan.url, {"type": "watch"}, tally) for _ in range(plan.watchers)]
        self.clients = [*self.racers, *watchers]
        self.hosting = True
        self._invited = False
        self._last_finished = 0
        self._last_command: object = None
        self._commanded_at = 0.0

    def start(self) -> None:
        self.racers[0].start()

    def lead(self) -> None:
        """Have the host give the command that the room needs next.

        It works from the room's state and is called often, because the host can change, a deal can
        fail, and a server of release 1.0 can lose a command.
        """
        for racer in self.racers if self.hosting else ():
            session = racer.session
            room, welcome = session.room, session.welcome
            if not (session.connected and room and welcome and room["host"] == welcome["seat"]):
                continue
            if not session.commands.pending and (command := self._next_command(room)):
                kind, fields = command
                key, now = (kind, room["next_race"], len(room["seats"])), monotonic()
                if key != self._last_command or now - self._commanded_at > REPEAT_COMMAND_AFTER_S:
                    self._last_command, self._commanded_at = key, now
                    session.send(kind, **fields)
            return

    def _next_command(self, room: RoomView) -> tuple[str, dict[str, Any]] | None:
        plan, phase, race = self._plan, room["phase"], room["race"]
        if phase == "lobby":
            bots = sum(seat["bot"] is not None for seat in room["seats"])
            if len(room["seats"]) - bots < len(self.racers):
                return None
            return ("add_bot", {"level": "hard"}) if bots < plan.bots else ("open_setup", {})
        if phase == "setup" and room["options"]["size"] != plan.size:
            return "set_options", {"size": plan.size}
        if phase in ("setup", "standings") and not room["dealing"]:
            return "start_race", {}
        # Waiting for the bots, who are slower, would leave the players idle most of the time.
        if plan.bots and race and not race["ending"] and self._all_finished(race["race"]):
            return "end_race", {}
        return None

    def _all_finished(self, race: int) -> bool:
        boards = (racer.session.board for racer in self.racers)
        return all(b and b["race"] == race and b["status"] != "racing" for b in boards)

    def _on_change(self, racer: Racer) -> None:
        welcome, room = racer.session.welcome, racer.session.room
        if welcome and self.hosting and not self._invited:
            self._invited = True
            for guest in self.clients[1:]:
                guest.session.entry["code"] = welcome["code"]
                guest.start()
        race = room["race"] if room and room["phase"] == "standings" else None
        if race and race["race"] > self._last_finished:
            self._last_finished = race["race"]
            self._tally.races_finished += 1
            self._proved.clear()
        self.lead()

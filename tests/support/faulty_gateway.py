"""A stand-in gateway that misbehaves to order, for testing the tools that watch for misbehaviour.

It has no countdown, deals one layout for ever, and sends only the fields that those tools read.
"""

import asyncio
import contextlib
import json
from dataclasses import dataclass, field

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from minedash.board.layout import Layout
from minedash.board.moves import play

LAYOUT = Layout(7, 9, mines=(4, 7, 8, 16, 36, 48, 51, 54), opening=31)


@dataclass
class Seat:
    room: "Room"
    number: int
    socket: object = None
    seq: int = 0
    taps: int = 0
    cells: str = LAYOUT.opened
    status: str = "racing"
    receipts: set = field(default_factory=set)


@dataclass
class Room:
    code: str
    phase: str = "lobby"
    race: int = 0
    seats: list = field(default_factory=list)


class FaultyGateway:
    """`faults` maps the nth move that arrives to what goes wrong with it.

    ignore: no answer. drop: applied, then the socket closes unanswered. skip: acknowledged but not
    applied. repeat: applied twice. forget: the seat's earlier moves are undone. limit: refused by
    the rate limit. freeze: refused by the rules. wipe: every room is deleted. vanish: the gateway
    stops for good.

    `command_faults` does the same for the nth command: ignore, drop, limit, or echo (answered
    twice). Without `command_ids`, it refuses an `id` as release 1.0 does.
    """

    def __init__(self, faults=None, delay_s=0.0, *, command_faults=None, command_ids=True):
        self.faults, self.delay_s = faults or {}, delay_s
        self.command_faults, self.command_ids = command_faults or {}, command_ids
        self.rooms, self.moves, self.commands, self.entries = {}, [], [], []
        self.arrivals = []
        """The type of each move and command."""

    async def __aenter__(self):
        self.server = await serve(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.server.close()
        await self.server.wait_closed()

    async def _serve(self, socket):
        with contextlib.suppress(ConnectionClosed):
            seat = await self._enter(socket, json.loads(await socket.recv()))
            async for text in socket:
                message = json.loads(text)
                self.arrivals.append(message["type"])
                if message["type"] == "move":
                    await self._move(seat, message)
                else:
                    await self._command(seat, message)

    async def _enter(self, socket, entry):
        self.entries.append(entry)
        code = entry.get("code", f"ROOM{len(self.rooms)}")
        if entry["type"] == "create":
            self.rooms[code] = Room(code)
        if (room := self.rooms.get(code)) is None:
            await socket.send(json.dumps(_error("room_not_found", closing=True)))
            return await socket.close()
        if entry["type"] != "rejoin":
            room.seats.append(Seat(room, len(room.seats)))
        seat = room.seats[int(entry.get("token", -1))]
        seat.socket = socket
        welcome = {"code": code, "seat": seat.number, "token": str(seat.number)}
        if self.command_ids:
            welcome["command_ids"] = True
        await _send(seat, type="welcome", **welcome)
        await self._show_room(room)
        if room.race:
            await self._show_board(seat)
        return seat

    async def _command(self, seat, command):
        self.commands.append(command)
        fault, number = self.command_faults.get(len(self.commands)), command.get("id")
        if fault == "ignore":
            return None
        if fault == "limit":
            return await _send(seat, **_error("rate_limited", id=number, retry_after_ms=60))
        if number is not None and not self.command_ids:
            return await _send(seat, **_error("malformed"))
        if number is None or number not in seat.receipts:
            seat.receipts.add(number)
            await self._carry_out(seat.room, command["type"])
        if fault == "drop":
            return await seat.socket.close()
        for _ in range(0 if number is None else 2 if fault == "echo" else 1):
            if command["type"] == "share_race":
                await _send(seat, type="shared", share="abc", id=number)
            await _send(seat, type="done", id=number)
        return None

    async def _carry_out(self, room, kind):
        if kind == "open_setup":
            room.phase = "setup"
        elif kind == "start_race":
            room.phase, room.race = "racing", room.race + 1
            for seat in room.seats:
                seat.seq, seat.taps, seat.cells, seat.status = 0, 0, LAYOUT.opened, "racing"
        await self._show_room(room)
        if kind == "start_race":
            for seat in room.seats:
                await self._show_board(seat)

    async def _move(self, seat, move):
        self.moves.append(move)
        fault = self.faults.get(len(self.moves))
        await asyncio.sleep(self.delay_s)
        if fault == "ignore" or move["race"] != seat.room.race:
            return None
        if fault in ("wipe", "vanish"):
            seat.room.race = None
            self.rooms.clear()
            return self.server.close() if fault == "vanish" else await seat.socket.close()
        if fault == "limit":
            return await _send(seat, **_error("rate_limited", retry_after_ms=60))
        if move["seq"] > seat.seq + 1:
            return await _send(seat, **_error("out_of_sequence", next_seq=seat.seq + 1))
        if move["seq"] == seat.seq + 1:
            await self._apply(seat, move, fault)
        if fault == "drop":
            return await seat.socket.close()
        await self._show_board(seat)
        room = seat.room
        if room.phase == "racing" and all(other.status == "cleared" for other in room.seats):
            room.phase = "standings"
            await self._show_room(room)
        return None

    async def _apply(self, seat, move, fault):
        seat.seq += 1
        if fault == "freeze" or seat.status != "racing":
            await _send(seat, **_error("frozen" if fault else "not_racing", seq=seat.seq))
            return
        seat.taps += 2 if fault == "repeat" else 1
        if fault == "forget":
            seat.seq, seat.taps, seat.cells = 0, 0, LAYOUT.opened
        elif fault != "skip":
            outcome = play(LAYOUT, seat.cells, move["action"], move["cell"], classic=False)
            seat.cells, seat.status = outcome.cells, "cleared" if outcome.cleared else "racing"

    async def _show_room(self, room):
        race = {
            "race": room.race,
            "width": LAYOUT.width,
            "height": LAYOUT.height,
            "running": room.phase == "racing",
            "ending": "finished" if room.phase == "standings" else None,
            "standings": None,
        }
        view = {
            "phase": room.phase,
            "host": 0,
            "dealing": False,
            "options": {"size": "easy"},
            "seats": [{"seat": seat.number, "bot": None} for seat in room.seats],
            "next_race": room.race + 1,
            "race": race if room.race else None,
        }
        for seat in room.seats:
            await _send(seat, type="room", **view)

    async def _show_board(self, seat):
        board = {name: getattr(seat, name) for name in ("seq", "taps", "cells", "status")}
        await _send(seat, type="board", race=seat.room.race, **board)


def _error(code, closing=False, **more):
    return {"type": "error", "code": code, "message": code, "closing": closing, **more}


async def _send(seat, /, **message):
    with contextlib.suppress(ConnectionClosed):
        await seat.socket.send(json.dumps(message))

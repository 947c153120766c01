"""A client: the queues of `minedash.resend`, on a socket to a gateway's real session."""

import asyncio
import sys
from collections import defaultdict
from zlib import crc32

import orjson

from minedash.protocol.terms import PROTOCOL_VERSION
from minedash.resend import CommandQueue, MoveQueue
from minedash_gateway.session import Session
from tests.simulation.checks import BrokenPromiseError, RaceHistory
from tests.simulation.servers import GatewayServer

_PING_AFTER_S = 1.0
_RECONNECT_AFTER_S = 2.5


class Socket:
    """In order and whole, as TCP is, until either end closes it. It is the session's `Outbox`."""

    def __init__(self, scheduler, server, player, latency_s):
        self._scheduler, self._server, self._player = scheduler, server, player
        self._latency_s, self._open = latency_s, True
        self._session = Session(server.gateway, None, self, server.process.now())
        server.sockets.append(self)

    def send(self, message):
        if self._open:
            self._scheduler.after(self._latency_s, self._player.on_message, self, message)

    def close(self):
        if self._open:
            self._open = False
            self._server.sockets.remove(self)
            self._scheduler.after(self._latency_s, self._player.on_close, self)

    def write(self, message):
        self._at_gateway(0, lambda: self._session.receive(message, self._server.process.now()))

    def hang_up(self, unnoticed_s):
        self._at_gateway(unnoticed_s, self._session.close)
        self._at_gateway(unnoticed_s, self.close)

    def _at_gateway(self, delay_s, callback):
        self._scheduler.after(self._latency_s + delay_s, self._server.process.receive, callback)


class Player:
    def __init__(self, servers, entry):
        self._servers, self._scheduler, self._rng = servers, servers.scheduler, servers.rng
        client = self._rng.randbytes(8).hex()
        self._entry = {"protocol": PROTOCOL_VERSION, "client": client, **entry}
        self._moves, self._commands = MoveQueue(), CommandQueue(self._rng.getrandbits(48))
        self._socket = None
        self._heard_at = self._connect_at = self._scheduler.now
        self._leaving = self.has_left = False
        self.code = self.seat = self.room = self.board = None
        self.races = defaultdict(RaceHistory)
        self.played_at = float("-inf")
        """When it made the latest move that the rules accepted."""
        self.checksum = 0
        """Of all that it has heard, and when."""

    def __str__(self):
        return f"room {self.code}, seat {self.seat}"

    @property
    def unanswered_moves(self):
        return len(self._moves.pending)

    def move(self, action, cell):
        move = self._moves.add(action, cell, self._scheduler.now)
        self.races[move.race].moves[move.seq] = move
        self._flush()

    async def command(self, kind, **fields):
        """Returns once it is settled. Only commands that the rules allow may be given."""
        self._leaving = kind == "leave"
        command = self._commands.add(kind, fields, self._scheduler.now)
        command.give_up_at = sys.float_info.max  # Or its outcome would be unknown.
        self._flush()
        while command.outcome is None:
            await asyncio.sleep(0.1)
        if command.outcome != "done" and not self._leaving:
            raise BrokenPromiseError(f"{self}: {kind} was {command.outcome}: {command.reply}")

    def tick(self):
        now = self._scheduler.now
        if self._socket is None:
            if now >= self._connect_at and not self.has_left:
                self._connect()
        elif now - self._heard_at > _RECONNECT_AFTER_S:
            self.drop_socket()
        elif now - self._heard_at > _PING_AFTER_S:
            self._socket.write(b'{"type":"ping"}')
        self._moves.tick(now)
        self._commands.tick(now)
        self._flush()

    def drop_socket(self, unnoticed_s=0):
        """False if there is none."""
        if socket := self._socket:
            socket.hang_up(unnoticed_s)
            self.on_close(socket)
        return bool(socket)

    def on_close(self, socket):
        if socket is self._socket:
            self._socket = None
            self._moves.disconnect()
            self._commands.disconnect()

    def on_message(self, socket, data):
        if socket is not self._socket:
            return
        message, now = orjson.loads(data), self._scheduler.now
        self._heard_at = now
        if message["type"] != "welcome":  # A token is random, and steers nothing.
            self.checksum = crc32(b"%a%b" % (now, data), self.checksum)
        answered = self._moves.receive(message, now)
        self._commands.receive(message, now)
        match message["type"]:
            case "welcome":
                self._on_welcome(message)
            case "room":
                self.room = message
            case "board":
                self._on_board(message, answered)
            case "error" if message["closing"]:
                self._on_closing(message)
        self._flush()

    def _connect(self):
        if gateways := self._servers.of(GatewayServer):
            server, latency_s = self._rng.choice(gateways), self._rng.uniform(0.002, 0.08)
            self._socket = Socket(self._scheduler, server, self, latency_s)
            self._heard_at = self._scheduler.now
            self._socket.write(orjson.dumps(self._entry))

    def _flush(self):
        if self._socket:
            for unsent in (*self._commands.take_unsent(), *self._moves.take_unsent()):
                self._socket.write(unsent.encode())

    def _on_welcome(self, welcome):
        self.code, self.seat = welcome["code"], welcome["seat"]
        kept = {name: self._entry[name] for name in ("protocol", "client")}
        self._entry = {"type": "rejoin", "code": self.code, "token": welcome["token"], **kept}

    def _on_board(self, board, answered):
        history = self.races[board["race"]]
        if answered and board["taps"] > history.boards[-1].taps:
            self.played_at = answered[0].due_at
        history.note_board(self, board)
        self.board = board

    def _on_closing(self, error):
        self.drop_socket()
        if "retry_after_ms" in error:
            self._connect_at = self._scheduler.now + error["retry_after_ms"] / 1000
        elif self._leaving:
            self.has_left = True
        else:
            raise BrokenPromiseError(f"{self} was put out: {error['code']}")

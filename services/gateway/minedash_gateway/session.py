"""One client's conversation: validate each message, count it against the limits, pass it on."""

import secrets
from dataclasses import dataclass, field
from typing import Protocol

import orjson

from minedash.bus.link import Channel, Link
from minedash.bus.wire import Enter
from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Pong, Welcome, answer_views, error_view
from minedash.protocol.terms import PROTOCOL_VERSION
from minedash.runtime.metrics import REFUSALS
from minedash_gateway.announcer import Announcer
from minedash_gateway.limits import Address, Limits, address_digest
from minedash_gateway.settings import Settings

# A client that is refused this often in a row is not listening, and costs more than it sends.
_MAX_REFUSALS_IN_A_ROW = 1_000
_WRONG_GUESSES = ("room_not_found", "bad_token")


@dataclass(frozen=True)
class Gateway:
    """What all of a gateway's sessions share."""

    settings: Settings
    link: Link
    limits: Limits
    build: str
    announcer: Announcer = field(default_factory=Announcer)


class Outbox(Protocol):
    """The way to the client. Neither call waits."""

    def send(self, message: bytes) -> None: ...

    def close(self) -> None: ...


class Session:
    def __init__(self, gateway: Gateway, address: Address, outbox: Outbox, now: float) -> None:
        self._gateway, self._address, self._outbox = gateway, address, outbox
        self.deliver = outbox.send  # The busiest path, so with no call in between.
        self._opened_at = now
        self._actions = gateway.limits.action_bucket(now)
        self._refusals_in_a_row = 0
        self._channel: Channel | None = None
        self._token = ""
        self._rejoining = False
        self._over = False

    def receive(self, data: bytes, now: float) -> None:
        if self._over:
            return
        message = None
        try:
            try:
                message = client.parse_message(data, self._gateway.settings.max_message_bytes)
            finally:
                self._actions.take(now)
            if type(message) is client.Move and self._channel and self._channel.admitted:
                self._gateway.link.forward_move(self._channel, message, data)
            else:
                self._handle(message)
            self._refusals_in_a_row = 0
        except RefusalError as refusal:
            self._refusals_in_a_row += 1
            failed_to_enter = self._channel is None and not isinstance(message, client.Command)
            if failed_to_enter or self._refusals_in_a_row > _MAX_REFUSALS_IN_A_ROW:
                self.turn_away(refusal)
            else:
                self._refuse(refusal, message, data)

    def check_deadline(self, now: float) -> None:
        late = (
            self._channel is None and now - self._opened_at > self._gateway.settings.entry_timeout_s
        )
        if late and not self._over:
            self.turn_away(RefusalError("entry_timeout", retry_after_ms=0))

    def turn_away(self, refusal: RefusalError) -> None:
        REFUSALS.labels(refusal.code).inc()
        self._say_last(orjson.dumps(error_view(refusal, closing=True)))

    def close(self) -> None:
        self._over = True
        if self._channel:
            self._gateway.link.close(self._channel)
            self._channel = None

    def admitted(self, code: str, seat: int | None) -> None:
        welcome = Welcome(
            type="welcome",
            protocol=PROTOCOL_VERSION,
            build=self._gateway.build,
            code=code,
            seat=seat,
            token=None if seat is None else self._token,
            command_ids=True,
        )
        if notice := self._gateway.announcer.notice:
            welcome["notice"] = notice
        self._outbox.send(orjson.dumps(welcome))

    def tell_if_admitted(self, message: bytes) -> None:
        if self._channel and self._channel.admitted:
            self._outbox.send(message)

    def dismissed(self, error: bytes) -> None:
        admitted = self._channel and self._channel.admitted
        try:
            if not admitted and orjson.loads(error)["code"] in _WRONG_GUESSES:
                self._count_wrong_guess()
        except RefusalError as refusal:
            self.turn_away(refusal)
        else:
            self._say_last(error)

    def _say_last(self, error: bytes) -> None:
        self._outbox.send(error)
        self._outbox.close()
        self.close()

    def _count_wrong_guess(self) -> None:
        """A right token is never held up; so a wrong one must not tell which codes are in use."""
        failed_joins = self._gateway.limits.failed_joins
        if self._rejoining:
            failed_joins.check(self._address)
        failed_joins.spend(self._address)

    def _handle(self, message: client.ClientMessage) -> None:
        if isinstance(message, client.EntryMessage):
            self._enter(message)
        elif isinstance(message, client.Ping):
            for view in answer_views(message.id, Pong(type="pong")):
                self._outbox.send(orjson.dumps(view))
        elif self._channel and self._channel.admitted:
            if isinstance(message, client.ShareRace):
                self._gateway.limits.shares.take(self._address)
            self._gateway.link.send(self._channel, message)
        else:
            raise RefusalError.of("not_entered")

    def _enter(self, entry: client.Entry) -> None:
        if self._channel:
            raise RefusalError.of("already_entered")
        limits = self._gateway.limits
        self._token = secrets.token_urlsafe(24)
        if isinstance(entry, client.NewRoomEntry):
            limits.open_room(self._address)
        elif isinstance(entry, client.Rejoin):
            self._token, self._rejoining = entry.token, True
        else:
            limits.join_room(self._address)
        if entry.client is None:
            # The link may repeat this entry, and that must not take a second seat.
            made_up = client.UNNAMED_CLIENT + secrets.token_urlsafe(16)
            entry = entry.model_copy(update={"client": made_up})
        code = None if isinstance(entry, client.NewRoomEntry) else entry.code
        handshake = Enter(entry=entry, token=self._token, address=address_digest(self._address))
        self._channel = self._gateway.link.open(self, code, handshake)

    def _refuse(
        self, refusal: RefusalError, message: client.ClientMessage | None, data: bytes
    ) -> None:
        REFUSALS.labels(refusal.code).inc()
        is_readable = len(data) <= self._gateway.settings.max_message_bytes
        error = error_view(refusal, command_id=client.id_of(data) if is_readable else None)
        if isinstance(message, client.Move):
            error["seq"] = message.seq
        self._outbox.send(orjson.dumps(error))

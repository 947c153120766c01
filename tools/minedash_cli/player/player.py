"""A session that can be scripted: do something, then wait until something is so."""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Generator
from typing import Any, Literal, Self, TypeVar

from minedash.board.cells import FLAG
from minedash.board.moves import Action
from minedash.protocol.errors import RefusalError
from minedash.protocol.server import Error, RaceView, ServerMessage
from minedash.protocol.terms import Phase
from minedash.resend import Move
from minedash_cli.player.link import UnreachableError
from minedash_cli.player.session import Observer, Session
from minedash_cli.player.solver import Solver

T = TypeVar("T")

TIMEOUT_S = 15.0
_KEPT_REPLIES = 256
_REPLIES = ("error", "hint", "review", "shared", "pong")
_DONE = re.compile(rb'{"type":"done","id":(\d+)}')


class Player(Session, Observer):
    """`await Player(url, "join", code=code)` enters a room; so does `async with`."""

    def __init__(
        self,
        url: str,
        kind: Literal["create", "join", "rejoin", "watch", "restore", "challenge"] = "create",
        /,
        *,
        record: bool = False,
        reconnect: bool = True,
        patient: bool = False,
        timeout_s: float = TIMEOUT_S,
        **fields: Any,
    ) -> None:
        """A `patient` player retries its first entry too, if the server is down or busy."""
        super().__init__(url, {"type": kind, **fields}, self)
        self.received: list[bytes] = []
        self.sent: list[bytes] = []
        self.acknowledged: list[Move] = []
        """Like `received` and `sent`, filled only with `record`."""
        self.replies: deque[Any] = deque(maxlen=_KEPT_REPLIES)
        """Errors, hints, reviews, shares and pongs that `expect` has not yet taken."""
        self.welcomes = 0
        self.timeout_s = timeout_s
        self._record, self._reconnect, self._patient = record, reconnect, patient
        self._refusal: Error | None = None
        self._waiters: list[Callable[[], None]] = []

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        if self.welcome:
            return self
        self.start()
        try:
            await self.wait_for(lambda: self.room or self.closed, "a welcome")
        except TimeoutError:
            self.stop()
        except BaseException:
            self.stop()
            raise
        if self.room:
            return self
        await self.close()
        if error := self._refusal:
            retry_after_ms = error.get("retry_after_ms")
            raise RefusalError(error["code"], error["message"], retry_after_ms=retry_after_ms)
        raise UnreachableError(f"Cannot reach {self.link.url}: {self.link.failure or 'no answer'}")

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self.stop()
        self._wake()
        await self.link.stopped()

    @property
    def code(self) -> str:
        assert self.welcome
        return self.welcome["code"]

    @property
    def seat(self) -> int | None:
        return self.welcome and self.welcome["seat"]

    @property
    def token(self) -> str | None:
        return self.welcome and self.welcome["token"]

    @property
    def phase(self) -> Phase | None:
        return self.room and self.room["phase"]

    @property
    def race(self) -> RaceView | None:
        return self.room and self.room["race"]

    @property
    def cells(self) -> str | None:
        """The board of the room's current race, unless it is withheld."""
        race, board = self.race, self.board
        return board["cells"] if race and board and board["race"] == race["race"] else None

    async def wait_for(
        self, condition: Callable[[], T | None], what: str = "", timeout_s: float | None = None
    ) -> T:
        """The first true value of `condition`, which is tried after every message."""
        if value := condition():
            return value
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def check() -> None:
            if not result.done():
                try:
                    if value := condition():
                        result.set_result(value)
                except Exception as error:
                    result.set_exception(error)

        self._waiters.append(check)
        timeout_s = timeout_s or self.timeout_s
        try:
            return await asyncio.wait_for(result, timeout_s)
        except TimeoutError:
            what = what or _source_of(condition)
            raise TimeoutError(f"Waited {timeout_s:g} s for {what}. {self!r}") from None
        finally:
            self._waiters.remove(check)

    async def wait_phase(self, phase: Phase, timeout_s: float | None = None) -> None:
        await self.wait_for(lambda: self.phase == phase, f"the {phase} phase", timeout_s)

    async def wait_board(self, timeout_s: float | None = None) -> str:
        """The cells, once a race is on and they are shown."""
        return await self.wait_for(
            lambda: self.cells if self.phase == "racing" else None, "a board", timeout_s
        )

    async def expect(self, kind: str, /, timeout_s: float | None = None, **fields: Any) -> Any:
        """Take the oldest reply of this type that has these fields, waiting if need be."""
        wanted = {"type": kind, **fields}

        def find() -> Any:
            return next((reply for reply in self.replies if wanted.items() <= reply.items()), None)

        reply = await self.wait_for(find, str(wanted), timeout_s)
        self.replies.remove(reply)
        return reply

    async def play(self, action: Action, cell: int) -> Move:
        """Make a move and wait for its answer."""
        move = self.move(action, cell)
        await self.settle()
        return move

    async def settle(self, timeout_s: float | None = None) -> None:
        await self.wait_for(lambda: not self.moves.pending, "every move's answer", timeout_s)

    async def solve(self, moves: int | None = None, pace_s: float = 0) -> None:
        """Uncover provably safe cells until the board or the race is over, or for so many moves.

        It sits out countdowns, pauses, freezes and outages.
        """
        await self.wait_board()
        race = self.race
        assert race
        solver = Solver(race["width"], race["height"])

        def is_over() -> bool:
            now, board = self.race, self.board
            if not now or not board or now["race"] != race["race"] or now["ending"]:
                return True
            return board["status"] != "racing"

        while moves is None or moves > 0:
            await self.wait_for(lambda: is_over() or self.cells, "the board to show")
            cells = self.cells
            if is_over() or cells is None:
                return
            if (cell := solver.deduce(cells)) is None:
                raise LookupError(f"The numbers prove no cell safe. {self!r}")
            if cells[cell] == FLAG:
                self.move("unmark", cell)
            if (await self.play("uncover", cell)).refusal:
                await asyncio.sleep(0.1)  # The end of a freeze is not announced.
            elif moves is not None:
                moves -= 1
            await asyncio.sleep(pace_s)

    def _write(self, text: bytes) -> bool:
        sent = super()._write(text)
        if sent and self._record:
            self.sent.append(text)
        return sent

    def _on_text(self, text: bytes) -> None:
        if self._record and not self._is_own_receipt(text):
            self.received.append(text)
        super()._on_text(text)

    def _is_own_receipt(self, text: bytes) -> bool:
        """A `done` that the script did not ask for, and that says nothing else."""
        done = _DONE.fullmatch(text)
        return bool(done and self.commands.has_issued(int(done[1])))

    def on_message(self, message: ServerMessage) -> None:
        if message["type"] in _REPLIES:
            self.replies.append(message)
        if message["type"] == "welcome":
            self.welcomes += 1
        elif message["type"] == "error" and message["closing"]:
            self._refusal = message
        self._wake()

    def on_answered(self, moves: list[Move]) -> None:
        if self._record:
            self.acknowledged += moves

    def on_drop(self) -> None:
        if not (self._reconnect if self.welcome else self._patient):
            self.stop()
        self._wake()

    def _wake(self) -> None:
        for check in self._waiters:
            check()

    def __repr__(self) -> str:
        race, board = self.race, self.board
        state = {
            "room": self.welcome and self.code,
            "seat": self.seat,
            "connected": self.connected,
            "available": self.available,
            "link_failure": self.link.failure,
            "phase": self.phase,
            "race": race and {k: v for k, v in race.items() if k not in ("racers", "standings")},
            "board": board and {k: v for k, v in board.items() if k != "save"},
            "unanswered": [move.seq for move in self.moves.pending],
            "commands": [command.kind for command in self.commands.pending],
            "errors": [reply["code"] for reply in self.replies if reply["type"] == "error"][-5:],
        }
        return f"Player({', '.join(f'{name}={value}' for name, value in state.items())})"


def _source_of(condition: Callable[[], object]) -> str:
    code = getattr(condition, "__code__", None)
    return f"the condition at {code.co_filename}:{code.co_firstlineno}" if code else "a condition"

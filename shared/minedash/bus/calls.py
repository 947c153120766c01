"""Questions that one service asks any replica of another, with their answers' types."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from types import NoneType
from typing import Generic, TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

from minedash.board.layout import Layout
from minedash.board.sizes import Shape, Size
from minedash.bus import subjects
from minedash.bus.fair_queue import Asker
from minedash.bus.interface import Bus, Reply
from minedash.protocol.errors import RefusalError
from minedash.protocol.review import Lesson, Proof, ProofStep, Puzzle, Review
from minedash.protocol.server import Notice, SharedRace
from minedash.protocol.tables import ChallengeTable, Daily, RunReplay
from minedash.protocol.terms import Animal
from minedash.rules.model.record import RaceRecord

log = logging.getLogger(__name__)

Q = TypeVar("Q")
A = TypeVar("A")

_ANSWERED, _REFUSED = b"+", b"-"
_ANYONE = Asker()
_MAX_IN_PROGRESS = 2048
"""A last resort, being first come, first served. A handler's `FairQueue` fills long before."""


class NotOwnerError(Exception):
    """The question is for another replica, which has heard it too."""


class Call(Generic[Q, A]):
    def __init__(self, subject: str, question: type[Q], answer: type[A], timeout_s: float) -> None:
        self._subject = subject
        self._question = TypeAdapter(question)
        self._answer = TypeAdapter(answer)
        self._timeout_s = timeout_s

    async def ask(self, bus: Bus, question: Q) -> A:
        """The answer; or the other side's refusal, which is `unavailable` if none comes."""
        reply = await bus.request(
            self._subject, self._question.dump_json(question), self._timeout_s
        )
        if reply is None:
            raise RefusalError("unavailable")
        if reply.startswith(_REFUSED):
            raise RefusalError(**orjson.loads(reply[1:]))
        try:
            return self._answer.validate_json(reply[1:])
        except ValidationError:
            # Half-way through an upgrade, the other side may be another release.
            raise RefusalError("unavailable") from None

    async def serve(
        self, bus: Bus, handler: Callable[[Q], Awaitable[A]], *, hear_all: bool = False
    ) -> None:
        """Answer as one of any number of replicas. A slow answer does not hold up the next."""
        in_progress: set[asyncio.Task[None]] = set()

        async def answer(question: bytes, reply: Reply) -> None:
            try:
                result = await handler(self._question.validate_json(question))
                await reply(_ANSWERED + self._answer.dump_json(result))
            except NotOwnerError:
                pass
            except RefusalError as refusal:
                await _refuse(reply, refusal)
            except Exception:
                log.exception("call failed", extra={"subject": self._subject})
                await _refuse(reply, RefusalError("internal"))

        async def receive(question: bytes, reply: Reply) -> None:
            if len(in_progress) >= _MAX_IN_PROGRESS:
                await _refuse(reply, RefusalError("busy"))
                return
            task = asyncio.create_task(answer(question, reply))
            in_progress.add(task)
            task.add_done_callback(in_progress.discard)

        await bus.serve(self._subject, receive, hear_all=hear_all)


async def _refuse(reply: Reply, refusal: RefusalError) -> None:
    # Release 1.0 fails on any other field, so the key is found again from the sentence.
    fields = {name: getattr(refusal, name) for name in ("code", "message", "retry_after_ms")}
    await reply(_REFUSED + orjson.dumps(fields))


@dataclass(frozen=True)
class RaceBoardQuery:
    size: Size
    asker: Asker = _ANYONE
    shape: Shape | None = None
    """Of a custom board."""


@dataclass(frozen=True)
class ClassicBoardQuery:
    size: Size
    first_cell: int
    no_guess: bool
    asker: Asker = _ANYONE
    shape: Shape | None = None
    """Of a custom board."""


@dataclass(frozen=True)
class HintQuery:
    width: int
    height: int
    mines: int
    cells: str
    asker: Asker = _ANYONE


class FoundHint(Proof):
    """Flat, so that the rooms of release 1.0 can read it as a proof."""

    steps: list[ProofStep]


@dataclass(frozen=True)
class PuzzleQuery:
    lesson: Lesson


@dataclass(frozen=True)
class ReviewQuery:
    record: RaceRecord
    """Holds only the racer to review."""
    asker: Asker = _ANYONE


@dataclass(frozen=True)
class ShareQuery:
    share: str
    address: str = ""


@dataclass(frozen=True)
class SharedReviewQuery:
    share: str
    seat: int
    address: str = ""


@dataclass(frozen=True)
class DailyQuery:
    day: str | None
    """None for today, without its rows."""
    key: str | None
    address: str = ""


@dataclass(frozen=True)
class RunQuery:
    day: str
    run: str
    key: str | None
    address: str = ""


@dataclass(frozen=True)
class NameQuery:
    day: str
    key: str | None
    name: str | None
    animal: Animal | None
    address: str = ""


@dataclass(frozen=True)
class ChallengeTableQuery:
    share: str
    key: str | None
    address: str = ""


@dataclass(frozen=True)
class CurrentNotice:
    notice: Notice | None


DEAL_BUDGET_S = 1.5
"""What boardgen may spend on a board that is made to order, with the wait for its turns."""

DEAL_RACE = Call(subjects.RACE_BOARDS, RaceBoardQuery, Layout, DEAL_BUDGET_S + 0.2)
DEAL_CLASSIC = Call(subjects.CLASSIC_BOARDS, ClassicBoardQuery, Layout, DEAL_BUDGET_S + 0.2)
FIND_HINT = Call(subjects.HINTS, HintQuery, FoundHint, timeout_s=3)
FIND_PUZZLE = Call(subjects.PUZZLES, PuzzleQuery, Puzzle, timeout_s=3)
REVIEW_RACER = Call(subjects.REVIEWS, ReviewQuery, Review, timeout_s=15)
READ_SHARE = Call(subjects.SHARE_QUERIES, ShareQuery, SharedRace, timeout_s=3)
REVIEW_SHARE = Call(subjects.SHARE_REVIEWS, SharedReviewQuery, Review, timeout_s=20)
READ_DAILY = Call(subjects.DAILY_QUERIES, DailyQuery, Daily, timeout_s=5)
REPLAY_RUN = Call(subjects.DAILY_REPLAYS, RunQuery, RunReplay, timeout_s=20)
NAME_RUN = Call(subjects.DAILY_NAMES, NameQuery, Daily, timeout_s=5)
READ_CHALLENGE_TABLE = Call(
    subjects.CHALLENGE_TABLES, ChallengeTableQuery, ChallengeTable, timeout_s=5
)
READ_ANNOUNCEMENT = Call(subjects.ANNOUNCEMENT_QUERIES, NoneType, CurrentNotice, timeout_s=2)

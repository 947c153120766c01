"""Long work, written as a generator that yields wherever it may be put aside."""

import time
from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[None, None, Result]


def advance(steps: Steps[Result], seconds: float) -> Result | None:
    """The result, or None if there is more to do after so long."""
    until = time.monotonic() + seconds
    try:
        while True:
            next(steps)
            if time.monotonic() >= until:
                return None
    except StopIteration as end:
        result: Result = end.value
        return result


def finish(steps: Steps[Result]) -> Result:
    result = advance(steps, float("inf"))
    assert result is not None
    return result

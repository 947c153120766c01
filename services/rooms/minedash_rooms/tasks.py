"""Background calls to the store, so that a node which is slow holds up nothing but its own."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class KeyedTasks:
    """At most one task runs under each key."""

    def __init__(self, group: asyncio.TaskGroup) -> None:
        self._group = group
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def is_running(self, key: str) -> bool:
        return key in self._tasks

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks.values())

    def start(self, key: str, work: Callable[[], Coroutine[Any, Any, None]]) -> asyncio.Task[None]:
        """Returns the task that is running already, if there is one."""

        async def run() -> None:
            try:
                await work()
            finally:
                del self._tasks[key]

        if key not in self._tasks:
            self._tasks[key] = self._group.create_task(run())
        return self._tasks[key]

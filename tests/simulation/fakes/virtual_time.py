"""One queue of events for everything, and an event loop on it for each simulated process."""

import asyncio
import contextvars
from heapq import heappop, heappush
from itertools import count

from minedash.protocol.errors import RefusalError


class Scheduler:
    """Time jumps from one event to the next. Those due together run in the order they were set."""

    def __init__(self):
        self.now = 0.0
        self._events = []
        self._order = count()

    def at(self, when, callback, *arguments):
        heappush(self._events, (max(when, self.now), next(self._order), callback, arguments))

    def after(self, delay_s, callback, *arguments):
        self.at(self.now + delay_s, callback, *arguments)

    def run_for(self, duration_s):
        events, until = self._events, self.now + duration_s
        try:
            while events and events[0][0] <= until:
                self.now, _, callback, arguments = heappop(events)
                callback(*arguments)
        finally:
            asyncio._set_running_loop(None)
        self.now = until


class Process(asyncio.AbstractEventLoop):
    """An event loop that can stall and crash. It is also the process's `Clock`.

    An exception in any of its callbacks or tasks comes out of `Scheduler.run_for`.
    """

    def __init__(self, scheduler, clock_offset_s=0.0):
        self.alive = True
        self._scheduler, self._clock_offset_s = scheduler, clock_offset_s
        self._stalled_until = 0.0
        self._backlog = []
        self._tasks = {}

    def stall(self, duration_s):
        self._stalled_until = max(self._stalled_until, self._scheduler.now + duration_s)
        self._scheduler.at(self._stalled_until, self._wake)

    def crash(self):
        """Its tasks unwind, only to be tidy: the bus and the store no longer hear it."""
        self.alive, self._stalled_until = False, 0.0
        for task in list(self._tasks):
            task.cancel()
        self._scheduler.after(0, self._wake)

    def receive(self, callback, *arguments):
        """Something arrives from outside."""
        if self.alive:
            self._run(None, callback, arguments)

    def time(self):
        return self._scheduler.now + self._clock_offset_s

    now = time
    sleep = staticmethod(asyncio.sleep)

    def call_soon(self, callback, *arguments, context=None):
        return self.call_later(0, callback, *arguments, context=context)

    def call_at(self, when, callback, *arguments, context=None):
        return self.call_later(when - self.time(), callback, *arguments, context=context)

    def call_later(self, delay, callback, *arguments, context=None):
        context = contextvars.copy_context() if context is None else context
        timer = asyncio.TimerHandle(self.time() + delay, callback, arguments, self, context)
        self._scheduler.after(delay, self._run, timer, context.run, (callback, *arguments))
        return timer

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coroutine, **options):
        task = asyncio.Task(coroutine, loop=self, **options)
        self._tasks[task] = None
        task.add_done_callback(self._on_task_done)
        return task

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def call_exception_handler(self, context):
        if self.alive:
            raise RuntimeError(context["message"]) from context.get("exception")

    def _timer_handle_cancelled(self, handle):
        pass

    def _on_task_done(self, task):
        del self._tasks[task]
        error = None if task.cancelled() else task.exception()
        # A refusal is a job's answer, for whoever awaits it to pass on.
        if error and not isinstance(error, RefusalError) and self.alive:
            raise error

    def _run(self, timer, callback, arguments):
        if self._scheduler.now < self._stalled_until or self._backlog:
            self._backlog.append((timer, callback, arguments))
        elif timer is None or not timer.cancelled():
            asyncio._set_running_loop(self)
            callback(*arguments)

    def _wake(self):
        backlog, self._backlog = self._backlog, []
        for waiting in backlog:
            self._run(*waiting)

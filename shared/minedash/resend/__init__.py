"""A client's side of "nothing is lost, and nothing lands twice", without I/O or a clock.

The browser has the same two queues, and `tests/transcripts` holds both to one behaviour.
Times are seconds on any steady clock. The owner of a queue calls:

    add(…)                  for each new move or command
    receive(message, now)   for every message from the server
    disconnect()            when the socket is lost
    tick(now)               at `wake_at`, or as often as it likes

and after each of these, sends whatever `take_unsent()` returns.
"""

from minedash.resend.commands import Command, CommandQueue
from minedash.resend.moves import Move, MoveQueue

__all__ = ["Command", "CommandQueue", "Move", "MoveQueue"]

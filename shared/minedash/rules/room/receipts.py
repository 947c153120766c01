"""A command with an `id` is answered, and takes effect once however often it is sent.

The seat keeps a receipt for each of its latest such commands, which is stored in the same commit
as the effect. So after any fault either both exist or neither does, and a repeat gets the first
answer again. Queries change nothing, and are simply run again.
"""

from zlib import crc32

from minedash.protocol import client
from minedash.protocol.errors import RefusalError
from minedash.protocol.terms import COMMAND_WINDOW
from minedash.rules.model.events import Done, SeatChanged, Step
from minedash.rules.model.room import Connection, Receipt, Seat
from minedash.rules.room import commands


def handle_once(step: Step, seat: Seat, connection: Connection, command: client.Command) -> None:
    if command.id is None or isinstance(command, client.Query):
        commands.handle(step, seat, command)
        return
    # An id that comes back on another command is a new use of it.
    key = command.id, crc32(command.model_dump_json().encode())
    earlier_events = len(step.events)
    receipt = next((each for each in seat.receipts if each[:2] == key), None)
    if receipt is None:
        receipt = Receipt(*key, None, {})
        try:
            commands.handle(step, seat, command)
        except RefusalError as refusal:
            receipt = Receipt(*key, refusal.key, refusal.params)
        seat.receipts = [*seat.receipts, receipt][-COMMAND_WINDOW:]
        step.events.append(SeatChanged())
    if receipt.refusal:
        raise RefusalError.of(receipt.refusal, receipt.params)
    # Ahead of the effects, since that of `leave` is to close the connection.
    step.events.insert(earlier_events, Done(connection, command.id))

"""Short cuts for the two WebSocket frames that make up nearly all traffic (RFC 6455, 5.2).

The library's general parser and writer take a seventh of a busy gateway's time. They still get
every other frame.
"""

from functools import lru_cache

from websockets.frames import Frame, Opcode

_WHOLE_TEXT = 0x81
_MASKED = 0x80
# The second byte holds a length below this. Otherwise two or eight bytes of length follow it.
_TWO_BYTE_LENGTH = 126
_CLIENT_HEADER_BYTES = 6


def lone_short_text(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one short text frame from a client."""
    length = len(data) - _CLIENT_HEADER_BYTES
    if 0 < length < _TWO_BYTE_LENGTH and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length:
        mask, masked = data[2:_CLIENT_HEADER_BYTES], data[_CLIENT_HEADER_BYTES:]
        repeated_mask = (mask * (length // 4 + 1))[:length]
        return (int.from_bytes(masked) ^ int.from_bytes(repeated_mask)).to_bytes(length)
    return None


def least_bytes_taken(frame: Frame) -> int:
    """By a client's frame. One that spelt its length out needlessly took more."""
    length = len(frame.data)
    length_bytes = 0 if length < _TWO_BYTE_LENGTH else 2 if length < 2**16 else 8
    return _CLIENT_HEADER_BYTES + length_bytes + length


def ping_frame(payload: bytes) -> bytes:
    return Frame(Opcode.PING, payload).serialize(mask=False)


@lru_cache(maxsize=1)
def text_frame(message: bytes) -> bytes:
    """A message for a whole room comes once for each socket, and is framed only the first time."""
    length = len(message)
    if _TWO_BYTE_LENGTH <= length < 2**16:
        return b"%c%c%b%b" % (_WHOLE_TEXT, _TWO_BYTE_LENGTH, length.to_bytes(2), message)
    return Frame(Opcode.TEXT, message).serialize(mask=False)

"""The frames that the gateway sends (RFC 6455, 5.2).

They are built here, not by picows, so that several can go in one write, and so that a message for
a whole room is framed only once.
"""

from functools import lru_cache

_WHOLE_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
# The second byte holds a length below the first of these. Otherwise it says how long the length is.
_TWO_BYTE_LENGTH, _EIGHT_BYTE_LENGTH = 126, 127


def ping_frame(payload: bytes) -> bytes:
    return _frame(_PING, payload)


def pong_frame(payload: bytes) -> bytes:
    return _frame(_PONG, payload)


@lru_cache(maxsize=1)
def text_frame(message: bytes) -> bytes:
    return _frame(_WHOLE_TEXT, message)


def _frame(kind: int, payload: bytes) -> bytes:
    length = len(payload)
    if length < _TWO_BYTE_LENGTH:
        return b"%c%c%b" % (kind, length, payload)
    if length < 2**16:
        return b"%c%c%b%b" % (kind, _TWO_BYTE_LENGTH, length.to_bytes(2), payload)
    return b"%c%c%b%b" % (kind, _EIGHT_BYTE_LENGTH, length.to_bytes(8), payload)

"""Percentiles of any number of durations, in fixed memory.

The buckets and the encoding are HdrHistogram's, for microseconds at two significant digits, so its
tools read these. Its Python package is not used because it has no wheel for an Intel Mac.
"""

import base64
import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator

from typing_extensions import TypedDict

_DIGITS = 2
_BITS = 7
"""Each doubling has 2**7 buckets, so none is wider than 0.8%."""
_MOST_BUCKETS = 64 << _BITS
_HOUR_US = 3_600_000_000

_ENVELOPE, _ENVELOPE_COOKIE = struct.Struct(">II"), 0x1C849314
_HEADER, _HEADER_COOKIE = struct.Struct(">IIIIQQd"), 0x1C849313
_MOST_BYTES = _HEADER.size + 9 * _MOST_BUCKETS


class Percentiles(TypedDict):
    """In milliseconds. Null if nothing was measured."""

    p50: float | None
    p95: float | None
    p99: float | None
    max: float | None


class Histogram:
    """A percentile is the top of its bucket, so it never flatters."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, int] = defaultdict(int)

    def add(self, seconds: float) -> None:
        us = math.ceil(seconds * 1e6)
        shift = (us >> (_BITS + 1)).bit_length()
        self._buckets[(shift << _BITS) + (us >> shift)] += 1

    def __add__(self, other: "Histogram") -> "Histogram":
        both = Histogram()
        both._buckets.update(self._buckets)
        for bucket, count in other._buckets.items():
            both._buckets[bucket] += count
        return both

    @property
    def count(self) -> int:
        return sum(self._buckets.values())

    def percentile_ms(self, percent: int) -> float | None:
        rank = math.ceil(self.count * percent / 100)
        for bucket, count in sorted(self._buckets.items()):
            rank -= count
            if rank <= 0:
                return round(_top_us(bucket) / 1000, 2)
        return None

    def percentiles(self) -> Percentiles:
        at = self.percentile_ms
        return Percentiles(p50=at(50), p95=at(95), p99=at(99), max=at(100))

    def encode(self) -> str:
        """The compressed V2 format: each bucket's count, with -N for N empty ones in a row."""
        counts, following = bytearray(), 0
        for bucket, count in sorted(self._buckets.items()):
            if bucket > following:
                counts += _zigzag(following - bucket)
            counts += _zigzag(count)
            following = bucket + 1
        highest_us = max(_HOUR_US, _top_us(following))
        header = _HEADER.pack(_HEADER_COOKIE, len(counts), 0, _DIGITS, 1, highest_us, 1.0)
        packed = zlib.compress(header + counts)
        return base64.b64encode(_ENVELOPE.pack(_ENVELOPE_COOKIE, len(packed)) + packed).decode()

    @staticmethod
    def decode(text: str) -> "Histogram":
        try:
            packed = base64.b64decode(text, validate=True)[_ENVELOPE.size :]
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(packed, _MOST_BYTES)
            cookie, _, _, digits, lowest_us, _, _ = _HEADER.unpack_from(data)
        except (ValueError, TypeError, zlib.error, struct.error):
            raise ValueError("not a histogram") from None
        histogram, bucket = Histogram(), 0
        for count in _unzigzag(data[_HEADER.size :]):
            if count > 0:
                histogram._buckets[bucket] = count
            bucket += max(-count, 1)
        is_ours = (cookie, digits, lowest_us) == (_HEADER_COOKIE, _DIGITS, 1)
        if not (is_ours and unpacker.eof and bucket <= _MOST_BUCKETS):
            raise ValueError("not a whole histogram of two significant digits")
        return histogram


def _top_us(bucket: int) -> int:
    shift = max((bucket >> _BITS) - 1, 0)
    return ((bucket - (shift << _BITS) + 1) << shift) - 1


def _zigzag(number: int) -> bytearray:
    """The sign in the lowest bit, then seven bits to a byte."""
    rest, encoded = 2 * number if number >= 0 else -2 * number - 1, bytearray()
    while rest >= 0x80:
        encoded.append(rest & 0x7F | 0x80)
        rest >>= 7
    encoded.append(rest)
    return encoded


def _unzigzag(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield -(number + 1) // 2 if number & 1 else number // 2
            number = shift = 0

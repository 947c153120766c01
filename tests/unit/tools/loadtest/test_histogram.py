import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minedash_cli.loadtest.measuring.histogram import Histogram
from tests.support.load_testing import histogram_of

# By the hdrhistogram package, 0.10.8: 100 µs once, 101 µs 300 times, 5 ms once and 2 s twice.
WRITTEN_BY_HDR_HISTOGRAM = "HISTFAAAACt4nJNpmSzMwMDAzQABTFCaEURcm7yEwf4DROA4I9MNltdcTGsFWQCb1Qfw"

milliseconds = st.lists(st.floats(0, 1e8))


def test_percentiles_are_at_most_one_percent_high_and_never_low():
    assert Histogram().percentiles()["p99"] is None
    percentiles = histogram_of(range(1, 1001)).percentiles()
    for name, exact in {"p50": 500, "p95": 950, "p99": 990, "max": 1000}.items():
        assert exact <= percentiles[name] <= exact * 1.01


@given(milliseconds, milliseconds)
def test_two_that_were_stored_add_up_to_the_one_that_saw_everything(first, second):
    a, b = (Histogram.decode(histogram_of(each).encode()) for each in (first, second))
    assert (a + b).encode() == histogram_of(first + second).encode()
    assert (a + b).count == len(first + second)


def test_it_reads_and_writes_what_hdr_histogram_does():
    def unpacked(text):
        data = base64.b64decode(text)
        return data[:4], zlib.decompress(data[8:])

    ours = histogram_of([0.0995, *[0.1005] * 300, 5, 2000, 2000])
    assert unpacked(ours.encode()) == unpacked(WRITTEN_BY_HDR_HISTOGRAM)
    assert Histogram.decode(WRITTEN_BY_HDR_HISTOGRAM).percentile_ms(100) == 2007.04


@pytest.mark.parametrize("text", ["", "é", None, 7, WRITTEN_BY_HDR_HISTOGRAM[:-4]])
def test_what_is_not_a_whole_histogram_is_refused(text):
    with pytest.raises(ValueError, match="histogram"):
        Histogram.decode(text)

import re
from xml.etree import ElementTree

import pytest

from minedash_cli.loadtest.plan import Thresholds
from minedash_cli.loadtest.reporting.chart import Line, time_chart
from minedash_cli.loadtest.reporting.page import render_page
from tests.support.load_testing import measurement_of, result_of


@pytest.mark.parametrize("latencies_ms", [[], [0], [3, 40, 500]])
def test_the_page_has_three_charts_and_loads_nothing(latencies_ms):
    page = render_page(result_of(measurement_of(latencies_ms)), Thresholds(100, 0, 50))
    charts = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page)]
    names = [chart.get("aria-label").partition(",")[0] for chart in charts]
    assert names == ["Players", "Rate", "Latency"]
    assert not re.search(r'<script|src=|url\(|@import|href="(?!data:)', page)


def test_what_the_server_said_is_shown_as_text():
    measurement = measurement_of([1], errors=["<b>"])
    measurement.departures.cut_off, measurement.departures.refusal = 1, "<b>"
    result = result_of(measurement) | {"server_version": "<b>"}
    page = render_page(result, Thresholds())
    assert (page.count("<b>"), page.count("&lt;b&gt;")) == (0, 3)
    assert "Failed" in page


def test_a_line_breaks_where_a_second_has_no_value():
    chart = time_chart("", [Line("", "", {0: 1, 1: 2, 2: None, 3: 1, 9: 1, 10: 1})], [])
    assert re.findall("[ML]", chart) == list("MLMML")

import re
from urllib.parse import urljoin

import httpx
import pytest


@pytest.fixture
def http(stack):
    with httpx.Client(base_url=stack.url, follow_redirects=True) as client:
        yield client


@pytest.mark.parametrize(
    "path", ["/", "/r/KWPTR", "/r/KWPTR/", "/watch", "/watch/", "/watch/KWPTR", "/classic", "/c/x"]
)
def test_every_page_finds_its_files_from_its_own_address_under_a_strict_policy(stack, http, path):
    page = http.get(path)
    assert "default-src 'self';" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    base, *links = re.findall(r'(?:href|src)="([^"]+)"', page.text)
    assert urljoin(str(page.url), base) == f"{stack.url}/"
    assert {http.get(link).status_code for link in links} == {200}


def test_files_are_checked_on_every_visit_but_sent_once(http):
    script = re.search(r'src="([^"]+)"', http.get("/").text)[1]
    first = http.get(script)
    assert (first.headers["cache-control"], first.headers["content-encoding"]) == (
        "no-cache",
        "gzip",
    )
    assert http.get(script, headers={"if-none-match": first.headers["etag"]}).status_code == 304


def test_a_page_never_gets_another_versions_file(http):
    script = re.search(r'src="([^"]+)"', http.get("/").text)[1]
    assert http.get(script.replace(http.get("/api/info").json()["build"], "old")).status_code == 404


def test_metrics_are_on_the_operators_port_and_not_the_public_one(stack, http):
    assert [http.get(path).status_code for path in ("/metrics", "/docs")] == [404, 404]
    assert [http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
    for service in ("gateway", "rooms", "boardgen", "bots"):
        metrics = http.get(f"{stack.replicas(service)[0].ops_url}/metrics").text
        assert "minedash_event_loop_lag_seconds_count" in metrics


@pytest.mark.parametrize(
    "path", ["/api/qr.svg", "/api/qr.svg?url=hello", f"/api/shares/{'0' * 32}/reviews/x"]
)
def test_a_bad_request_gets_a_code(http, path):
    response = http.get(path)
    assert (response.status_code, response.json()["code"]) == (400, "malformed")

import re
from urllib.parse import urljoin

import httpx
import pytest


@pytest.fixture
def http(stack):
    with httpx.Client(base_url=stack.url, follow_redirects=True) as client:
        yield client


@pytest.mark.parametrize(
    "path",
    ["/", "/r/KWPTR", "/r/KWPTR/", "/watch", "/watch/", "/watch/KWPTR", "/classic", "/c/x", "/c/"],
)
def test_every_page_finds_its_files_from_its_own_address_under_a_strict_policy(stack, http, path):
    page = http.get(path)
    assert "default-src 'self';" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    base, *links = re.findall(r'(?:href|src)="([^"]+)"', page.text)
    assert urljoin(str(page.url), base) == f"{stack.url}/"
    assert {http.get(link).status_code for link in links} == {200}


def test_a_page_is_checked_on_every_visit_and_its_files_are_kept_for_good(http):
    page = http.get("/")
    assert page.headers["cache-control"] == "no-cache"
    assert http.get("/", headers={"if-none-match": page.headers["etag"]}).status_code == 304
    script = http.get(re.search(r'src="([^"]+)"', page.text)[1])
    assert script.headers["cache-control"] == "public, max-age=31536000, immutable"


@pytest.mark.parametrize(
    ("accepted", "encoding"), [("gzip, deflate, br", "br"), ("gzip, deflate", "gzip"), ("", None)]
)
def test_a_file_is_compressed_as_well_as_the_browser_allows(http, accepted, encoding):
    address = re.search(r'src="([^"]+)"', http.get("/").text)[1]
    script = http.get(address, headers={"accept-encoding": accepted})
    assert script.headers.get("content-encoding") == encoding
    assert script.text.startswith("import")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/index.html", "/"),
        ("/Classic/", "/classic"),
        ("/classic.html", "/classic"),
        ("/watch).", "/watch"),
        ("/TV/kwptr", "/watch/KWPTR"),
        ("/kwptr", "/r/KWPTR"),
        ("/R/kwptr/lobby/", "/r/KWPTR"),
        ("/r//KWPTR", "/r/KWPTR"),
        ("/r", "/r/"),
        ("/join", "/r/"),
        ("/C/0123ABCD/", "/c/0123abcd"),
    ],
)
def test_an_address_that_is_nearly_right_leads_to_the_page_that_was_meant(http, typed, meant):
    page = http.get(typed)
    assert (page.status_code, page.url.path) == (200, meant)


@pytest.mark.parametrize("path", ["/c", "/c/", "/no/such/page", "/%2F%2Fexample.org", "/%E5%B0%8F"])
def test_any_other_address_gets_a_page_with_a_way_home(stack, http, path):
    page = http.get(path)
    base, home = (re.search(f'{tag}href="([^"]+)"', page.text)[1] for tag in ("<base ", 'ary" '))
    assert page.status_code == 404
    assert urljoin(urljoin(str(page.url), base), home) == f"{stack.url}/"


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

"""Release 1.0's commands, settings, routes, metrics and public names are all still there."""

import json
import math
import re
import sys
from inspect import Parameter, Signature
from pathlib import Path

import httpx
import pytest
import pytest_asyncio

from minedash_cli.launcher.network import http_get
from minedash_cli.launcher.service_process import SERVICES
from tests.promises.release import run_python
from tests.promises.shapes import fields_lost, values_changed
from tests.support.stack_servers import ROOT

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.timeout(600)]

DESCRIBE = Path(__file__).with_name("describe.py")


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def then(release):
    return json.loads(await run_python(release.python, DESCRIBE))


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def now():
    return json.loads(await run_python(sys.executable, DESCRIBE))


def takes_as_much(new, old):
    def bound(option, end, otherwise):
        return otherwise if option[end] is None else option[end]

    return (
        old["variable"] in (None, new["variable"])
        and new["required"] <= old["required"]
        and set(new["choices"]) >= set(old["choices"])
        and bound(new, "min", -math.inf) <= bound(old, "min", -math.inf)
        and bound(new, "max", math.inf) >= bound(old, "max", math.inf)
    )


async def test_every_command_and_option_takes_what_it_took(then, now):
    old, new = then["options"], now["options"]
    assert "minedash loadtest --max-p99" in old
    assert old.keys() - new.keys() == set()
    assert [name for name in old if not takes_as_much(new[name], old[name])] == []
    commands = {name.partition(" --")[0] for name in old}
    added = new.keys() - old.keys()
    assert [n for n in added if new[n]["required"] and n.rpartition(" ")[0] in commands] == []


async def test_every_setting_is_read_by_the_same_service_and_has_the_same_default(then, now):
    assert "MINEDASH_SECRET of rooms" in then["settings"]
    assert values_changed(then["settings"], now["settings"]) == {}


@pytest.mark.parametrize(
    ("file", "pattern"),
    [("docker-compose.yml", r"MINEDASH_\w+"), ("Makefile", r"(?m)^(\w+):.*## ")],
    ids=["compose variables", "make targets"],
)
async def test_a_file_still_has_its_names(release, file, pattern):
    old, new = (re.findall(pattern, (root / file).read_text()) for root in (release.source, ROOT))
    assert old
    assert set(old) - set(new) == set()


def takes_the_same_calls(new, old):
    """The shortest call and the longest, by position and by name, reach the same parameters."""
    if new is None:
        return False
    signature = Signature(
        [Parameter(n, kind, default=None if has else Parameter.empty) for n, kind, has in new]
    )
    named = [
        each for each in old if each[1] not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    ]
    for given in (named, [each for each in named if not each[2]]):
        for last_by_position in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            args = [name for name, kind, _ in given if kind <= last_by_position]
            kwargs = {name: name for name, kind, _ in given if kind > last_by_position}
            try:
                bound = signature.bind(*args, **kwargs).arguments
            except TypeError:
                return False
            if any(bound.get(name, name) != name for name in args):
                return False
    return True


async def test_every_public_name_is_there_and_takes_the_calls_that_it_took(then, now):
    old = {name: each["parameters"] for name, each in then["names"].items() if not each["imported"]}
    new = {name: each["parameters"] for name, each in now["names"].items()}
    assert {"minedash_cli.player.Player.solve", "minedash_cli.player.Player.audit"} <= old.keys()
    gone = sorted(old.keys() - new.keys())
    callables = (name for name in old.keys() & new.keys() if old[name] is not None)
    changed = sorted(name for name in callables if not takes_the_same_calls(new[name], old[name]))
    assert {"gone": gone, "changed": changed} == {"gone": [], "changed": []}


async def test_every_metric_is_still_served(release, stack):
    rows = re.findall(r"^\| `(minedash_\w+)` \| ([\w, ]+) \|", release.page("operating.md"), re.M)
    served = {name: http_get(f"{stack.replicas(name)[0].ops_url}/metrics") for name in SERVICES}
    assert rows
    assert [
        f"{metric} of {service}"
        for metric, services in rows
        for service in (SERVICES if services == "all" else services.split(", "))
        if f"# TYPE {metric} " not in served[service]
    ] == []


def proofs_by_move(review):
    """As a client finds them: a later release may put others between them in the list."""
    indices = [review["start_proof"], *(step["proof"] for step in review["steps"])]
    return [None if index is None else review["proofs"][index] for index in indices]


async def test_every_route_answers_as_it_did(release, site):
    shared = (await release.play_and_leave(site.url))["shared_race"]
    share, seat = shared["share"], shared["seat"]
    paths = [
        *("/", "/r/BCDFG", "/watch", "/watch/BCDFG", "/classic", "/classic/", f"/c/{share}"),
        *("/manifest.webmanifest", "/healthz", "/readyz", "/api/info"),
        *(f"/api/qr.svg?url={site.url}/r/BCDFG", "/api/qr.svg?url=nonsense"),
        *(f"/api/shares/{share}{rest}" for rest in ("", f"/reviews/{seat}", "/reviews/9")),
        f"/api/shares/{'0' * 32}",
    ]

    def answers():
        with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True) as client:
            for path in paths:
                answer = client.get(path)
                media_type = answer.headers["content-type"]
                body = answer.json() if "json" in media_type else None
                yield path, (answer.status_code, media_type), body

    before = list(answers())
    await site.upgrade()
    for (path, old_head, old_body), (_, head, body) in zip(before, answers(), strict=True):
        assert (path, head) == (path, old_head)
        if path.endswith(f"/reviews/{seat}"):
            assert values_changed(proofs_by_move(old_body), proofs_by_move(body)) == {}
            del old_body["proofs"]
        assert (path, fields_lost(old_body, body)) == (path, [])

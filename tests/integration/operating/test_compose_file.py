"""What `docker-compose config` checks, and what it does not."""

import re
import shlex
import tomllib

import pytest

from minedash_cli.launcher.service_process import SERVICES
from tests.support.deployment.caddy import adapt, find_all
from tests.support.deployment.compose import compose_config
from tests.support.deployment.settings import settings_of
from tests.support.stack_servers import ROOT

PINNED = re.compile(r"[a-z]+:\d+\.\d+\.\d+-[a-z-]+")


@pytest.fixture(scope="module")
def services():
    return compose_config()["services"]


@pytest.fixture(scope="module")
def dockerfile():
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    return [shlex.split(line) for line in lines if line and not line.startswith("#")]


def test_compose_accepts_the_file_with_nothing_set(services):
    assert set(services) == {*SERVICES, "nats", "redis", "caddy"}


def test_every_service_has_a_health_check_and_waits_only_on_health(services):
    for service in services.values():
        assert service["healthcheck"]["test"]
        for needed, how in service.get("depends_on", {}).items():
            assert needed in services
            assert how["condition"] == "service_healthy"


def test_only_caddy_can_be_reached_from_outside(services):
    networks = compose_config()["networks"]
    for name, service in services.items():
        inside = all((networks[each] or {}).get("internal") for each in service["networks"])
        assert inside == ("ports" not in service) == (name != "caddy")


def test_nothing_stops_a_service_from_being_scaled(services):
    for name in SERVICES:
        assert {"ports", "container_name", "hostname", "volumes"}.isdisjoint(services[name])


def test_every_container_is_confined_and_restarts(services):
    for service in services.values():
        assert service["read_only"] is True
        assert service["cap_drop"] == ["ALL"]
        assert service["restart"] == "unless-stopped"
        assert service["ulimits"]["nofile"]["soft"] >= 65536


def test_every_image_has_an_exact_tag(services, dockerfile):
    images = [service["image"] for service in services.values() if "build" not in service]
    images += [words[1] for words in dockerfile if words[0] == "FROM"]
    assert [image for image in images if not PINNED.fullmatch(image)] == []


def test_the_image_does_not_run_as_root(dockerfile):
    last_stage = max(n for n, words in enumerate(dockerfile) if words[0] == "FROM")
    (user,) = (words[1] for words in dockerfile[last_stage:] if words[0] == "USER")
    assert int(user.partition(":")[0]) > 0


def test_the_image_copies_only_what_exists_and_all_that_the_wheel_needs(dockerfile):
    copies = [words for words in dockerfile if words[0] == "COPY" and "--from" not in words[1]]
    sources = {source for words in copies for source in words[1:-1]}
    let_in = {line[1:] for line in (ROOT / ".dockerignore").read_text().split() if line[0] == "!"}
    assert sources == let_in
    assert all((ROOT / source).exists() for source in sources)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {path.split("/")[0] for path in [*packages, project["project"]["readme"]]} <= sources


def test_redis_keeps_its_data_on_a_volume(services):
    command = services["redis"]["command"]
    (volume,) = services["redis"]["volumes"]
    # Compose 1 writes a volume as a string, and later versions as an object.
    name, target = volume.split(":")[:2] if isinstance(volume, str) else _ends(volume)
    assert name in compose_config()["volumes"]
    assert target == command[command.index("--dir") + 1]


def _ends(volume):
    return volume["source"], volume["target"]


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_handed_exactly_its_own_settings(services, name):
    # These two mean nothing in a container: it has no LAN address, and no CA file is mounted.
    unused = {"MINEDASH_LAN_URL", "MINEDASH_NATS_CA_FILE"}
    assert set(services[name]["environment"]) == set(settings_of(name)) - unused


def test_a_setting_in_dotenv_reaches_its_service():
    services = compose_config("MINEDASH_MAX_ROOMS=7\nMINEDASH_DOMAIN=mines.test\n")["services"]
    assert services["rooms"]["environment"]["MINEDASH_MAX_ROOMS"] == "7"


@pytest.mark.parametrize(
    ("dotenv", "port", "hosts"),
    [
        ("", ":80", []),
        ("MINEDASH_MAX_ROOMS=7\nMINEDASH_DOMAIN=mines.test\n", ":443", ["mines.test"]),
    ],
)
def test_setting_a_domain_moves_caddy_from_http_to_https(dotenv, port, hosts):
    config = adapt(ROOT / "Caddyfile", **compose_config(dotenv)["services"]["caddy"]["environment"])
    servers = config["apps"]["http"]["servers"].values()
    (site,) = (server for server in servers if any(find_all(server, "dynamic_upstreams")))
    assert site["listen"] == [port]
    assert [host for match in find_all(site, "host") for host in match["host"]] == hosts


def test_caddy_looks_for_the_gateways_where_they_listen(services):
    config = adapt(ROOT / "Caddyfile", **services["caddy"]["environment"])
    (proxy,) = find_all(config, "dynamic_upstreams")
    lookup = proxy["dynamic_upstreams"]
    assert services[lookup["name"]]["command"] == ["minedash", "gateway"]
    assert services[lookup["name"]]["environment"]["MINEDASH_PORT"] == lookup["port"]

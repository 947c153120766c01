"""What `docker-compose config` checks, and what it does not."""

import re
import tomllib
from ipaddress import ip_network
from pathlib import Path

import pytest

from minedash_cli.launcher.service_process import SERVICES
from tests.support.deployment.caddy import adapt, find_all
from tests.support.deployment.compose import compose_config, dockerfile_of, published_ports
from tests.support.deployment.settings import settings_of
from tests.support.stack_servers import ROOT

PINNED = re.compile(r"[a-z/]+:v?\d+\.\d+\.\d+(-[a-z-]+)?")
MONITORING = {"prometheus", "grafana"}


@pytest.fixture(scope="module")
def services():
    return compose_config()["services"]


def copied(service):
    """The `COPY` instructions that take files from the clone."""
    return [
        words for words in dockerfile_of(service) if words[0] == "COPY" and "--from" not in words[1]
    ]


def sources_of(service):
    return {word for words in copied(service) for word in words[1:-1] if not word.startswith("--")}


def volumes_of(service):
    """Each as (source, target). Compose 1 writes one as a string, and later ones as an object."""
    return [
        tuple(each.split(":")[:2]) if isinstance(each, str) else (each["source"], each["target"])
        for each in service.get("volumes", [])
    ]


def test_monitoring_runs_only_with_its_profile(services):
    profiles = {name: service.get("profiles") for name, service in services.items()}
    always = dict.fromkeys([*SERVICES, "nats", "redis", "caddy"])
    assert profiles == always | {name: ["monitoring"] for name in MONITORING}


def test_every_service_has_a_health_check_and_waits_only_on_health(services):
    for service in services.values():
        assert service["healthcheck"]["test"]
        for needed, how in service.get("depends_on", {}).items():
            assert needed in set(services) - MONITORING
            assert how["condition"] == "service_healthy"


def test_only_caddy_can_be_reached_from_outside(services):
    networks = compose_config()["networks"]
    for name, service in services.items():
        inside = all((networks[each] or {}).get("internal") for each in service["networks"])
        assert inside == ("ports" not in service) == (name not in {"caddy", *MONITORING})
        addresses = {address for address, *_ in published_ports(service)}
        assert (addresses <= {"127.0.0.1"}) == (name != "caddy")


def test_grafana_reaches_prometheus_and_nothing_else(services):
    networks = set(services["grafana"]["networks"])
    neighbours = {name for name, service in services.items() if networks & set(service["networks"])}
    assert neighbours == MONITORING


def test_caddy_is_published_on_a_network_with_ipv6(services):
    networks = [compose_config()["networks"][name] for name in services["caddy"]["networks"]]
    (outer,) = (network for network in networks if not network.get("internal"))
    assert outer["enable_ipv6"] is True
    (pool,) = outer["ipam"]["config"]
    assert ip_network(pool["subnet"]).subnet_of(ip_network("fd00::/8"))


def test_nothing_stops_a_service_from_being_scaled(services):
    for name in SERVICES:
        assert {"ports", "container_name", "hostname", "volumes"}.isdisjoint(services[name])


def test_every_container_is_confined_and_restarts(services):
    for service in services.values():
        assert service["read_only"] is True
        assert service["cap_drop"] == ["ALL"]
        assert service["restart"] == "unless-stopped"
        assert service["ulimits"]["nofile"]["soft"] >= 65536


def test_every_image_has_an_exact_tag(services):
    for service in services.values():
        if "build" in service:
            images = [words[1] for words in dockerfile_of(service) if words[0] == "FROM"]
        else:
            images = [service["image"]]
        assert images
        assert [image for image in images if not PINNED.fullmatch(image)] == []


def test_the_image_does_not_run_as_root(services):
    *_, user = (words[1] for words in dockerfile_of(services["rooms"]) if words[0] == "USER")
    assert int(user.partition(":")[0]) > 0


def test_a_restore_can_be_piped_into_the_rooms_container(services):
    dockerfile = dockerfile_of(services["rooms"])
    (environment,) = (words[-1] for words in dockerfile if "venv" in words)
    assert ["ENV", f"PATH={environment}/bin:$PATH"] in dockerfile
    assert services["rooms"]["tmpfs"] == ["/tmp:mode=1777"]


def test_no_container_depends_on_the_umask_of_the_clone(services):
    """Nothing is mounted from it, and what is copied belongs to the user who reads it."""
    for service in services.values():
        assert {source for source, _ in volumes_of(service)} <= set(compose_config()["volumes"])
    assert copied(services["caddy"]) == [["COPY", "Caddyfile", "/etc/caddy/Caddyfile"]]
    for name, user in ("prometheus", "nobody"), ("grafana", "472"):
        assert {words[1] for words in copied(services[name])} == {f"--chown={user}"}


@pytest.mark.parametrize("name", sorted(MONITORING))
def test_a_monitoring_image_copies_all_that_is_beside_its_dockerfile(services, name):
    beside = {path.name for path in Path(services[name]["build"]["context"]).iterdir()}
    assert sources_of(services[name]) == beside - {"Dockerfile"}


def test_the_image_copies_only_what_exists_and_all_that_the_wheel_needs(services):
    sources = sources_of(services["rooms"])
    let_in = {line[1:] for line in (ROOT / ".dockerignore").read_text().split() if line[0] == "!"}
    assert sources | sources_of(services["caddy"]) == let_in
    assert all((ROOT / source).exists() for source in let_in)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {path.split("/")[0] for path in [*packages, project["project"]["readme"]]} <= sources


def test_redis_keeps_its_data_on_a_volume(services):
    command = services["redis"]["command"]
    assert volumes_of(services["redis"]) == [("redis", command[command.index("--dir") + 1])]


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_handed_exactly_its_own_settings(services, name):
    # These two mean nothing in a container: it has no LAN address, and no CA file is mounted.
    unused = {"MINEDASH_LAN_URL", "MINEDASH_NATS_CA_FILE"}
    assert set(services[name]["environment"]) == set(settings_of(name)) - unused


def test_a_setting_in_dotenv_reaches_its_service():
    services = compose_config("MINEDASH_MAX_ROOMS=7\nMINEDASH_DOMAIN=mines.test\n")["services"]
    assert services["rooms"]["environment"]["MINEDASH_MAX_ROOMS"] == "7"


def test_the_example_dotenv_holds_the_domain_and_the_replicas(services):
    """So an upgrade's plain `up` keeps them."""
    example = (ROOT / ".env.example").read_text()
    assert compose_config(example)["services"] == services
    assert [services[name]["deploy"]["replicas"] for name in SERVICES] == [1] * 4

    filled_in = re.sub(r"^#(?=[A-Z_]+=)", "", example, flags=re.MULTILINE)
    chosen = compose_config(filled_in)["services"]
    assert chosen["caddy"]["environment"]["MINEDASH_SITE"] == "mines.example.org"
    replicas = {name: chosen[name]["deploy"]["replicas"] for name in SERVICES}
    assert replicas == {"gateway": 3, "rooms": 2, "boardgen": 1, "bots": 1}


def test_no_documented_command_sets_what_the_next_up_would_forget():
    pages = "".join(path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
    assert "docker compose up" in pages
    assert re.findall(r"\w+=\S+ docker compose.*|docker compose.* --scale.*", pages) == []


def test_the_compose_page_lists_every_variable_that_the_file_reads():
    read = set(re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text()))
    rows = re.findall(r"^\|([^|]+)\|", (ROOT / "docs/operating/compose.md").read_text(), re.M)
    assert set(re.findall(r"MINEDASH_\w+", "".join(rows))) == read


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


def test_caddy_is_told_the_ports_at_which_it_is_published():
    dotenv = "MINEDASH_HTTP_PORT=8080\nMINEDASH_HTTPS_PORT=127.0.0.1:8443\n"
    caddy = compose_config(dotenv)["services"]["caddy"]
    assert published_ports(caddy) == [(None, 8080, 80, "tcp"), ("127.0.0.1", 8443, 443, "tcp")]
    assert caddy["environment"]["MINEDASH_HTTP_PORT"] == "8080"
    assert caddy["environment"]["MINEDASH_HTTPS_PORT"] == "127.0.0.1:8443"


def test_caddy_looks_for_the_gateways_where_they_listen(services):
    config = adapt(ROOT / "Caddyfile", **services["caddy"]["environment"])
    (proxy,) = find_all(config, "dynamic_upstreams")
    lookup = proxy["dynamic_upstreams"]
    assert services[lookup["name"]]["command"] == ["minedash", "gateway"]
    assert services[lookup["name"]]["environment"]["MINEDASH_PORT"] == lookup["port"]

"""The compose file's containers as processes, with the real Caddyfile before two gateways."""

import asyncio
import resource
import ssl
import subprocess
from contextlib import AsyncExitStack, closing
from pathlib import Path
from tempfile import mkdtemp

import httpx
import pytest
from websockets.asyncio.client import connect

from minedash_cli.launcher.network import LOOPBACK, free_port, http_get
from minedash_cli.launcher.process import ProcessGroup
from minedash_cli.launcher.service_process import SERVICES
from minedash_cli.player import Player
from tests.support.deployment.caddy import Caddy, GatewayDns, adapt
from tests.support.deployment.compose import Container, compose_config, new_network
from tests.support.deployment.serving import check_web_client, play_a_race, wait_until
from tests.support.stack_servers import ROOT

LOOKUPS = 3
DOTENV = f"""
MINEDASH_EXEMPT_ADDRESSES=none
MINEDASH_LOOKUPS_PER_ADDRESS_BURST={LOOKUPS}
MINEDASH_LOOKUPS_PER_ADDRESS_PER_MINUTE=0.01
"""
LOOKUP = "/api/qr.svg?url=http://mines.test/r/KWPTR"


class System:
    def __init__(self, directory, group, dns):
        self._directory, self._group, self.dns = directory, group, dns
        self.services, network = compose_config(DOTENV)["services"], new_network()
        names = [*SERVICES, "nats", "redis", "gateway-2"]
        self.containers = {
            name: Container(name, self.services[name.removesuffix("-2")], network, directory, group)
            for name in names
        }
        self.gateways = [self.containers["gateway"], self.containers["gateway-2"]]
        for gateway in self.gateways:
            # Here Caddy is on loopback, and not on one of Docker's private networks.
            gateway.environment["MINEDASH_TRUSTED_PROXIES"] += f",{LOOPBACK}"
        for container in self.containers.values():
            container.start()
        for container in self.containers.values():
            wait_until(container.ready, f"the health check of {container.log_path}")
        self.caddy = self.start_caddy([gateway.url for gateway in self.gateways])
        self.url = f"http://{LOOPBACK}:{self.caddy.ports[80]}"

    def start_caddy(self, upstreams, **environment):
        config = adapt(ROOT / "Caddyfile", **self.services["caddy"]["environment"] | environment)
        self.dns.serve(config, upstreams)
        self.dns.listed |= set(upstreams)
        caddy = Caddy(config, Path(mkdtemp(dir=self._directory)), self._group)
        caddy.start()
        wait_until(caddy.ready, "Caddy")
        return caddy


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with GatewayDns() as dns, closing(ProcessGroup()) as group:
        yield System(tmp_path_factory.mktemp("compose"), group, dns)


def get(url, forwarded_for=None, **options):
    headers = {"x-forwarded-for": forwarded_for} if forwarded_for else {}
    return httpx.get(url, headers=headers, trust_env=False, timeout=10, **options)


async def test_the_client_is_served_and_a_race_is_run_through_caddy(system):
    check_web_client(system.url)
    await play_a_race(system.url)


def test_metrics_are_on_the_ops_port_and_not_on_the_public_one(system):
    assert get(f"{system.url}/readyz").status_code == 200
    assert get(f"{system.url}/metrics").status_code == 404
    assert "minedash_connections" in http_get(f"{system.gateways[0].ops_url}/metrics")


def test_caddy_passes_its_health_check(system):
    *_, url = system.services["caddy"]["healthcheck"]["test"]
    assert get(url.replace(":2020", f":{system.caddy.ports[2020]}")).text == "alive"


def test_a_health_check_takes_next_to_no_cpu_even_without_bytecode(system, tmp_path):
    rooms = system.containers["rooms"]
    no_bytecode = {"PYTHONPYCACHEPREFIX": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}

    def cpu_s_of_a_check():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(rooms.health_check, env=rooms.environment | no_bytecode, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    assert min(cpu_s_of_a_check() for _ in range(5)) < 0.025


@pytest.mark.parametrize(
    ("http_port", "https_port", "asked", "sent_to"),
    [
        ("80", "443", "localhost", "localhost"),
        ("8080", "127.0.0.1:443", "localhost:8080", "localhost"),
        ("80", "8443", "localhost", "localhost:8443"),
        ("127.0.0.1:80", "8443", "localhost", "localhost:8443"),
        ("127.0.0.1:8080", "127.0.0.1:8443", "localhost:8080", "localhost:8443"),
        pytest.param("8080", "8443", "localhost", "localhost", id="forwarded from 80 and 443"),
    ],
)
def test_http_is_sent_to_where_https_is_published(system, http_port, https_port, asked, sent_to):
    ports = {"MINEDASH_HTTP_PORT": http_port, "MINEDASH_HTTPS_PORT": https_port}
    caddy = system.start_caddy([system.gateways[0].url], MINEDASH_SITE="localhost", **ports)
    url = f"http://{LOOPBACK}:{caddy.ports[80]}/r/KWPTR?from=qr"
    answer = httpx.get(url, headers={"host": asked}, trust_env=False)
    caddy.kill()
    assert answer.status_code == 308
    assert answer.headers["location"] == f"https://{sent_to}/r/KWPTR?from=qr"


async def test_a_domain_gets_https_and_secure_sockets(system):
    # Caddy signs for localhost itself, so no certificate authority is asked.
    caddy = system.start_caddy([system.gateways[0].url], MINEDASH_SITE="localhost")
    wait_until(lambda: "certificate obtained" in caddy.log(), "a certificate")
    trust = ssl.create_default_context(cafile=caddy.root_certificate)
    site = f"localhost:{caddy.ports[443]}"

    assert get(f"http://localhost:{caddy.ports[80]}/").headers["location"] == "https://localhost/"
    page = get(f"https://{site}/", verify=trust)
    assert page.status_code == 200
    assert "alt-svc" not in page.headers, "HTTP/3 is offered, though only TCP is published"
    async with connect(f"wss://{site}/ws", ssl=trust, origin=f"https://{site}", proxy=None) as ws:
        await ws.send('{"type":"create","protocol":1}')
        assert '"welcome"' in await ws.recv()
    caddy.stop()


async def test_caddy_tells_the_gateway_the_clients_own_address_whatever_the_client_claims(system):
    async def echo_the_request(reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.0 200 OK\r\n\r\n" + request)
        writer.close()

    async with await asyncio.start_server(echo_the_request, LOOPBACK, port := free_port()):
        caddy = await asyncio.to_thread(system.start_caddy, [f"http://{LOOPBACK}:{port}"])
        url = f"http://{LOOPBACK}:{caddy.ports[80]}/"
        request = (await asyncio.to_thread(get, url, forwarded_for="203.0.113.9")).text
        caddy.stop()
    assert f"X-Forwarded-For: {LOOPBACK}\r\n" in request


@pytest.mark.parametrize(
    "address", ["203.0.113.{}", "192.168.1.{}", "2001:db8:{}::7"], ids=["internet", "LAN", "IPv6"]
)
def test_the_gateway_limits_each_forwarded_address_apart(system, address):
    url = system.gateways[0].url + LOOKUP
    statuses = [get(url, address.format(1)).status_code for _ in range(LOOKUPS + 1)]
    assert statuses == [200] * LOOKUPS + [429]
    assert get(url, address.format(2)).status_code == 200


async def test_caddy_follows_gateways_as_they_come_and_go_and_nobody_is_seen_to_drop(system):
    first, second = system.gateways

    async def lands_on(gateway, players):
        player = await players.enter_async_context(Player(system.url))
        return player if "minedash_connections 0.0" not in metrics(gateway) else None

    def metrics(gateway):
        return http_get(f"{gateway.ops_url}/metrics")

    second.stop()
    system.dns.listed.remove(second.url)
    wait_until(lambda: "no such host" in (get(system.url), system.caddy.log())[1], "a lookup")
    async with AsyncExitStack() as players, asyncio.timeout(30):
        early = await lands_on(first, players)

        second.start()
        await asyncio.to_thread(wait_until, second.ready, "the second gateway")
        system.dns.listed.add(second.url)
        while not await lands_on(second, players):
            await asyncio.sleep(0.2)

        watching = Player(second.url, "watch", code=early.code, record=True)
        watcher = await players.enter_async_context(watching)

        # Still listed, as a container is for a moment after it has gone.
        first.terminate()
        await early.wait_for(lambda: early.welcomes == 2, "the same seat by the other gateway")
        assert not any(b'"away":true' in message for message in watcher.received)
        assert [get(system.url).status_code for _ in range(8)] == [200] * 8
    first.wait()
    first.start()
    wait_until(first.ready, "the first gateway")


def test_without_nats_every_health_check_fails_and_every_service_stays_alive(system):
    system.containers["nats"].kill()
    assert not system.containers["nats"].ready()
    for container in (system.containers[name] for name in SERVICES):
        wait_until(lambda c=container: http_get(f"{c.ops_url}/healthz"), f"{container} to live")
        wait_until(lambda c=container: not c.ready(), f"{container} to be unhealthy")

    system.containers["nats"].start()
    for container in system.containers.values():
        wait_until(container.ready, f"{container} to be healthy again")

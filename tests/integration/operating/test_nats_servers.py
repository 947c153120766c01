"""The bus, with several NATS servers to choose from."""

import asyncio

import pytest
from prometheus_client import REGISTRY

from minedash.runtime import nats_bus
from minedash.runtime.settings import ServiceSettings
from minedash_cli.launcher.network import LOOPBACK, free_port
from minedash_cli.launcher.process import Process, ProcessGroup, plain_environment
from minedash_cli.launcher.programs import find_program


@pytest.fixture
def servers(tmp_path):
    group = ProcessGroup()
    command = [find_program("nats-server"), "--addr", LOOPBACK, "--user", "me", "--pass", "a,b"]
    by_port = {
        port: Process("nats", [*command, "--port", str(port)], plain_environment(), tmp_path, group)
        for port in (free_port(), free_port())
    }
    for server in by_port.values():
        server.start()
    yield by_port
    for server in by_port.values():
        server.kill()
    group.close()


@pytest.fixture
async def client(servers):
    url = "nats://me:a,b@" + ",".join(f"{LOOPBACK}:{port}" for port in servers)
    client = nats_bus.NatsClient()
    await nats_bus.connect(client, "test", ServiceSettings(nats_url=url))
    yield client
    await nats_bus.disconnect(client)


async def echoing_bus(client):
    bus = nats_bus.NatsBus(client)
    await bus.serve("echo", lambda question, reply: reply(question))
    return bus


async def wait_for_an_echo(bus):
    async with asyncio.timeout(30):
        while await bus.request("echo", b"hello", 0.1) != b"hello":
            await asyncio.sleep(0.02)


async def test_it_moves_on_with_its_subscriptions_when_its_server_is_killed(servers, client):
    bus = await echoing_bus(client)
    servers[client.connected_url.port].kill()
    await wait_for_an_echo(bus)
    assert servers[client.connected_url.port].running


async def test_it_queues_only_so_much_for_a_silent_server_and_then_leaves_it(servers, client):
    bus, silent_port = await echoing_bus(client), client.connected_url.port
    servers[silent_port].freeze()
    payload = bytes(2**19)
    for _ in range(2):
        await asyncio.gather(*(bus.publish("nobody", payload) for _ in range(40)))
        assert client.pending_data_size < nats_bus.MAX_QUEUED_BYTES + 2 * len(payload)
    assert REGISTRY.get_sample_value("minedash_bus_dropped_total", {"queue": "outgoing"})

    await wait_for_an_echo(bus)
    assert client.connected_url.port != silent_port

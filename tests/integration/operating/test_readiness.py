import sys

from minedash_cli.launcher.network import LOOPBACK, free_port, http_get, http_url
from minedash_cli.launcher.process import Process
from tests.support.deployment.serving import wait_until

STILL_STARTING = """
from minedash.runtime.service import run_service
from minedash.runtime.settings import ServiceSettings

async def serve(service, settings):
    print("has NATS", flush=True)
    await service.stopping.wait()

run_service("slow", ServiceSettings, serve)
"""


def test_a_service_that_is_still_starting_is_not_ready_just_because_it_has_nats(stack, tmp_path):
    port = free_port()
    environment = {"MINEDASH_NATS_URL": stack.nats_url, "MINEDASH_OPS_PORT": str(port)}
    command = [sys.executable, "-c", STILL_STARTING]
    service = Process("slow", command, environment, tmp_path, stack.group)
    service.start()
    try:
        wait_until(lambda: "has NATS" in service.log(), "the service to reach NATS")
        assert http_get(f"{http_url(LOOPBACK, port)}/healthz")
        assert http_get(f"{http_url(LOOPBACK, port)}/readyz") is None
    finally:
        service.stop()

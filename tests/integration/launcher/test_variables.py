"""The variables that `minedash serve` reads itself, and those that nothing reads."""

import json
import socket

import pytest

from minedash_cli.launcher.network import LOOPBACK, free_port, http_get
from minedash_cli.launcher.service_process import SERVICES
from tests.support.deployment.serving import Launcher

OWN_METRICS = [
    "minedash_connections",
    "minedash_rooms",
    "minedash_board_stock",
    "minedash_bot_seats",
]


def free_ports_in_a_row():
    while True:
        ports = [free_port() for _ in SERVICES]
        if ports[-1] - ports[0] == len(ports) - 1:
            return ports


def log_of(launcher, service):
    lines = (launcher.data / f"logs/{service}-1.log").read_text().splitlines()
    return [json.loads(line) for line in lines]


def test_the_services_take_ops_ports_in_a_row(tmp_path):
    ports = free_ports_in_a_row()
    with Launcher(tmp_path, environment={"MINEDASH_OPS_PORT": str(ports[0])}) as launcher:
        launcher.wait_ready()
        for service, port, metric in zip(SERVICES, ports, OWN_METRICS, strict=True):
            assert f"{service} {port}" in launcher.output
            assert f"# TYPE {metric} " in http_get(f"http://{LOOPBACK}:{port}/metrics")


def test_every_service_is_given_the_ops_host_and_is_still_asked_on_loopback(make_stack):
    stack = make_stack(local=True, start=False, settings={"ops_host": "0.0.0.0"})
    for service in SERVICES:
        (replica,) = stack.replicas(service)
        assert replica.environment["MINEDASH_OPS_HOST"] == "0.0.0.0"
        assert replica.ops_url.startswith(f"http://{LOOPBACK}:")


def test_a_taken_ops_port_is_refused_in_one_line(tmp_path):
    first, *_, last = free_ports_in_a_row()
    with (
        socket.create_server((LOOPBACK, last)),
        Launcher(tmp_path, environment={"MINEDASH_OPS_PORT": str(first)}) as launcher,
    ):
        line = launcher.refusal()
    assert line == f"Port {last} is in use. Choose another with MINEDASH_OPS_PORT."


@pytest.mark.parametrize("value", ["metrics", "-1", "65533", "{below_the_games}"])
def test_an_ops_port_that_cannot_work_is_named_in_one_line(tmp_path, value):
    port = free_port()
    environment = {"MINEDASH_OPS_PORT": value.format(below_the_games=port - 1)}
    with Launcher(tmp_path, port=port, environment=environment) as launcher:
        assert launcher.refusal().startswith("MINEDASH_OPS_PORT: ")


def test_a_misspelt_variable_is_warned_of_in_the_terminal_and_in_each_log(tmp_path):
    environment = {"MINEDASH_MAX_CONECTIONS": "5", "MINEDASH_MAX_BOTS": "9"}
    with Launcher(tmp_path, environment=environment) as launcher:
        launcher.wait_ready()
        (warning,) = [line for line in launcher.output.splitlines() if "MINEDASH_" in line]
        assert warning.endswith("Did you mean MINEDASH_MAX_CONNECTIONS?")
        for service in SERVICES:
            lines = [line for line in log_of(launcher, service) if "MINEDASH_" in line["message"]]
            assert [(line["level"], line["message"]) for line in lines] == [("warning", warning)]


def test_a_ca_file_that_is_no_certificate_is_named_in_one_line(tmp_path):
    (tmp_path / "ca.pem").write_text("hello")
    with Launcher(tmp_path, environment={"MINEDASH_NATS_CA_FILE": "ca.pem"}) as launcher:
        assert "MINEDASH_NATS_CA_FILE: ca.pem is not a certificate" in launcher.refusal()

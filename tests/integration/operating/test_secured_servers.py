"""NATS and Redis elsewhere, behind TLS and passwords."""

from urllib.parse import quote

import pytest
import trustme

from minedash_cli.launcher.network import LOOPBACK, free_port
from minedash_cli.launcher.process import Process, ProcessGroup, plain_environment
from minedash_cli.launcher.programs import find_program
from minedash_cli.player import Player
from tests.support.deployment.serving import wait_until

PASSWORD = "p@ss/w:rd%41#?"
ONLY_ROOMS = {"gateway": 0, "boardgen": 0, "bots": 0}


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    """The settings that reach two servers which accept nothing less."""
    directory = tmp_path_factory.mktemp("secured")
    authority, ca_file, pem = trustme.CA(), directory / "ca.pem", directory / "server.pem"
    authority.cert_pem.write_to_path(ca_file)
    authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(pem)
    nats_port, redis_port = free_port(), free_port()
    commands = {
        "nats-server": [
            *("--addr", LOOPBACK, "--port", str(nats_port), "--user", "game", "--pass", PASSWORD),
            *("--tls", "--tlscert", pem, "--tlskey", pem),
        ],
        "redis-server": [
            *("--bind", LOOPBACK, "--port", "0", "--tls-port", str(redis_port), "--dir", directory),
            *("--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"),
            *("--requirepass", PASSWORD, "--appendonly", "yes", "--appendfsync", "always"),
        ],
    }
    group, password = ProcessGroup(), quote(PASSWORD, safe="")
    servers = [
        Process(name, [find_program(name), *options], plain_environment(), directory, group)
        for name, options in commands.items()
    ]
    for server in servers:
        server.start()
    yield {
        "nats_url": f"tls://game:{password}@{LOOPBACK}:{nats_port}",
        "nats_ca_file": ca_file,
        "redis_url": f"rediss://:{password}@{LOOPBACK}:{redis_port}?ssl_ca_certs={ca_file}",
    }
    for server in servers:
        server.stop()
    group.close()


def assert_no_password_in_logs(stack):
    for process in stack.processes:
        assert "p@ss" not in process.log()
        assert "p%40ss" not in process.log()


async def test_a_game_runs_over_tls_with_passwords_which_no_log_shows(make_stack, secured):
    stack = make_stack(local=True, settings=secured | {"log_level": "debug"})
    async with Player(stack.url, game="solo") as player:
        player.send("start_race")
        await player.solve()
        assert player.board["status"] == "cleared"
    assert_no_password_in_logs(stack)


@pytest.mark.parametrize(
    ("setting", "spoil", "reason"),
    [
        ("nats_url", lambda url: url.replace("%3F@", "@"), "authorization"),
        ("redis_url", lambda url: url.replace("%3F@", "@"), "password"),
        ("nats_ca_file", lambda _: "", "certificate"),
        ("redis_url", lambda url: url.partition("?")[0], "certificate"),
    ],
    ids=["NATS password", "Redis password", "NATS certificate", "Redis certificate"],
)
def test_a_wrong_password_or_an_unknown_certificate_is_logged_and_never_ready(
    make_stack, secured, setting, spoil, reason
):
    settings = secured | {setting: spoil(secured[setting])}
    stack = make_stack(local=True, start=False, replicas=ONLY_ROOMS, settings=settings)
    (rooms,) = stack.processes
    rooms.start()
    wait_until(lambda: reason in rooms.log().lower(), f"the log to name the {reason}")
    assert not rooms.ready()
    assert_no_password_in_logs(stack)

import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from minedash import __version__
from minedash_cli.launcher.network import http_get
from minedash_cli.launcher.service_process import SERVICES
from minedash_cli.player import Player
from tests.support.deployment.serving import (
    MINEDASH,
    Launcher,
    check_web_client,
    is_alive,
    play_a_race,
    wait_until,
)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    directory = tmp_path_factory.mktemp("serve") / "a folder's näme"
    directory.mkdir()
    environment = {"MINEDASH_PUBLIC_URL": "https://mines.test/"}
    with Launcher(directory, environment=environment) as launcher:
        launcher.wait_ready()
        yield launcher


def child_named(launcher, word):
    for child in launcher.children():
        try:
            if word in (child.name(), *child.cmdline()[-1:]) and is_alive(child):
                return child
        except psutil.NoSuchProcess:
            pass
    return None


async def test_a_race_can_be_played_as_soon_as_the_address_is_printed(served):
    assert f"{served.url}/" in served.output
    assert "█" in served.output
    await play_a_race(served.url)
    check_web_client(served.url)


def test_settings_in_the_environment_reach_the_services(served):
    assert "https://mines.test/" in served.output
    info = httpx.get(f"{served.url}/api/info", trust_env=False).json()
    assert (info["public_url"], info["lan_url"]) == ("https://mines.test/", None)


def test_the_private_servers_are_on_loopback_and_want_a_password(served):
    for name, refusal in (("nats-server", b"Authorization"), ("redis-server", b"NOAUTH")):
        sockets = child_named(served, name).net_connections()
        (address,) = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
        assert address.ip == "127.0.0.1"
        with socket.create_connection(address, timeout=5) as connection:
            connection.sendall(b"PING\r\n")
            assert any(refusal in line for line in connection.makefile("rb"))
    assert served.data.stat().st_mode & 0o077 == 0


def test_a_data_directory_in_use_is_refused_in_one_line(served):
    with Launcher(served.data.parent) as second:
        assert f"The data directory {served.data} is in use" in second.refusal()


def test_a_taken_port_is_refused_in_one_line(served, tmp_path):
    with Launcher(tmp_path, port=served.port) as second:
        assert f"Port {served.port} is in use" in second.refusal()


async def test_every_child_that_dies_is_restarted(served):
    names = ("nats-server", "redis-server", *SERVICES)
    async with Player(served.url) as host:
        for name in names:
            child_named(served, name).kill()
        await host.wait_for(lambda: host.welcomes == 2, "the same seat again", 40)
    for name in names:
        wait_until(lambda name=name: child_named(served, name), name)
    assert served.output.count("will be restarted") == len(names)


async def test_however_it_is_stopped_nothing_is_left_and_the_next_start_has_the_rooms(tmp_path):
    stops = {
        "kill -9": lambda process: process.kill(),
        "Ctrl-C": lambda process: os.killpg(process.pid, signal.SIGINT),
        "SIGTERM": lambda process: process.terminate(),
    }
    port, entry, seat = None, "create", {}
    for how, stop in stops.items():
        with Launcher(tmp_path, port=port) as launcher:
            launcher.wait_ready()
            async with Player(launcher.url, entry, **seat) as host:
                seat = {"code": host.code, "token": host.token, "take_over": True}
            port, entry, children = launcher.port, "rejoin", launcher.children()
            stop(launcher.process)
            exit_code = launcher.process.wait(30)

        if how == "kill -9":
            wait_until(lambda left=children: not any(map(is_alive, left)), "the children to end")
        else:
            assert exit_code == 0, how
            assert not any(map(is_alive, children)), how
            assert launcher.output.endswith("Ctrl-C stops the server.\n"), how
        assert http_get(f"{launcher.url}/healthz") is None


def test_a_bad_setting_is_named_in_one_line(tmp_path):
    with Launcher(tmp_path, environment={"MINEDASH_LOG_LEVEL": "loud"}) as launcher:
        assert "MINEDASH_LOG_LEVEL" in launcher.refusal()


def test_a_data_directory_that_cannot_be_made_is_refused_in_one_line(tmp_path):
    (tmp_path / "data").write_text("a file")
    with Launcher(tmp_path) as launcher:
        assert "Cannot keep data in" in launcher.refusal()


def test_a_missing_program_is_named_in_one_line(tmp_path):
    bare = {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    with Launcher(tmp_path, environment=bare) as launcher:
        line = launcher.refusal()
    assert re.match("(nats|redis)-server is not installed. Install it with", line)


def test_the_command_gives_its_version_and_lists_its_commands():
    assert (
        subprocess.check_output([MINEDASH, "--version"], text=True) == f"minedash {__version__}\n"
    )
    listing = subprocess.check_output([MINEDASH, "--help"], text=True)
    assert all(command in listing for command in ("serve", *SERVICES))


def test_the_command_loads_no_library_of_a_service_until_one_is_chosen():
    script = "import sys, minedash_cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "fastapi", "redis", "nats", "psutil", "picows"}.isdisjoint(loaded)

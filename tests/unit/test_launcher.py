import errno
import socket

import pytest

from minedash_cli.launcher import supervisor
from minedash_cli.launcher.addresses import best_address, lan_address
from minedash_cli.launcher.network import check_can_listen, http_url
from minedash_cli.launcher.supervisor import Keeper

LOOPBACK, WIFI = ("lo", "127.0.0.1"), ("wlan0", "192.168.1.20")


@pytest.mark.parametrize(
    "other",
    [("docker0", "172.17.0.1"), ("utun3", "10.8.0.2"), ("en5", "169.254.3.4"), LOOPBACK],
)
def test_the_home_network_wins_over_interfaces_that_a_phone_cannot_reach(other):
    assert best_address([other, WIFI]) == best_address([WIFI, other]) == WIFI[1]


def test_a_machine_with_only_loopback_has_no_lan_address():
    assert best_address([LOOPBACK]) is None


@pytest.mark.parametrize(
    ("host", "lan"),
    [("127.0.0.1", None), ("localhost", None), ("::1", None), ("10.0.0.7", "10.0.0.7")],
)
def test_a_chosen_host_is_the_lan_address_unless_it_is_loopback(host, lan):
    assert lan_address(host) == lan


def test_a_server_on_every_interface_is_reached_through_loopback():
    assert http_url("0.0.0.0", 80) == "http://127.0.0.1:80"
    assert http_url("::", 80) == "http://[::1]:80"


class MacSocket(socket.socket):
    """As on macOS, a wildcard address is free whoever has the port on a particular one."""

    def bind(self, address):
        super().bind(("127.0.0.1", 0) if address[0] == "0.0.0.0" else address)


def test_on_macos_a_port_that_is_taken_only_on_loopback_counts_as_taken(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        monkeypatch.setattr(socket, "socket", MacSocket)
        with pytest.raises(OSError) as raised:
            check_can_listen("0.0.0.0", port)
    assert raised.value.errno == errno.EADDRINUSE
    check_can_listen("0.0.0.0", port)


class Dying:
    name, running, exit_code = "dying", False, 1

    def __init__(self, log_path):
        self.log_path, self.starts = log_path, 0

    def start(self):
        self.starts += 1


def test_a_process_that_keeps_dying_is_restarted_ever_more_slowly(tmp_path):
    process = Dying(tmp_path / "dying.log")
    keeper, started_at = Keeper(process, now=0), []
    for now in range(50):
        keeper.check(now)
        if process.starts > len(started_at):
            started_at.append(now)
    assert started_at == [0, 2, 4, 7, 12, 21, 32, 43]

    keeper.check(100)
    assert process.starts == len(started_at) + 1


def test_a_long_log_is_set_aside(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "MAX_LOG_BYTES", 5)
    process = Dying(tmp_path / "dying.log")
    process.log_path.write_text("too long")
    Keeper(process, now=0).check(0)
    assert process.log_path.read_text() == ""
    assert (tmp_path / "dying.old.log").read_text() == "too long"

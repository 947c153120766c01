"""Which address to give to friends on the same network."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import psutil

# Containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


def lan_address(host: str) -> str | None:
    """Where other devices reach a server that listens on `host`, if they can."""
    if host in ("0.0.0.0", "::"):
        return best_address(_interfaces())
    return None if _is_loopback(host) else host


def best_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """From (interface, IPv4 address) pairs, the one likeliest to be the home network."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0], IPv4Address(interface[1])
        return name.startswith(_VIRTUAL), address.is_link_local, not address.is_private

    reachable = [interface for interface in interfaces if not _is_loopback(interface[1])]
    return min(reachable, key=unlikeliness)[1] if reachable else None


def _interfaces() -> list[tuple[str, str]]:
    states = psutil.net_if_stats()
    return [
        (name, address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
    ]


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

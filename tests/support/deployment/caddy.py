"""Runs a Caddyfile under a real Caddy, moved to loopback."""

import json
import socketserver
import struct
import subprocess
import threading
from urllib.parse import urlsplit

from minedash_cli.launcher.network import LOOPBACK, answers, free_port
from minedash_cli.launcher.process import Process, plain_environment
from minedash_cli.launcher.programs import find_program


def adapt(caddyfile, **variables):
    """Caddy's own reading of a Caddyfile, as JSON."""
    command = [find_program("caddy"), "adapt", "--adapter", "caddyfile", "--config", caddyfile]
    return json.loads(subprocess.check_output(command, env=plain_environment() | variables))


def find_all(config, key):
    """Every object in a configuration that has this key."""
    if isinstance(config, dict) and key in config:
        yield config
    elif isinstance(config, dict | list):
        for part in config.values() if isinstance(config, dict) else config:
            yield from find_all(part, key)


class Caddy(Process):
    """`ports` says where each port of the configuration went."""

    def __init__(self, config, directory, group):
        self.ports = {80: free_port(), 443: free_port()}
        http = config["apps"]["http"]
        http |= {"http_port": self.ports[80], "https_port": self.ports[443]}
        for server in http["servers"].values():
            (address,) = server["listen"]
            self._last_port = self.ports.setdefault(int(address.rpartition(":")[2]), free_port())
            server["listen"] = [f"{LOOPBACK}:{self._last_port}"]
        config["admin"] = {"disabled": True}
        path = directory / f"caddy-{self._last_port}.json"
        path.write_text(json.dumps(config))
        self.root_certificate = directory / "caddy/pki/authorities/local/root.crt"
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(directory))
        command = [find_program("caddy"), "run", "--config", path]
        super().__init__(path.stem, command, plain_environment() | homes, directory, group)

    def ready(self):
        return answers(self._last_port, b"GET / HTTP/1.0\r\n\r\n", b"HTTP/")


class GatewayDns(socketserver.UDPServer):
    """Stands in for Docker's DNS: it knows the gateways that are in `listed`.

    Containers have an address each and one port. Here they have one address and a port each,
    so `serve` gives the Caddyfile's lookup one copy, and one name, for each gateway.
    """

    def __init__(self):
        super().__init__((LOOPBACK, 0), _DnsAnswer)
        self.listed = set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def serve(self, config, urls):
        (proxy,) = find_all(config, "dynamic_upstreams")
        resolver = {"addresses": [f"udp/{LOOPBACK}:{self.server_address[1]}"]}
        sources = [
            proxy["dynamic_upstreams"]
            | {"name": f"{_name(url)}.test.", "port": str(urlsplit(url).port), "resolver": resolver}
            for url in urls
        ]
        proxy["dynamic_upstreams"] = {"source": "multi", "sources": sources}


def _name(url):
    return f"gateway-{urlsplit(url).port}"


class _DnsAnswer(socketserver.BaseRequestHandler):
    def handle(self):
        query, socket = self.request
        question = query[12 : query.index(0, 12) + 5]
        known = question[1 : 1 + question[0]].decode() in map(_name, set(self.server.listed))
        answered = known and question[-4:-2] == b"\0\1"
        header = query[:2] + struct.pack("!5H", 0x8580 if known else 0x8583, 1, answered, 0, 0)
        record = struct.pack("!3HIH4B", 0xC00C, 1, 1, 0, 4, 127, 0, 0, 1) if answered else b""
        socket.sendto(header + question + record, self.client_address)

"""The unit in docs/operating/one-machine.md, as far as it can be run without systemd."""

import configparser
import re
import shlex
from contextlib import closing

from minedash_cli.launcher.network import LOOPBACK, free_port, http_url
from minedash_cli.launcher.process import Process, ProcessGroup, plain_environment
from tests.support.deployment.serving import MINEDASH, play_a_race, wait_until
from tests.support.stack_servers import ROOT


def service_section():
    page = (ROOT / "docs/operating/one-machine.md").read_text()
    unit = configparser.ConfigParser()
    unit.read_string(re.search(r"```ini\n(.*?)```", page, re.DOTALL)[1])
    return unit["Service"]


async def test_its_command_serves_a_race_and_ends_cleanly_at_sigterm(tmp_path):
    service, port = service_section(), free_port()
    moved = {
        "/opt/minedash/bin/minedash": MINEDASH,
        f"/var/lib/{service['StateDirectory']}": tmp_path / "state",
    }
    words = shlex.split(service["ExecStart"])
    assert set(moved) <= set(words)
    environment = plain_environment() | {"MINEDASH_HOST": LOOPBACK, "MINEDASH_PORT": str(port)}
    with closing(ProcessGroup()) as group:
        command = [moved.get(word, word) for word in words]
        launcher = Process("minedash", command, environment, tmp_path, group)
        launcher.start()
        wait_until(lambda: "is ready" in launcher.log() or not launcher.running, "a start")
        assert launcher.running, launcher.log()
        await play_a_race(http_url(LOOPBACK, port))
        launcher.stop()
    assert launcher.exit_code == 0
    assert "stopped" in (tmp_path / "state/logs/rooms-1.log").read_text().splitlines()[-1]

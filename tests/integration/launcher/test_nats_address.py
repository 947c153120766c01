from pathlib import Path

from minedash_cli.launcher.nats_address import read_nats_address
from minedash_cli.launcher.service_process import SERVICES
from minedash_cli.launcher.stack import Stack

NO_SERVICES = dict.fromkeys(SERVICES, 0)


def test_the_address_is_there_for_its_owner_alone_while_the_stack_runs(tmp_path):
    with Stack(tmp_path, replicas=NO_SERVICES) as stack:
        assert read_nats_address(tmp_path) == (stack.nats.url, None)
        assert (tmp_path / "nats-url").stat().st_mode & 0o777 == 0o600
    assert read_nats_address(tmp_path) is None


def test_a_ca_file_can_be_found_from_any_directory(tmp_path):
    settings = {"nats_url": "tls://127.0.0.1:4222\n", "nats_ca_file": "my ca.pem"}
    with Stack(tmp_path, replicas=NO_SERVICES, settings=settings):
        assert read_nats_address(tmp_path) == ("tls://127.0.0.1:4222", Path.cwd() / "my ca.pem")

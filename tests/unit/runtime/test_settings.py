"""What an operator is told about a variable that is misspelt, or names a bad CA file."""

import re

import pytest
import trustme

from minedash.runtime.service import StartError, read_settings
from minedash.runtime.variables import PREFIX, SERVICE_SETTINGS, unknown_variable_warnings
from minedash_cli.launcher.service_process import SERVICES
from minedash_rooms.settings import Settings
from tests.support.deployment.settings import settings_of
from tests.support.stack_servers import ROOT


def warnings_for(*variables):
    return list(unknown_variable_warnings(dict.fromkeys(variables, "hunter2")))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("MINEDASH_MAX_CONECTIONS", "MINEDASH_MAX_CONNECTIONS"),
        ("MINEDASH_REDIS_URI", "MINEDASH_REDIS_URL"),
        ("MINEDASH_TIMEZONE", "MINEDASH_DAILY_TIMEZONE"),
        ("MINEDASH_OPPS_PORT", "MINEDASH_OPS_PORT"),
        ("minedash_secert", "MINEDASH_SECRET"),
    ],
)
def test_a_misspelt_variable_is_named_with_the_nearest_setting(written, meant):
    assert warnings_for(written) == [
        f"{written} is not a setting, and is ignored. Did you mean {meant}?"
    ]


def test_a_variable_that_is_like_no_setting_gets_no_guess():
    assert warnings_for("MINEDASH_XYZZY") == ["MINEDASH_XYZZY is not a setting, and is ignored."]


def test_other_programs_variables_and_settings_in_lower_case_pass():
    assert warnings_for("PATH", "MINEDASHES", "minedash_max_rooms") == []


def test_the_list_of_settings_is_that_of_the_four_services():
    read = {variable for service in SERVICES for variable in settings_of(service)}
    assert {PREFIX + name for name in SERVICE_SETTINGS} == read


def test_no_variable_of_the_docs_or_of_a_deployment_is_warned_of():
    patterns = ("docs/**/*.md", "deploy/**/*.y*ml", "docker-compose.yml")
    text = "\n".join(path.read_text() for pattern in patterns for path in ROOT.glob(pattern))
    variables = set(re.findall(r"MINEDASH_\w+", text))
    assert {"MINEDASH_DOMAIN", "MINEDASH_DATA_DIR"} < variables
    assert warnings_for(*variables) == []


@pytest.mark.parametrize("service", ["MINEDASH", "MINEDASH_GATEWAY", "MINEDASH_REDIS_HEADLESS"])
def test_the_service_links_of_kubernetes_pass(service):
    endings = ["SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT", "PORT_80_TCP"]
    endings += ["PORT_80_TCP_PROTO", "PORT_80_TCP_PORT", "PORT_80_TCP_ADDR"]
    links = [f"{service}_{ending}" for ending in endings]
    assert warnings_for(*links) == []
    assert len(warnings_for(*links, "MINEDASH_OPPS_PORT")) == 1


CA_SETTINGS = [
    ("MINEDASH_NATS_CA_FILE", "{}"),
    ("MINEDASH_REDIS_URL", "rediss://:hunter2@a?ssl_ca_certs={}"),
    ("MINEDASH_REDIS_URL", "rediss+sentinel://:hunter2@a/mines?ssl_ca_certs={}"),
]


@pytest.mark.parametrize(("variable", "value"), CA_SETTINGS)
def test_a_ca_file_must_hold_a_certificate(monkeypatch, tmp_path, variable, value):
    authority, path = trustme.CA(), tmp_path / "ca.pem"
    monkeypatch.setenv(variable, value.format(path))
    with pytest.raises(StartError, match=f"^{variable}: .*file"):
        read_settings(Settings)

    certificate = authority.cert_pem.bytes()
    for content in (b"", b"hello", certificate[:200], authority.private_key_pem.bytes()):
        path.write_bytes(content)
        with pytest.raises(StartError) as raised:
            read_settings(Settings)
        assert str(raised.value) == f"{variable}: {path} is not a certificate in PEM format"

    path.write_bytes(certificate)
    read_settings(Settings)


def test_a_ca_file_for_redis_without_tls_is_refused(monkeypatch):
    monkeypatch.setenv("MINEDASH_REDIS_URL", "redis://a?ssl_ca_certs=/ca.pem")
    with pytest.raises(StartError, match=r"^MINEDASH_REDIS_URL: .*starts with rediss"):
        read_settings(Settings)

"""The tables of docs/operating are those of the running product."""

import re

import pytest
from pydantic import SecretStr

from minedash_cli.launcher.network import http_get
from minedash_cli.launcher.service_process import SERVICES
from tests.support.deployment.settings import settings_of
from tests.support.stack_servers import ROOT


def rows_for(service, prefix):
    """The rows that name a thing with this prefix, and then this service: name -> next cell."""
    page = "".join(path.read_text() for path in ROOT.glob("docs/operating/*.md"))
    rows = re.findall(rf"^\| `({prefix}\w+)` \| ([a-z, ]+) \|([^|]*)\|", page, re.MULTILINE)
    return {
        name: cell.strip(" `")
        for name, services, cell in rows
        if services == "all" or service in services.split(", ")
    }


def written(default):
    return default.get_secret_value() if isinstance(default, SecretStr) else str(default)


@pytest.mark.parametrize("service", SERVICES)
def test_every_setting_is_listed_with_its_default(service):
    defaults = {name: field.default for name, field in settings_of(service).items()}
    assert rows_for(service, "MINEDASH_") == {
        name: "" if default in (None, ()) else written(default)
        for name, default in defaults.items()
    }


@pytest.mark.parametrize("service", SERVICES)
def test_every_metric_is_listed(stack, service):
    metrics = http_get(f"{stack.replicas(service)[0].ops_url}/metrics")
    reported = re.findall(r"^# TYPE (minedash_\w+)", metrics, re.MULTILINE)
    assert set(rows_for(service, "minedash_")) == set(reported)

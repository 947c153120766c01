"""The files of the monitoring profile agree with each other, and with the compose file."""

import subprocess
from configparser import ConfigParser
from urllib.parse import urlsplit

import yaml

from minedash_cli.launcher.service_process import SERVICES
from tests.support.deployment.compose import compose_config, published_ports
from tests.support.deployment.prometheus import (
    CONFIG,
    DASHBOARD,
    GRAFANA,
    alert_rules,
    dashboard_panels,
)
from tests.support.programs import find_promtool


def provisioned(kind, key):
    (file,) = GRAFANA.glob(f"provisioning/{kind}/*.yml")
    (entry,) = yaml.safe_load(file.read_text())[key]
    return entry


def test_promtool_accepts_the_configuration_with_its_rules():
    report = subprocess.check_output([find_promtool(), "check", "config", CONFIG], text=True)
    assert f"SUCCESS: {len(alert_rules())} rules found" in report


def test_prometheus_looks_up_every_service_where_it_listens():
    services = compose_config()["services"]
    jobs = {job["job_name"]: job for job in yaml.safe_load(CONFIG.read_text())["scrape_configs"]}
    assert set(jobs) == set(SERVICES)
    for name, job in jobs.items():
        (lookup,) = job["dns_sd_configs"]
        assert (lookup["names"], lookup["type"]) == ([f"{name}."], "A")
        assert str(lookup["port"]) == services[name]["environment"]["MINEDASH_OPS_PORT"]
        assert set(services[name]["networks"]) & set(services["prometheus"]["networks"])


def test_every_panel_asks_the_profiles_prometheus():
    source = provisioned("datasources", "datasources")
    assert {panel["datasource"]["uid"] for panel in dashboard_panels()} == {source["uid"]}

    url = urlsplit(source["url"])
    ((_, _, port, _),) = published_ports(compose_config()["services"][url.hostname])
    assert url.port == port
    interval = yaml.safe_load(CONFIG.read_text())["global"]["scrape_interval"]
    assert source["jsonData"]["timeInterval"] == interval


def test_grafana_finds_the_dashboard_and_opens_on_it():
    in_the_image = "/etc/grafana" / DASHBOARD.relative_to(GRAFANA)
    assert provisioned("dashboards", "providers")["options"]["path"] == str(in_the_image.parent)
    settings = ConfigParser()
    settings.read(GRAFANA / "grafana.ini")
    assert settings["dashboards"]["default_home_dashboard_path"] == str(in_the_image)

"""Runs the monitoring profile's configuration under a real Prometheus, moved to loopback."""

import json
from urllib.parse import urlsplit

import httpx
import yaml

from minedash_cli.launcher.network import LOOPBACK, free_port, http_get
from minedash_cli.launcher.process import Process, plain_environment
from minedash_cli.launcher.programs import find_program
from tests.support.deployment.compose import compose_config
from tests.support.stack_servers import ROOT

CONFIG = ROOT / "deploy/monitoring/prometheus/prometheus.yml"
ALERTS = CONFIG.with_name("alerts.yml")
GRAFANA = ROOT / "deploy/monitoring/grafana"
DASHBOARD = GRAFANA / "provisioning/dashboards/minedash.json"


def alert_rules():
    groups = yaml.safe_load(ALERTS.read_text())["groups"]
    return [rule for group in groups for rule in group["rules"]]


def dashboard_panels():
    return [panel for panel in json.loads(DASHBOARD.read_text())["panels"] if "targets" in panel]


class Prometheus(Process):
    """The container's command and files, but in a hurry, and without DNS.

    Prometheus asks only the machine's own resolver, so each name is replaced by the stack's
    replicas of that service. It scrapes twice a second, and an alert fires without waiting.
    """

    def __init__(self, stack):
        directory, address = stack.directory, f"{LOOPBACK}:{free_port()}"
        self.url = f"http://{address}"

        config = yaml.safe_load(CONFIG.read_text())
        config["global"] = {"scrape_interval": "500ms", "evaluation_interval": "500ms"}
        for job in config["scrape_configs"]:
            (lookup,) = job.pop("dns_sd_configs")
            replicas = [each for name in lookup["names"] for each in stack.replicas(name[:-1])]
            targets = [urlsplit(replica.ops_url).netloc for replica in replicas]
            job["static_configs"] = [{"targets": targets}]
        (directory / CONFIG.name).write_text(yaml.safe_dump(config))
        rules = [rule | {"for": "0s"} for rule in alert_rules()]
        groups = [{"name": "minedash", "rules": rules}]
        (directory / ALERTS.name).write_text(yaml.safe_dump({"groups": groups}))

        options = [
            option.replace("=/etc/prometheus", f"={directory}").replace(
                "path=/prometheus", f"path={directory}/series"
            )
            for option in compose_config()["services"]["prometheus"]["command"]
        ]
        command = [find_program("prometheus"), *options, f"--web.listen-address={address}"]
        super().__init__("prometheus", command, plain_environment(), directory, stack.group)

    def ready(self):
        return http_get(f"{self.url}/-/ready") is not None

    def ask(self, path, **parameters):
        answer = httpx.get(f"{self.url}/api/v1/{path}", params=parameters, trust_env=False)
        assert answer.is_success, answer.text
        return answer.json()["data"]

    def query(self, expression):
        """The series that have a number now, as (labels, value)."""
        series = self.ask("query", query=expression)["result"]
        return [
            (one["metric"], float(one["value"][1])) for one in series if "NaN" not in one["value"]
        ]

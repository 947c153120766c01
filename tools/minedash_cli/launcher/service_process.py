"""One process of one of the four services."""

import sys
from collections.abc import Mapping
from pathlib import Path

from minedash_cli.launcher.network import LOOPBACK, free_port, http_get, http_url
from minedash_cli.launcher.process import Process, ProcessGroup

SERVICES = ("gateway", "rooms", "boardgen", "bots")


class ServiceProcess(Process):
    def __init__(
        self,
        service: str,
        number: int,
        environment: Mapping[str, str],
        directory: Path,
        group: ProcessGroup,
    ) -> None:
        self.service = service
        ops_host = environment.get("MINEDASH_OPS_HOST") or LOOPBACK
        ops_port = int(environment.get("MINEDASH_OPS_PORT") or 0) or free_port()
        self.ops_url = http_url(ops_host, ops_port)
        super().__init__(
            f"{service}-{number}",
            # -P keeps the working directory off the import path.
            [sys.executable, "-P", "-m", "minedash_cli", service],
            {**environment, "MINEDASH_OPS_HOST": ops_host, "MINEDASH_OPS_PORT": str(ops_port)},
            directory,
            group,
        )

    @property
    def url(self) -> str:
        """A gateway's public address, with no slash at the end."""
        return http_url(self.environment["MINEDASH_HOST"], int(self.environment["MINEDASH_PORT"]))

    def alive(self) -> bool:
        return http_get(f"{self.ops_url}/healthz") is not None

    def ready(self) -> bool:
        return http_get(f"{self.ops_url}/readyz") is not None

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the samples with this name and these labels, or 0 if there are none."""
        from prometheus_client.parser import text_string_to_metric_families

        text = http_get(f"{self.ops_url}/metrics")
        if text is None:
            raise ConnectionError(f"{self.name} gave no metrics.")
        return sum(
            sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )

"""The settings that every service has. Each is read from MINEDASH_ plus its name in capitals."""

import ssl
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, FilePath, PositiveFloat, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from minedash.runtime.nats_url import parse_nats_url

Port = Annotated[int, Field(ge=0, le=65535)]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"], BeforeValidator(lambda text: text.strip().lower())
]


def _nats_servers(secret: SecretStr) -> SecretStr:
    parse_nats_url(secret.get_secret_value())
    return secret


def check_ca_file(path: Path) -> Path:
    try:
        ssl.create_default_context(cafile=path)
    except ssl.SSLError:
        raise ValueError(f"{path} is not a certificate in PEM format") from None
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    return path


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MINEDASH_", env_ignore_empty=True)

    nats_url: Annotated[SecretStr, AfterValidator(_nats_servers)] = SecretStr(
        "nats://127.0.0.1:4222"
    )
    nats_ca_file: Annotated[FilePath, AfterValidator(check_ca_file)] | None = None
    ops_host: str = "127.0.0.1"
    ops_port: Port = 0
    """Serves /healthz, /readyz and /metrics. 0 picks a free port, which is logged."""
    log_level: LogLevel = "info"


class SheddingSettings(ServiceSettings):
    """For the services that turn new rooms away to protect the races that are running."""

    overload_lag_ms: PositiveFloat = 200

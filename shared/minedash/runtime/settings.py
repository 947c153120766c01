"""The settings that every service has. Each is read from MINEDASH_ plus its name in capitals."""

from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, FilePath, PositiveFloat, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

Port = Annotated[int, Field(ge=0, le=65535)]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"], BeforeValidator(lambda text: text.strip().lower())
]


def url_with_scheme(*schemes: str) -> AfterValidator:
    """Checks a URL that may hold a password, and so is never quoted back."""

    def check(secret: SecretStr) -> SecretStr:
        url = urlsplit(secret.get_secret_value())
        if url.scheme not in schemes or not (url.hostname or url.path) or url.port == 0:
            raise ValueError(f"expected a URL that starts with {':// or '.join(schemes)}://")
        return secret

    return AfterValidator(check)


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MINEDASH_", env_ignore_empty=True)

    nats_url: Annotated[SecretStr, url_with_scheme("nats", "tls")] = SecretStr(
        "nats://127.0.0.1:4222"
    )
    nats_ca_file: FilePath | None = None
    ops_host: str = "127.0.0.1"
    ops_port: Port = 0
    """Serves /healthz, /readyz and /metrics. 0 picks a free port, which is logged."""
    log_level: LogLevel = "info"


class SheddingSettings(ServiceSettings):
    """For the services that turn new rooms away to protect the races that are running."""

    overload_lag_ms: PositiveFloat = 200

"""The gateway's settings."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    HttpUrl,
    IPvAnyNetwork,
    PositiveFloat,
    PositiveInt,
    TypeAdapter,
)
from pydantic_settings import NoDecode

from minedash.protocol.terms import MAX_MESSAGE_BYTES
from minedash.runtime.settings import Port, SheddingSettings


def _split_commas(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _without_none(value: list[str]) -> list[str]:
    """An empty variable means "the default", so an empty list is spelled `none`."""
    return [] if [item.lower() for item in value] == ["none"] else value


def _base_url(text: str) -> str:
    return str(TypeAdapter(HttpUrl).validate_python(text.strip())).rstrip("/") + "/"


BaseUrl = Annotated[str, AfterValidator(_base_url)]
Networks = Annotated[
    list[IPvAnyNetwork], NoDecode, BeforeValidator(_without_none), BeforeValidator(_split_commas)
]
_LOOPBACK = "127.0.0.0/8,::1"


class Settings(SheddingSettings):
    host: str = "0.0.0.0"
    port: Port = 8080
    public_url: BaseUrl | None = None
    lan_url: BaseUrl | None = None
    allowed_origins: Annotated[tuple[BaseUrl, ...], NoDecode, BeforeValidator(_split_commas)] = ()
    trusted_proxies: Networks = _LOOPBACK  # type: ignore[assignment]
    exempt_addresses: Networks = _LOOPBACK  # type: ignore[assignment]

    max_message_bytes: PositiveInt = MAX_MESSAGE_BYTES
    actions_per_second: PositiveFloat = 30
    actions_burst: PositiveInt = 60
    entry_timeout_s: PositiveFloat = 10
    silence_timeout_s: PositiveFloat = 5
    send_timeout_s: PositiveFloat = 10
    max_outbox_bytes: PositiveInt = 2 * 1024 * 1024
    max_connections: PositiveInt = 20_000
    max_connections_per_address: PositiveInt = 1_000
    requests_per_address_per_second: PositiveFloat = 1_500
    rooms_per_address_per_minute: PositiveFloat = 30
    rooms_per_address_burst: PositiveInt = 300
    failed_joins_per_address_per_minute: PositiveFloat = 6
    failed_joins_per_address_burst: PositiveInt = 100
    shares_per_address_per_minute: PositiveFloat = 0.25
    shares_per_address_burst: PositiveInt = 100
    lookups_per_address_per_minute: PositiveFloat = 120
    lookups_per_address_burst: PositiveInt = 600

"""The rooms service's settings."""

from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt, SecretStr

from minedash.runtime.settings import SheddingSettings, check_ca_file
from minedash_rooms.storage.redis.url import parse_redis_url


def _check_redis_url(url: SecretStr) -> SecretStr:
    if ca_file := parse_redis_url(url.get_secret_value()).options.get("ssl_ca_certs"):
        check_ca_file(Path(ca_file))
    return url


def _spell_zone(name: object) -> object:
    """In any case, and with spaces for underscores."""
    zones = {zone.casefold(): zone for zone in available_timezones()}
    if zone := zones.get("_".join(str(name).casefold().split())):
        return zone
    raise ValueError("expected the name of a time zone, such as Europe/London")


class Settings(SheddingSettings):
    redis_url: Annotated[SecretStr, AfterValidator(_check_redis_url)] = SecretStr(
        "redis://127.0.0.1:6379"
    )
    redis_replicas: NonNegativeInt = 0
    secret: Annotated[SecretStr, Field(min_length=16)] | None = None
    max_rooms: PositiveInt = 5_000
    max_shares: PositiveInt = 20_000
    max_share_bytes: PositiveInt = 256 * 1024 * 1024
    daily_timezone: Annotated[ZoneInfo, BeforeValidator(_spell_zone)] = ZoneInfo("UTC")
    max_daily_attempts: PositiveInt = 100_000
    tables: bool = True

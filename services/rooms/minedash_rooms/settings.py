"""The rooms service's settings."""

from typing import Annotated

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, SecretStr

from minedash.runtime.settings import SheddingSettings
from minedash_rooms.storage.redis.url import parse_redis_url


def _check_redis_url(url: SecretStr) -> SecretStr:
    parse_redis_url(url.get_secret_value())
    return url


class Settings(SheddingSettings):
    redis_url: Annotated[SecretStr, AfterValidator(_check_redis_url)] = SecretStr(
        "redis://127.0.0.1:6379"
    )
    redis_replicas: NonNegativeInt = 0
    secret: Annotated[SecretStr, Field(min_length=16)] | None = None
    max_rooms: PositiveInt = 5_000
    max_shares: PositiveInt = 20_000
    max_share_bytes: PositiveInt = 256 * 1024 * 1024

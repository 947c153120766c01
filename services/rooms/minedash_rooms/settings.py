"""The rooms service's settings."""

from typing import Annotated

from pydantic import Field, PositiveInt, SecretStr

from minedash.runtime.settings import SheddingSettings, url_with_scheme


class Settings(SheddingSettings):
    redis_url: Annotated[SecretStr, url_with_scheme("redis", "rediss", "unix")] = SecretStr(
        "redis://127.0.0.1:6379"
    )
    secret: Annotated[SecretStr, Field(min_length=16)] | None = None
    max_rooms: PositiveInt = 5_000
    max_shares: PositiveInt = 20_000

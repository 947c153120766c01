"""What an operator can set for boardgen."""

from typing import Annotated

from pydantic import Field

from minedash.runtime.settings import ServiceSettings


class Settings(ServiceSettings):
    board_stock: Annotated[int, Field(ge=1, le=100_000)] = 200
    """Another batch of a size is made when fewer of its boards than this are in stock."""

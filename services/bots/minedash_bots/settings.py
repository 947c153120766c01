"""What an operator can set for bots."""

from pydantic import PositiveInt

from minedash.runtime.settings import ServiceSettings


class Settings(ServiceSettings):
    max_bots: PositiveInt = 5_000
    """The most seats that this replica plays at once. Any more are left for another.

    A bot that makes more than one move a second counts as that many.
    """
    max_bots_per_address: PositiveInt = 1_000
    """The same, for the rooms whose hosts have one address."""

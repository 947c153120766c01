"""How much of a bounded space in the store one address may take."""

from minedash.protocol.errors import RefusalError
from minedash.runtime.buckets import AddressBuckets

_TOKENS_IN_THE_SPACE = 2**33
# At once, and again over each lifetime of what is stored. So no address holds over twice this.
_TOKENS_FOR_ONE = _TOKENS_IN_THE_SPACE // 8


class SpaceQuota:
    """Kept in memory, so that no address is stored. Each replica counts by itself."""

    def __init__(self, lifetime_s: float) -> None:
        self._buckets = AddressBuckets("busy", _TOKENS_FOR_ONE / lifetime_s, _TOKENS_FOR_ONE)

    def take(self, address: str, part: float, now: float) -> bool:
        """`part` is of the whole space. An exempt address, which is empty, has no quota."""
        if address:
            bucket = self._buckets.of(address, now)
            try:
                bucket.check(now)
            except RefusalError:
                return False
            bucket.spend(part * _TOKENS_IN_THE_SPACE)
        return True

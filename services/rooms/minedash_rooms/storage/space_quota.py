"""How much of a bounded space in the store one address may take."""

from collections import OrderedDict

# At once, and again over each lifetime of what is stored. So no address holds over twice this.
_PART_OF_THE_SPACE = 1 / 8
_MAX_TRACKED_ADDRESSES = 50_000


class SpaceQuota:
    """Kept in memory, so that no address is stored. Each replica counts by itself."""

    def __init__(self, lifetime_s: float) -> None:
        self._lifetime_s = lifetime_s
        self._paid_off_at: OrderedDict[str, float] = OrderedDict()

    def take(self, address: str, part: float, now: float) -> bool:
        """`part` is of the whole space. An exempt address, which is empty, has no quota."""
        if not address:
            return True
        paid_off_at = max(self._paid_off_at.get(address, now), now)
        if paid_off_at - now >= self._lifetime_s:
            return False
        self._paid_off_at[address] = paid_off_at + self._lifetime_s * part / _PART_OF_THE_SPACE
        self._paid_off_at.move_to_end(address)
        if len(self._paid_off_at) > _MAX_TRACKED_ADDRESSES:
            self._paid_off_at.popitem(last=False)
        return True

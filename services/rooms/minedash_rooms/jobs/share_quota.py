"""How much of the space for shared races one address may take."""

from collections import OrderedDict

from minedash_rooms.storage.store import SHARE_LIFETIME_S

# At once, and again over each lifetime of a share. So no address holds more than twice this.
_PART_OF_THE_SPACE = 1 / 8
_MAX_TRACKED_ADDRESSES = 50_000


class ShareQuota:
    """Kept in memory, so that no address is stored. Each replica counts by itself."""

    def __init__(self, max_shares: int, max_bytes: int) -> None:
        self._max_shares, self._max_bytes = max_shares, max_bytes
        self._paid_off_at: OrderedDict[str, float] = OrderedDict()

    def take(self, address: str, size: int, now: float) -> bool:
        """An exempt address, which is empty, has no quota."""
        if not address:
            return True
        paid_off_at = max(self._paid_off_at.get(address, now), now)
        if paid_off_at - now >= SHARE_LIFETIME_S:
            return False
        part = max(size / self._max_bytes, 1 / self._max_shares)
        self._paid_off_at[address] = paid_off_at + SHARE_LIFETIME_S * part / _PART_OF_THE_SPACE
        self._paid_off_at.move_to_end(address)
        if len(self._paid_off_at) > _MAX_TRACKED_ADDRESSES:
            self._paid_off_at.popitem(last=False)
        return True

"""Saves that a device can keep but neither read nor alter, and the ids of shared races."""

import base64
import hmac
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from minedash.protocol.errors import RefusalError
from minedash.rules.race.saves import Save
from minedash_rooms.storage.records.save import read_save, write_save

_NONCE_BYTES = 12
_PADDED_TO = 64


class Cipher:
    def __init__(self, secret: bytes) -> None:
        self._saves = ChaCha20Poly1305(hmac.digest(secret, b"saves", "sha256"))
        self._share_key = hmac.digest(secret, b"shares", "sha256")

    def encrypt(self, save: Save) -> str:
        plain = write_save(save)
        plain += b" " * (-len(plain) % _PADDED_TO)
        nonce = os.urandom(_NONCE_BYTES)
        return base64.urlsafe_b64encode(nonce + self._saves.encrypt(nonce, plain, None)).decode()

    def decrypt(self, text: str) -> Save:
        try:
            data = base64.urlsafe_b64decode(text)
            plain = self._saves.decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], None)
        except (ValueError, InvalidTag):
            raise RefusalError("bad_save") from None
        return read_save(plain)

    def share_id(self, stored_race: bytes) -> str:
        """Unguessable, yet the same for everyone who shares one race."""
        return hmac.digest(self._share_key, stored_race, "sha256")[:16].hex()

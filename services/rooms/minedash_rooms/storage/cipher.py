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
        self._save_keys: list[ChaCha20Poly1305] = []
        self._restored_keys: list[ChaCha20Poly1305] = []
        self.change_secret(secret)

    def change_secret(self, secret: bytes) -> None:
        """Saves that were made under the one before still open."""
        self._save_keys = [_save_key(secret), *self._save_keys[:1]]
        self._share_key = hmac.digest(secret, b"shares", "sha256")

    def accept_restored(self, secrets: list[bytes]) -> None:
        """Saves that were made under these open too. None is made under them."""
        self._restored_keys = [_save_key(secret) for secret in secrets]

    def encrypt(self, save: Save) -> str:
        plain = write_save(save)
        plain += b" " * (-len(plain) % _PADDED_TO)
        nonce = os.urandom(_NONCE_BYTES)
        sealed = self._save_keys[0].encrypt(nonce, plain, None)
        return base64.urlsafe_b64encode(nonce + sealed).decode()

    def decrypt(self, text: str) -> Save:
        for key in self._save_keys + self._restored_keys:
            try:
                data = base64.urlsafe_b64decode(text)
                plain = key.decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], None)
            except (ValueError, InvalidTag):
                continue
            return read_save(plain)
        raise RefusalError("bad_save")

    def share_id(self, stored_race: bytes) -> str:
        """Unguessable, yet the same for everyone who shares one race."""
        return hmac.digest(self._share_key, stored_race, "sha256")[:16].hex()


def _save_key(secret: bytes) -> ChaCha20Poly1305:
    return ChaCha20Poly1305(hmac.digest(secret, b"saves", "sha256"))

"""Saves that a device can keep but neither read nor alter, and the ids of shared races."""

import base64
import hmac
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from pydantic import TypeAdapter

from minedash.protocol.errors import RefusalError
from minedash.rules.race.saves import Save
from minedash_rooms.storage.versions import read, wrap

SAVE_FORMAT = 1

_SAVE = TypeAdapter(Save)
_NONCE_BYTES = 12
_PADDED_TO = 64


class Seal:
    def __init__(self, secret: bytes) -> None:
        self._cipher = ChaCha20Poly1305(hmac.digest(secret, b"saves", "sha256"))
        self._share_key = hmac.digest(secret, b"shares", "sha256")

    def close(self, save: Save) -> str:
        plain = wrap(SAVE_FORMAT, _SAVE.dump_json(save))
        plain += b" " * (-len(plain) % _PADDED_TO)
        nonce = os.urandom(_NONCE_BYTES)
        return base64.urlsafe_b64encode(nonce + self._cipher.encrypt(nonce, plain, None)).decode()

    def open(self, text: str) -> Save:
        try:
            sealed = base64.urlsafe_b64decode(text)
            plain = self._cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
        except (ValueError, InvalidTag):
            raise RefusalError("bad_save") from None
        return read(SAVE_FORMAT, plain, _SAVE)

    def share_id(self, stored_race: bytes) -> str:
        """Unguessable, yet the same for everyone who shares one race."""
        return hmac.digest(self._share_key, stored_race, "sha256")[:16].hex()

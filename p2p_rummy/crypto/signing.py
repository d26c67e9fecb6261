"""Ed25519 signatures, and the X25519 keys of the links between machines."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from p2p_rummy.crypto.hashing import digest
from p2p_rummy.crypto.once import once

_FIELD = 2**255 - 19
_D = -121665 * pow(121666, -1, _FIELD) % _FIELD


class Signer:
    def __init__(self, secret: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self._key.public_key().public_bytes_raw()

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message)


def _whole_claim(public: bytes, message: bytes, signature: bytes) -> tuple[bytes, int]:
    return digest("once/signature", public, message, signature), 0


@once(_whole_claim)
def is_signed(public: bytes, message: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def is_weak(public: bytes) -> bool:
    """Tell whether the key has order 1, 2, 4 or 8. Anyone can sign for such a key."""
    y = int.from_bytes(public, "little") % 2**255 % _FIELD
    return y * (y * y - 1) * (_D * y**4 + 2 * y * y - 1) % _FIELD == 0


def link_key(secret: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()

"""Who signed the header and each item: section 2 of protocol.md."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from .form import Item, canonical, unpack
from .hashing import digest, frame
from .refusal import RefusalError

_PRIME = 2**255 - 19
_D = -121665 * pow(121666, -1, _PRIME) % _PRIME


def has_small_order(key: bytes) -> bool:
    """`cryptography` accepts such keys, so double three times and look for the identity."""
    y = int.from_bytes(key, "little") % 2**255
    for _ in range(3):
        xx = (y * y - 1) * pow(_D * y * y + 1, _PRIME - 2, _PRIME)
        y = (y * y + xx) * pow(1 - _D * xx * y * y, _PRIME - 2, _PRIME) % _PRIME
    return y == 1


class Signers:
    """The seats of a header that all of them have signed."""

    def __init__(self, header: Item) -> None:
        players = header["charter"]["players"]
        self.table = digest("charter", canonical(header["charter"]))
        self.keys = {seat: unpack(player["key"]) for seat, player in enumerate(players, 1)}
        if any(len({player[key] for player in players}) < len(players) for key in ("name", "key")):
            raise RefusalError("header", "two players share a name or a key")
        if any(map(has_small_order, self.keys.values())):
            raise RefusalError("header", "a key has small order")
        message = frame("sign/charter", self.table)
        if len(header["signatures"]) != len(players) or not all(
            self._holds(seat, sig, message) for seat, sig in enumerate(header["signatures"], 1)
        ):
            raise RefusalError("header", "not signed by every seat")

    def authentic(self, item: Item) -> bool:
        message = frame(f"sign/{item['kind']}", self.table, canonical({**item, "sig": ""}))
        return item["seat"] in self.keys and self._holds(item["seat"], item["sig"], message)

    def _holds(self, seat: int, signature: str, message: bytes) -> bool:
        try:
            Ed25519PublicKey.from_public_bytes(self.keys[seat]).verify(unpack(signature), message)
        except InvalidSignature:
            return False
        return True

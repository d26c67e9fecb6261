"""Labelled hashes: to bytes, to scalars and to points."""

import hashlib
from functools import cache
from itertools import count

from p2p_rummy.crypto.group import ORDER, Point, ProofError, decode_points

_DOMAIN = "p2p-rummy/1/"


def frame(label: str, *parts: bytes | int) -> bytes:
    """Join the label and the parts, each after its length, so that no two inputs look alike."""
    pieces: list[bytes] = []
    for part in ((_DOMAIN + label).encode(), *parts):
        field = part.to_bytes(8, "big") if isinstance(part, int) else part
        pieces += len(field).to_bytes(4, "big"), field
    return b"".join(pieces)


def digest(label: str, *parts: bytes | int) -> bytes:
    return hashlib.sha256(frame(label, *parts)).digest()


def to_scalar(wide: bytes) -> int:
    """Turn 64 uniform bytes into a scalar that is not zero."""
    return 1 + int.from_bytes(wide, "big") % (ORDER - 1)


@cache
def hashed_point(label: str, index: int) -> Point:
    """Hash the label and index to a point whose relation to any other point nobody knows.

    The hash is retried until it lands on the curve. The time that this takes gives nothing away,
    since the input is public.
    """
    attempts = count()
    while True:
        try:
            return decode_points(b"\x02" + digest(label, index, next(attempts)), 1)[0]
        except ProofError:
            continue


class Transcript:
    """A Fiat–Shamir transcript makes each challenge depend on everything absorbed before it."""

    def __init__(self, label: str, *context: bytes | int) -> None:
        self.state = digest(label, *context)

    def absorb(self, label: str, *parts: bytes | int) -> None:
        self.state = digest(label, self.state, *parts)

    def challenge(self, label: str, index: int = 0) -> int:
        return to_scalar(hashlib.sha512(frame(label, self.state, index)).digest())

"""Frames, hashes, hashed points and transcripts: section 1 of protocol.md."""

import hashlib
from functools import cache

from .curve import ORDER, Point, decode_point


def frame(label: str, *fields: bytes | int) -> bytes:
    parts = [f"p2p-rummy/1/{label}".encode("ascii")]
    parts += [field.to_bytes(8, "big") if isinstance(field, int) else field for field in fields]
    return b"".join(len(part).to_bytes(4, "big") + part for part in parts)


def digest(label: str, *fields: bytes | int) -> bytes:
    return hashlib.sha256(frame(label, *fields)).digest()


@cache
def hashed_point(label: str, index: int) -> Point:
    attempt = 0
    while True:
        try:
            return decode_point(b"\x02" + digest(label, index, attempt))
        except ValueError:
            attempt += 1


class Transcript:
    def __init__(self, label: str, *fields: bytes) -> None:
        self.state = digest(label, *fields)

    def absorb(self, label: str, *fields: bytes) -> None:
        self.state = digest(label, self.state, *fields)

    def challenge(self, label: str, index: int = 0) -> int:
        wide = hashlib.sha512(frame(label, self.state, index)).digest()
        return 1 + int.from_bytes(wide, "big") % (ORDER - 1)

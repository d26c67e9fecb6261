"""The group secp256k1. No other module touches the binding to its C library.

The binding has no identity and no zero scalar. Both exist here, so that callers need no special
cases, but neither a peer nor a file can supply the identity: it has no encoding.
"""

from collections.abc import Iterable, Sequence
from typing import NewType

from btclib_secp256k1 import ecdh, keys

from p2p_rummy.crypto import failures
from p2p_rummy.errors import StatedError

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_BYTES = 33
SCALAR_BYTES = 32

# A point is held uncompressed, which spares a square root in every operation.
Point = NewType("Point", bytes)  # no words
IDENTITY = Point(b"")
G = Point(keys.pubkey_from_prvkey(1, compressed=False))


class ProofError(StatedError):
    """A proof, or a value in one, does not hold."""

    fact: failures.ProofFailure


def add(*points: Point) -> Point:
    terms = [point for point in points if point]
    return Point((terms and keys.pubkey_sum(terms, compressed=False)) or IDENTITY)


def negate(point: Point) -> Point:
    return Point(point and keys.pubkey_negate(point, compressed=False))


def times_secret(scalar: int, point: Point) -> Point:
    """Return scalar·point, computed in constant time."""
    scalar %= ORDER
    if not scalar or not point:
        return IDENTITY
    if point == G:
        return Point(keys.pubkey_from_prvkey(scalar, compressed=False))
    return Point(ecdh.shared_point(point, scalar, compressed=False))


def sum_secret(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """Return Σ scalarᵢ·pointᵢ, with each product computed in constant time."""
    return add(*(times_secret(k, point) for k, point in zip(scalars, points, strict=True)))


def sum_public(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """Return Σ scalarᵢ·pointᵢ, computed in variable time. Use it only for public scalars."""
    terms = [(k % ORDER, p) for k, p in zip(scalars, points, strict=True) if p and k % ORDER]
    if not terms:
        return IDENTITY
    if len(terms) == 1 and terms[0][0] == 1:
        return terms[0][1]
    total = keys.pubkey_tweak_mul_sum([p for _, p in terms], [k for k, _ in terms], False)
    return Point(total or IDENTITY)


def encode_points(points: Iterable[Point]) -> bytes:
    """Encode the points in the compressed form of SEC 1.

    The identity becomes all zeros, which can be hashed but never decoded.
    """
    return b"".join(
        bytes([2 + (point[64] & 1)]) + point[1:33] if point else bytes(POINT_BYTES)
        for point in points
    )


def decode_points(data: bytes, count: int) -> list[Point]:
    try:
        return [
            Point(keys.reserialize(chunk, compressed=False))
            for chunk in _chunks(data, POINT_BYTES, count)
        ]
    except ValueError:
        raise ProofError(failures.OffTheCurve()) from None


def encode_scalars(scalars: Iterable[int]) -> bytes:
    return b"".join((k % ORDER).to_bytes(SCALAR_BYTES, "big") for k in scalars)


def decode_scalars(data: bytes, count: int) -> list[int]:
    scalars = [int.from_bytes(chunk, "big") for chunk in _chunks(data, SCALAR_BYTES, count)]
    if any(k >= ORDER for k in scalars):
        raise ProofError(failures.Unreduced())
    return scalars


def _chunks(data: bytes, size: int, count: int) -> Sequence[bytes]:
    if len(data) != size * count:
        raise ProofError(failures.WrongLength())
    return [data[at : at + size] for at in range(0, len(data), size)]

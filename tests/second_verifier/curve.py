"""secp256k1 in plain Python. It sees only public values, so it need not run in constant time."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heapify, heappop, heappush

PRIME = 2**256 - 2**32 - 977
ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
G = (
    0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,
    0x483ADA7726A3C4655DA4FBFC0E1108A8FD17B448A68554199C47D08FFB10D4B8,
)

Point = tuple[int, int] | None
Term = tuple[int, Point]
_Jacobian = tuple[int, int, int]
_IDENTITY = (1, 1, 0)


def _double(point: _Jacobian) -> _Jacobian:
    x, y, z = point
    yy = y * y % PRIME
    s = 4 * x * yy % PRIME
    slope = 3 * x * x % PRIME
    new_x = (slope * slope - 2 * s) % PRIME
    return new_x, (slope * (s - new_x) - 8 * yy * yy) % PRIME, 2 * y * z % PRIME


def _add(first: _Jacobian, second: _Jacobian) -> _Jacobian:
    x1, y1, z1 = first
    x2, y2, z2 = second
    if not z1:
        return second
    if not z2:
        return first
    zz1, zz2 = z1 * z1 % PRIME, z2 * z2 % PRIME
    u, s = x1 * zz2 % PRIME, y1 * zz2 * z2 % PRIME
    run, rise = (x2 * zz1 - u) % PRIME, (y2 * zz1 * z1 - s) % PRIME
    if not run:
        return _IDENTITY if rise else _double(first)
    square = run * run % PRIME
    cube, v = square * run % PRIME, u * square % PRIME
    x = (rise * rise - cube - 2 * v) % PRIME
    return x, (rise * (v - x) - s * cube) % PRIME, run * z1 * z2 % PRIME


def combine(terms: Iterable[Term]) -> Point:
    """The sum of scalar times point. None is the identity.

    Bos and Coster's method: aP + bQ = (a - b)P + b(P + Q), for the two largest scalars.
    """
    points, heap = [], []
    for scalar, point in terms:
        if point and (size := min(scalar % ORDER, -scalar % ORDER)):
            x, y = point
            heap.append((-size, len(points)))
            points.append((x, y if size == scalar % ORDER else PRIME - y, 1))
    heapify(heap)
    total = _IDENTITY
    while heap:
        largest, at = heappop(heap)
        a, b = -largest, -heap[0][0] if heap else 0
        if a < 4 * b:
            other = heap[0][1]
            points[other] = _add(points[other], points[at])
            a -= b
        else:
            if a % 2:
                total = _add(total, points[at])
            points[at] = _double(points[at])
            a //= 2
        if a:
            heappush(heap, (-a, at))
    x, y, z = total
    if not z:
        return None
    inverse = pow(z, -1, PRIME)
    return x * inverse**2 % PRIME, y * inverse**3 % PRIME


def encode(*points: Point) -> bytes:
    return b"".join(
        bytes(33) if point is None else bytes([2 + point[1] % 2]) + point[0].to_bytes(32, "big")
        for point in points
    )


@lru_cache(maxsize=4096)  # A pile is decoded as it comes out of a step and as it enters the next.
def decode_point(data: bytes) -> Point:
    x = int.from_bytes(data[1:], "big")
    if len(data) != 33 or data[0] not in (2, 3) or x >= PRIME:
        raise ValueError("not a compressed point")
    square = (x**3 + 7) % PRIME
    y = pow(square, (PRIME + 1) // 4, PRIME)
    if y * y % PRIME != square:
        raise ValueError("not on the curve")
    return x, (y if y % 2 == data[0] % 2 else PRIME - y)


def decode_points(data: bytes, count: int) -> list[Point]:
    if len(data) != 33 * count:
        raise ValueError(f"not {count} points")
    return [decode_point(data[at : at + 33]) for at in range(0, len(data), 33)]


def decode_scalars(data: bytes, count: int) -> list[int]:
    if len(data) != 32 * count:
        raise ValueError(f"not {count} scalars")
    scalars = [int.from_bytes(data[at : at + 32], "big") for at in range(0, len(data), 32)]
    if any(scalar >= ORDER for scalar in scalars):
        raise ValueError("a scalar is not below the order")
    return scalars

"""Cards as ElGamal ciphertexts: card M under key Y is (rG, M + rY)."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from p2p_rummy.crypto.group import G, Point, add, decode_points, encode_points, negate, times_secret
from p2p_rummy.crypto.hashing import hashed_point


class Masked(NamedTuple):
    mask: Point
    body: Point


def card_point(index: int) -> Point:
    return hashed_point("card", index)


@cache
def card_indexes(size: int) -> dict[Point, int]:
    return {card_point(index): index for index in range(size)}


def mask_openly(index: int, key: Point) -> Masked:
    """Mask a card with r = 1, so that everyone can build the pile that goes into a shuffle."""
    return Masked(G, add(card_point(index), key))


def remask(card: Masked, key: Point, rho: int) -> Masked:
    return Masked(add(card.mask, times_secret(rho, G)), add(card.body, times_secret(rho, key)))


def peel(card: Masked, shares: Iterable[Point]) -> Masked:
    """Take keys off a masked card. The share for a key x is x·mask.

    Once all the keys are off, the body is the card's point M.
    """
    return Masked(card.mask, add(card.body, negate(add(*shares))))


def halves(pile: Iterable[Masked]) -> list[Point]:
    """Flatten a pile into its points: the mask and then the body of each card."""
    return [point for card in pile for point in card]


def paired(points: list[Point]) -> tuple[Masked, ...]:
    return tuple(map(Masked, points[::2], points[1::2]))


def encode_pile(pile: Iterable[Masked]) -> bytes:
    return encode_points(halves(pile))


def decode_pile(data: bytes, size: int) -> tuple[Masked, ...]:
    return paired(decode_points(data, 2 * size))

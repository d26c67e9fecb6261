"""The least deadwood of a hand of Gin.

A bot needs hundreds in a turn, so a hand is a *mask*: an integer with 16 bits for each suit, where
a card's bit is at its rank. A shift by one bit then moves each card to its neighbour in a run.
"""

from functools import cache, lru_cache
from itertools import product

from p2p_rummy.rules.cards import PACK
from p2p_rummy.rules.search.bits import BIT, EACH_SUIT, ONE_SUIT, each_bit

ALL_CARDS = sum(BIT[card] for card in PACK)
VALUE = {BIT[card]: min(card.rank, 10) for card in PACK}


def points(mask: int) -> int:
    return (
        _of_a_suit(mask & ONE_SUIT)
        + _of_a_suit(mask >> 16 & ONE_SUIT)
        + _of_a_suit(mask >> 32 & ONE_SUIT)
        + _of_a_suit(mask >> 48)
    )


@cache
def _of_a_suit(ranks: int) -> int:
    return sum(VALUE[bit] for bit in each_bit(ranks))


def dearest(mask: int) -> int:
    """Return the value of the dearest card, or 0 if there is none."""
    ranks = (mask | mask >> 16 | mask >> 32 | mask >> 48) & ONE_SUIT | 1
    return min(ranks.bit_length() - 1, 10)


def ranks_held(mask: int) -> tuple[int, int, int]:
    """Return the ranks that are held at least once, twice and three times, as bits of one suit."""
    clubs, diamonds, hearts, spades = mask, mask >> 16, mask >> 32, mask >> 48
    either, other = clubs | diamonds, hearts | spades
    both, others = clubs & diamonds, hearts & spades
    return (
        (either | other) & ONE_SUIT,
        (both | others | either & other) & ONE_SUIT,
        (both & other | others & either) & ONE_SUIT,
    )


def completing(mask: int) -> int:
    """Return the cards that would make a meld with cards of the mask."""
    below, above = mask << 1, mask >> 1
    runs = below & mask << 2 | above & mask >> 2 | below & above
    return (runs | ranks_held(mask)[1] * EACH_SUIT) & ALL_CARDS & ~mask


def _outside_runs(mask: int) -> int:
    lows = mask & mask >> 1 & mask >> 2
    return mask & ~(lows | lows << 1 | lows << 2)


def leftovers(hand: int) -> list[int]:
    """List the cards that each sensible way to meld the hand leaves.

    Once the sets are chosen, every other card that lies in a run is melded.
    """
    thrice = ranks_held(hand)[2]
    if not thrice:
        return [_outside_runs(hand)]
    choices = []
    for rank in each_bit(thrice):
        alike = hand & rank * EACH_SUIT
        lending = [alike ^ bit for bit in each_bit(alike)] if alike.bit_count() > 3 else []
        choices.append([alike, *lending, 0])
    return [_outside_runs(hand - sum(sets)) for sets in product(*choices)]


def unmelded(hand: int) -> int:
    """Return the cards that the best melds leave."""
    return min(leftovers(hand), key=points)


@lru_cache(maxsize=4096)
def after_a_discard(hand: int) -> int:
    """Return the least deadwood that a hand of eleven cards can have once it has discarded."""
    return min([points(left) - dearest(left) for left in leftovers(hand)])

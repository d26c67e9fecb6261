"""The natural cards of several packs, held as the bits of one integer.

`rules/search/bits.py` defines the first two of these terms, and this module adds the third:

- A *mask* is a set of different cards. It has 16 bits for each suit, and a card's bit is at its
  rank. Multiplying a set of ranks by `EACH_SUIT` gives the mask of all the cards of those ranks.
- A *line* is a mask laid out by the places of a run, so an ace may be at 1, at 14 or at both.
  Shifting a line by one bit moves each card to the next place. `fold` makes it a mask again.
- A *stack* can hold a card more than once. It is up to four masks, called *layers*, each 64 bits
  above the last. The lowest has the cards that are there at least once, the next those that are
  there at least twice, and so on.

So `stack.bit_count()` is the number of cards, and `stack & FACES` is the mask of the different
ones. Wilds are never in a stack: they are counted beside it.
"""

from collections.abc import Iterable, Iterator

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT, EACH_SUIT, ONE_SUIT, SUIT_BITS

LAYER_BITS = 4 * SUIT_BITS
# A mask times this gives every copy of its cards.
EACH_LAYER = sum(1 << LAYER_BITS * layer for layer in range(4))
FACES = (1 << LAYER_BITS) - 1  # This selects the lowest layer.


def stack_of(cards: Iterable[Card], wilds: int) -> tuple[int, int]:
    """Return the stack of the natural cards, and the number of cards in the mask `wilds`."""
    stack = left_out = 0
    for bit in map(BIT.__getitem__, cards):
        if bit & wilds:
            left_out += 1
            continue
        while stack & bit:
            bit <<= LAYER_BITS
        stack |= bit
    return stack, left_out


def layers(stack: int) -> Iterator[int]:
    """Yield each layer of the stack as a mask, from the lowest up."""
    while stack:
        yield stack & FACES
        stack >>= LAYER_BITS


def plus(stack: int, mask: int) -> int:
    """Return the stack with one more copy of each card of the mask."""
    return stack | (stack << LAYER_BITS | mask) & mask * EACH_LAYER


def minus(stack: int, mask: int) -> int:
    """Return the stack with one copy fewer of each card of the mask that it holds."""
    copies = mask * EACH_LAYER
    return stack & ~copies | stack >> LAYER_BITS & copies


def by_rank(stack: int) -> tuple[int, int, int, int]:
    """Return masks of the ranks that the stack holds at least once, twice, three and four times.

    Each mask has all four suits of its ranks, whichever suits the stack holds.
    """
    one = two = three = four = 0
    while stack:
        suit, stack = stack & ONE_SUIT, stack >> SUIT_BITS
        one, two, three, four = (
            one | suit,
            two | one & suit,
            three | two & suit,
            four | three & suit,
        )
    return one * EACH_SUIT, two * EACH_SUIT, three * EACH_SUIT, four * EACH_SUIT


def beside(line: int, places: int = 1) -> int:
    """Return the places next to those of the line. With `places=2`, add those two away."""
    near = line << 1 | line >> 1
    return near if places == 1 else near | line << 2 | line >> 2

"""Cards as the bits of one integer, so that a few shifts can search a whole hand.

There are three forms. `rules/search/bits.py` defines the first two, and this module adds the third:

- A *mask* is a set of different cards. It has 16 bits for each suit, and a card's bit is at its
  rank. Multiplying a set of ranks by `EACH_SUIT` gives the mask of all the cards of those ranks.
- A *line* is a mask for finding runs, in which an ace may be at 1, at 14 or at both. Shifting a
  line by one bit moves each card to its neighbour in a run. `fold` makes it a mask again.
- A *stack* can hold a card more than once, as a hand from several packs does. It is up to four
  masks, each 64 bits above the last: one for the first copy of each card, one for the second, and
  so on. So 7H 7H 8H is the mask of 7H and 8H, with the mask of 7H above it.

`stack.bit_count()` is the number of cards, and `stack & FIRST_COPIES` is the mask of the different
ones. A stack has only *natural* cards, which are those that are not wild. Wilds are counted apart.
"""

from collections.abc import Iterable, Iterator

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT, EACH_SUIT, ONE_SUIT, SUIT_BITS

_MASK_BITS = 4 * SUIT_BITS
# A mask times this gives every copy of its cards.
EVERY_COPY = sum(1 << _MASK_BITS * copy for copy in range(4))
FIRST_COPIES = (1 << _MASK_BITS) - 1


def stack_of(cards: Iterable[Card], wilds: int) -> tuple[int, int]:
    """Return the stack of the natural cards, and the number of cards in the mask `wilds`."""
    stack = left_out = 0
    for bit in map(BIT.__getitem__, cards):
        if bit & wilds:
            left_out += 1
            continue
        while stack & bit:
            bit <<= _MASK_BITS
        stack |= bit
    return stack, left_out


def masks_of(stack: int) -> Iterator[int]:
    """Yield the mask of the stack's first copies, then that of its second copies, and so on."""
    while stack:
        yield stack & FIRST_COPIES
        stack >>= _MASK_BITS


def plus(stack: int, mask: int) -> int:
    """Return the stack with one more copy of each card of the mask."""
    return stack | (stack << _MASK_BITS | mask) & mask * EVERY_COPY


def minus(stack: int, mask: int) -> int:
    """Return the stack with one copy fewer of each card of the mask that it holds."""
    copies = mask * EVERY_COPY
    return stack & ~copies | stack >> _MASK_BITS & copies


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

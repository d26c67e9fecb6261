"""Cards as bits, so that a few shifts find every run and set of a hand at once.

A *mask* is an integer with 16 bits for each suit. Within its suit, a card is the bit with the
number of its rank, from 1 for the ace to 13 for the king. The joker is bit 0 of the first suit. A
mask can't show that a card is held twice.

A *line* is a mask laid out by the places of a run, so an ace may be at 1, at 14 or at both.
Neighbours in a run are then neighbouring bits. For example, `line & line >> 1 & line >> 2` has the
lowest card of every three in a row. The unused bits keep the suits apart.
"""

from collections.abc import Iterator
from functools import cache

from p2p_rummy.rules.cards import ACE, JOKER, KING, PACK, SUITS
from p2p_rummy.rules.ruleset import Rules

SUIT_BITS = 16
ONE_SUIT = (1 << SUIT_BITS) - 1
# Multiplying the bits of some ranks by this gives the mask of those ranks in all four suits.
EACH_SUIT = sum(1 << SUIT_BITS * at for at in range(len(SUITS)))
BIT = {card: 1 << SUIT_BITS * SUITS.index(card.suit) + card.rank for card in (*PACK, JOKER)}
CARD = {bit: card for card, bit in BIT.items()}
ACES = EACH_SUIT << ACE
_HIGH_ACES = ACES << KING


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def fold(line: int) -> int:
    """Turn a line back into a mask, by moving each high ace down to the ace's own bit."""
    return line & ~_HIGH_ACES | (line & _HIGH_ACES) >> KING


def each_run(line: int) -> Iterator[int]:
    """Yield each unbroken stretch of places in the line, however short, from the lowest."""
    while line:
        # Adding the lowest bit carries through the lowest stretch, and so clears just that one.
        yield (run := line & ~(line + (line & -line)))
        line ^= run


class RunLines:
    """A finder of the runs in a mask under one rule set.

    It never sees a run go round the corner. Where the rules allow that, it takes an ace as high or
    low.
    """

    def __init__(self, rules: Rules) -> None:
        places = range(ACE, KING + 2) if rules.turns_corner else rules.places
        self.places = EACH_SUIT * sum(1 << place for place in places)
        self.shortest = rules.shortest_run
        self.wilds = sum(bit for card, bit in BIT.items() if rules.is_wild(card))

    def of(self, mask: int) -> int:
        """Return the line of a mask, with each ace at every place that the rules allow it."""
        return (mask | (mask & ACES) << KING) & self.places

    def runs(self, mask: int) -> int:
        """Return the line of all the cards of the mask that lie in a run."""
        line = self.of(mask)
        lows = line & line >> 1 & line >> 2
        if self.shortest == 3:
            return lows | lows << 1 | lows << 2
        lows &= line >> 3
        return lows | lows << 1 | lows << 2 | lows << 3

    def completing(self, line: int) -> int:
        """Return the places at which one card would make a run with cards of the line."""
        below, above = line << 1, line >> 1
        two_below, two_above = below & line << 2, above & line >> 2
        if self.shortest == 3:
            return (two_below | two_above | below & above) & self.places
        return (two_below & (line << 3 | above) | two_above & (line >> 3 | below)) & self.places


@cache
def lines_of(rules: Rules) -> RunLines:
    return RunLines(rules)

"""Cards as bits, so that a few shifts find every run and set of a hand at once.

A *mask* has 16 bits for each suit, and a card at its rank. A *line* is a mask laid out by the
places of a run, so an ace may be at 1, at 14 or at both.
"""

from collections.abc import Iterator
from functools import cache

from p2p_rummy.rules.cards import ACE, JOKER, KING, PACK, SUITS
from p2p_rummy.rules.ruleset import Rules

SUIT_BITS = 16
ONE_SUIT = (1 << SUIT_BITS) - 1
EACH_SUIT = sum(1 << SUIT_BITS * at for at in range(len(SUITS)))  # times ranks, gives their cards
BIT = {card: 1 << SUIT_BITS * SUITS.index(card.suit) + card.rank for card in (*PACK, JOKER)}
CARD = {bit: card for card, bit in BIT.items()}
ACES = EACH_SUIT << ACE
_HIGH_ACES = ACES << KING


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def fold(line: int) -> int:
    """The mask of a line's cards."""
    return line & ~_HIGH_ACES | (line & _HIGH_ACES) >> KING


def each_run(line: int) -> Iterator[int]:
    """Its stretches of neighbouring places."""
    while line:
        yield (run := line & ~(line + (line & -line)))
        line ^= run


class RunLines:
    """Runs under one rule set. None is seen to go round the corner."""

    def __init__(self, rules: Rules) -> None:
        places = range(ACE, KING + 2) if rules.turns_corner else rules.places
        self.places = EACH_SUIT * sum(1 << place for place in places)
        self.shortest = rules.shortest_run
        self.wilds = sum(bit for card, bit in BIT.items() if rules.is_wild(card))

    def of(self, mask: int) -> int:
        return (mask | (mask & ACES) << KING) & self.places

    def runs(self, mask: int) -> int:
        """The line of all the cards that lie in a run."""
        line = self.of(mask)
        lows = line & line >> 1 & line >> 2
        if self.shortest == 3:
            return lows | lows << 1 | lows << 2
        lows &= line >> 3
        return lows | lows << 1 | lows << 2 | lows << 3

    def completing(self, line: int) -> int:
        """The places that would make a run with cards of the line."""
        below, above = line << 1, line >> 1
        two_below, two_above = below & line << 2, above & line >> 2
        if self.shortest == 3:
            return (two_below | two_above | below & above) & self.places
        return (two_below & (line << 3 | above) | two_above & (line >> 3 | below)) & self.places


@cache
def lines_of(rules: Rules) -> RunLines:
    return RunLines(rules)

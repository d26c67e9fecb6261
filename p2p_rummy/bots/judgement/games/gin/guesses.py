"""Which cards the other player holds, judging by what they took, threw and left on the pile."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from p2p_rummy.bots.judgement.games.gin.deadwood import ALL_CARDS, VALUE
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT, CARD, EACH_SUIT, each_bit
from p2p_rummy.rules.view import View

# A card that they threw or left makes these less likely to be in their hand, by these factors: one
# of its rank, one next to it in its suit, and one two places away.
_AFTER_A_THROW, _AFTER_LEAVING = (0.5, 0.6, 0.8), (0.75, 0.85, 0.93)
# With each round, a card becomes less likely to be held by this factor for each of its points.
_SHEDDING = 0.988
_TAKEN_FOR_A_MELD = 0.85  # A card that they took made a meld with this probability.


def mask_of(cards: Iterable[Card]) -> int:
    return sum({BIT[card] for card in cards})


@cache
def partners(bit: int) -> tuple[tuple[tuple[int, int], ...], tuple[tuple[int, int], ...]]:
    """Return the pairs that make a set of three with this card, and those that make a run."""
    sets = combinations(each_bit((1 << CARD[bit].rank) * EACH_SUIT & ~bit), 2)
    runs = (bit >> 2, bit >> 1), (bit >> 1, bit << 1), (bit << 1, bit << 2)
    return tuple(sets), tuple(pair for pair in runs if all(card & ALL_CARDS for card in pair))


@cache
def _kin(bit: int) -> tuple[int, int, int]:
    """Return the masks of the cards of its rank, those next to it, and those two places away."""
    return (1 << CARD[bit].rank) * EACH_SUIT, bit << 1 | bit >> 1, bit << 2 | bit >> 2


class GinGuesses:
    """One seat's estimates about the cards that it can't see. A card is its bit in a mask.

    `holds` has, for every card, the chance that the other player holds it. `comes` has, for each
    unseen card, the chance that it is the next of the stock.
    """

    def __init__(self, view: View) -> None:
        (other,) = view.others
        self.known, pile = mask_of(view.position.cards(other)), mask_of(view.position.discards)
        self.unseen = ALL_CARDS & ~(mask_of(view.hand) | pile | self.known)
        self.thrown = view.threw(other)
        rounds = view.turns / 2
        odds = {bit: _SHEDDING ** (VALUE[bit] * rounds) for bit in each_bit(self.unseen)}
        # They have not yet been offered a first upcard that this seat is still to answer.
        left = pile & ~mask_of(self.thrown) if rounds >= 1 else 0
        for cards, factors in (mask_of(self.thrown), _AFTER_A_THROW), (left, _AFTER_LEAVING):
            for refused in each_bit(cards):
                for kin, factor in zip(_kin(refused), factors, strict=True):
                    for bit in each_bit(kin & self.unseen):
                        odds[bit] *= factor
        hidden = view.held(other) - self.known.bit_count()
        self.holds = dict.fromkeys(VALUE, 0.0) | dict.fromkeys(each_bit(self.known), 1.0)
        self._share_out(odds, hidden)
        if self.known:
            for bit, chance in list(self._melded_with_known()):
                now = self.holds[bit]
                odds[bit] *= 1 + chance / max(now * (1 - chance), 0.01)
            self._share_out(odds, hidden)
        stock = max(sum(1 - self.holds[bit] for bit in odds), 0.01)
        self.comes = {bit: (1 - self.holds[bit]) / stock for bit in odds}

    def _share_out(self, odds: dict[int, float], hidden: int) -> None:
        """Turn the odds of the unseen cards into chances that add up to about `hidden`."""
        scale = hidden / max(sum(odds.values()), 1e-9)
        for _ in range(3):
            whole = sum([scale * each / (1 + scale * each) for each in odds.values()])
            scale *= (hidden / max(whole, 1e-9)) ** 1.4
        self.holds |= {bit: scale * each / (1 + scale * each) for bit, each in odds.items()}

    def _melded_with_known(self) -> Iterator[tuple[int, float]]:
        """Yield each unseen card that may be in a meld with a known card, and that chance."""
        for taken in each_bit(self.known):
            pairs = {
                pair: self.holds[pair[0]] * self.holds[pair[1]]
                for kind in partners(taken)
                for pair in kind
            }
            whole = max(sum(pairs.values()), 1e-9)
            for bit in {bit for pair in pairs for bit in pair if bit & self.unseen}:
                share = sum(weight for pair, weight in pairs.items() if bit in pair) / whole
                yield bit, _TAKEN_FOR_A_MELD * share

    def helps(self, bit: int) -> tuple[float, float]:
        """Estimate how many sets, and how many runs, the other player could make with the card."""
        holds = self.holds
        sets, runs = (sum([holds[a] * holds[b] for a, b in kind]) for kind in partners(bit))
        return sets, runs

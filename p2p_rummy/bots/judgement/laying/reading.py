"""What a careful player works out from the table: which cards may come, and who wants which.

A card is *unseen* if it is not in this hand, a meld or the discard pile, and no other player is
known to hold it. It is *known* if another player was seen to take it and still holds it. A player
is thought to *want* the cards that go with their known ones, and to have *refused* those that go
with their last few discards. One card goes with another if it has the same rank, or is next to it
in the same suit. `stacks.py` explains masks and stacks.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

from p2p_rummy.bots.judgement.laying.cover import openings
from p2p_rummy.bots.judgement.laying.stacks import (
    EACH_LAYER,
    FACES,
    beside,
    by_rank,
    layers,
    stack_of,
)
from p2p_rummy.rules.cards import PACK, SUITS, Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, CARD, each_bit, fold, lines_of
from p2p_rummy.rules.view import View

# If the stock will last for more rounds than this, the discards count as gone for good.
_ROUNDS_THAT_MATTER = 8
# The first is the chance that an unseen card which others want is in their hands already. The
# second scales down the chance that a player holds a card which they have refused.
_HELD_IF_WANTED, _HELD_IF_REFUSED = 0.35, 0.3


class Reading:
    """A reading holds one seat's estimates about the cards that it can't see.

    `unit` is the points of an average card, and `table` has the openings of the melds. `known` is
    the mask of the known cards. `wilds_out` is the number of unseen wilds, and `pool` is the number
    of all the cards that may still come. `in_sets` selects the layers of a stack that one set can
    use, which is only the lowest if its suits must differ.
    """

    def __init__(self, view: View) -> None:
        position = view.position
        self.view, self.rules, self.lines = view, position.rules, lines_of(position.rules)
        self.packs, deck, wilds, self.unit = _deck(view.deck, self.rules)
        self.table = openings(position.melds, self.rules, self.packs)
        theirs = [card for seat in view.others for card in position.cards(seat)]
        laid = (laid.card for meld in position.melds for laid in meld.cards)
        seen, seen_wilds = self.stack((*position.discards, *view.hand, *theirs, *laid))
        self._unseen, self.wilds_out = deck & ~seen, wilds - seen_wilds
        self._pile, self.known = self.stack(position.discards)[0], self.stack(theirs)[0] & FACES
        rounds_left = view.stock_size / (len(view.others) + 1)
        # A discard counts as this much of an out, since the pile may become the next stock.
        comes_round = max(1 - rounds_left / _ROUNDS_THAT_MATTER, 0.0) * 0.8
        self._comes_round = comes_round if self.rules.stock_refills else 0.0
        self.unseen_faces = self._unseen & FACES
        self.in_sets = FACES if self.rules.set_suits == "always different" else FACES * EACH_LAYER
        # This is the mask of the cards that go with those which others have taken.
        self.wanted = self._near(self.known)
        self._wanted = self._unseen & self.wanted * EACH_LAYER
        self.pool = max(self.outs(FACES) + self.wilds_out, 4.0)
        self._holds: dict[int, Callable[[int], float]] = {}

    def stack(self, cards: Sequence[Card]) -> tuple[int, int]:
        """Return the stack of the natural cards among these, and the number of wilds."""
        return stack_of(cards, self.lines.wilds)

    def values(self, stack: int) -> list[int]:
        """Return the points of each card in the stack."""
        value = self.rules.value
        return [value(CARD[bit]) for layer in layers(stack) for bit in each_bit(layer)]

    def outs(self, mask: int) -> float:
        """Estimate how many copies of the cards in the mask may still come.

        An unseen copy counts as one, or as less if another player wants it and so may hold it. A
        copy in the discard pile counts for more as the stock runs low.
        """
        copies = mask * EACH_LAYER
        return (
            (self._unseen & copies).bit_count()
            + (self._pile & copies).bit_count() * self._comes_round
            - (self._wanted & copies).bit_count() * _HELD_IF_WANTED
        )

    def unseen(self, mask: int) -> int:
        """Count the unseen copies of the cards in the mask."""
        return (self._unseen & mask * EACH_LAYER).bit_count()

    @cached_property
    def buyer(self) -> int | None:
        """The buyer is the seat, if any, likely to get a discard that the next player leaves."""
        view = self.view
        has_may_i = self.rules.deal(view.deal).buys != 0
        return next((s for s in view.others[1:] if has_may_i and not view.is_down(s)), None)

    @cached_property
    def refused(self) -> int:
        """This mask has the cards that the player before this seat is thought to have refused."""
        return self._refused_by(self.view.others[-1]) & ~self.wanted

    def _refused_by(self, seat: int) -> int:
        return self._near(self.stack(self.view.threw(seat)[-4:])[0] & FACES)

    def helps(self, seat: int, card: Card) -> tuple[float, float]:
        """Estimate how many sets, and how many runs, that seat could make with the card."""
        line, holds = self.lines.of(BIT[card]), self.holds(seat)
        a, b, c, d = [holds(BIT[Card(card.rank, suit)]) for suit in SUITS]
        # Both sums are over the pairs of cards that would make a meld of three with this one.
        sets = a * b + c * d + (a + b) * (c + d)
        near = line >> 2, line >> 1, line << 1, line << 2
        far_below, below, above, far_above = [holds(fold(at & self.lines.places)) for at in near]
        return sets, far_below * below + below * above + above * far_above

    def holds(self, seat: int) -> Callable[[int], float]:
        """Return a function that gives the chance that the seat holds the card with a given bit.

        It goes by what the seat has taken and thrown.
        """
        if seat not in self._holds:
            self._holds[seat] = self._likely_held_by(seat)
        return self._holds[seat]

    def _likely_held_by(self, seat: int) -> Callable[[int], float]:
        view = self.view
        taken = view.position.cards(seat)
        known = self.stack(taken)[0] & FACES
        wanted, refused = self._near(known), self._refused_by(seat)
        share = (view.held(seat) - len(taken)) / max(self._unseen.bit_count() + self.wilds_out, 1)

        @cache
        def holds(bit: int) -> float:
            likely = _HELD_IF_REFUSED if bit & refused else 2 if bit & wanted else 1
            return 1.0 if bit & known else min(self.unseen(bit) * share * likely, 0.9)

        return holds

    def _near(self, mask: int) -> int:
        """Return the mask of the cards that share a rank with these, or are next in their suit."""
        return by_rank(mask)[0] | fold(beside(self.lines.of(mask)) & self.lines.places)


@lru_cache(maxsize=4)
def _deck(deck: tuple[Card, ...], rules: Rules) -> tuple[int, int, int, float]:
    """Return the number of packs, the stack of naturals, the number of wilds and the unit.

    The unit is the points of an average card.
    """
    naturals, wilds = stack_of(deck, lines_of(rules).wilds)
    return len(deck) // len(PACK), naturals, wilds, max(rules.worth(deck) / len(deck), 1.0)

"""What a careful player works out from the table: which cards may come, and who wants which.

A card is *unseen* if it is not in this hand, a meld or the discard pile, and no other player is
known to hold it. It is *known* if another player was seen to take it and still holds it. A player
is thought to *want* the cards that go with their known ones, and to have *refused* those that go
with their last few discards. One card goes with another if it has the same rank, or is next to it
in the same suit.

Cards are held as bits, in the masks, lines and stacks that `stacks.py` explains.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

from p2p_rummy.bots.judgement.laying.melding import LayOffs, lay_offs_on
from p2p_rummy.bots.judgement.laying.stacks import (
    EVERY_COPY,
    FIRST_COPIES,
    beside,
    by_rank,
    masks_of,
    stack_of,
)
from p2p_rummy.rules.cards import PACK, SUITS, Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, CARD, each_bit, fold, lines_of
from p2p_rummy.rules.view import View

# If the stock will last for more rounds than this, the discards count as gone for good.
_ROUNDS_THAT_MATTER = 8
_HELD_IF_WANTED = 0.35  # The chance that an unseen card is already held by one who wants it.
_HELD_IF_REFUSED = 0.3  # Scales down the chance that a player holds a card that they have refused.


class Guesses:
    """One seat's estimates about the cards that it can't see."""

    unit: float  # The points of an average card.
    table: LayOffs  # What the melds on the table would take.
    known: int  # A mask, as are the next two.
    unseen_cards: int
    wanted: int  # By any other player.
    wilds_out: int  # How many wilds are unseen.
    cards_to_come: float  # How many cards of any kind may still come, wilds included.
    set_copies: int  # The cards of a stack that one set can use. Its suits may have to differ.

    def __init__(self, view: View) -> None:
        position = view.position
        self.view, self.rules, self.lines = view, position.rules, lines_of(position.rules)
        self.packs, deck, wilds, self.unit = _deck(view.deck, self.rules)
        self.table = lay_offs_on(position.melds, self.rules, self.packs)
        theirs = [card for seat in view.others for card in position.cards(seat)]
        laid = (laid.card for meld in position.melds for laid in meld.cards)
        seen, seen_wilds = self.stack((*position.discards, *view.hand, *theirs, *laid))
        self._unseen, self.wilds_out = deck & ~seen, wilds - seen_wilds
        self._pile = self.stack(position.discards)[0]
        self.known = self.stack(theirs)[0] & FIRST_COPIES
        rounds_left = view.stock_size / (len(view.others) + 1)
        # A discard counts as this much of an out, since the pile may become the next stock.
        as_an_out = max(1 - rounds_left / _ROUNDS_THAT_MATTER, 0.0) * 0.8
        self._worth_of_a_discard = as_an_out if self.rules.stock_refills else 0.0
        self.unseen_cards = self._unseen & FIRST_COPIES
        self.set_copies = (
            FIRST_COPIES
            if self.rules.set_suits == "always different"
            else FIRST_COPIES * EVERY_COPY
        )
        self.wanted = self._near(self.known)
        self._wanted = self._unseen & self.wanted * EVERY_COPY
        self.cards_to_come = max(self.outs(FIRST_COPIES) + self.wilds_out, 4.0)
        self._holds: dict[int, Callable[[int], float]] = {}

    def stack(self, cards: Sequence[Card]) -> tuple[int, int]:
        """Return the stack of the natural cards among these, and the number of wilds."""
        return stack_of(cards, self.lines.wilds)

    def values(self, stack: int) -> list[int]:
        """Return the points of each card in the stack."""
        value = self.rules.value
        return [value(CARD[bit]) for mask in masks_of(stack) for bit in each_bit(mask)]

    def outs(self, mask: int) -> float:
        """Estimate how many copies of the cards in the mask may still come.

        An unseen copy counts as one, or as less if another player wants it and so may hold it. A
        copy in the discard pile counts for more as the stock runs low.
        """
        copies = mask * EVERY_COPY
        return (
            (self._unseen & copies).bit_count()
            + (self._pile & copies).bit_count() * self._worth_of_a_discard
            - (self._wanted & copies).bit_count() * _HELD_IF_WANTED
        )

    def unseen(self, mask: int) -> int:
        """Count the unseen copies of the cards in the mask."""
        return (self._unseen & mask * EVERY_COPY).bit_count()

    @cached_property
    def buyer(self) -> int | None:
        """The seat, if any, that is likely to get a discard that the next player leaves."""
        view = self.view
        has_may_i = self.rules.deal(view.deal).buys != 0
        return next((s for s in view.others[1:] if has_may_i and not view.is_down(s)), None)

    @cached_property
    def refused(self) -> int:
        """The mask of the cards that the player before this seat is thought to have refused."""
        return self._refused_by(self.view.others[-1]) & ~self.wanted

    def _refused_by(self, seat: int) -> int:
        return self._near(self.stack(self.view.threw(seat)[-4:])[0] & FIRST_COPIES)

    def melds_with(self, seat: int, card: Card) -> tuple[float, float]:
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
        known = self.stack(taken)[0] & FIRST_COPIES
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

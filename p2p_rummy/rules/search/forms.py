"""Every meld that a hand could lay, with what it counts.

The other searches only ask which cards are left over. Here it matters what each wild stands for,
because the melds must reach some number of points.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_rummy.rules.cards import JOKER, Card, card_at
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.groups import fill, groups, spans_of
from p2p_rummy.rules.search.work import Work
from p2p_rummy.rules.terms import MeldKind


class Form(NamedTuple):
    """A form is one meld that could be laid. It does not say which wilds fill its gaps."""

    cards: tuple[Card, ...]  # standing for themselves, though some may be of a wild rank
    gaps: int
    shape: range | int  # A run has its places, and a set its size.
    points: int

    @property
    def kind(self) -> MeldKind:
        return "run" if isinstance(self.shape, range) else "set"


def forms(hand: Sequence[Card], rules: Rules, packs: int, work: Work) -> Iterator[Form]:
    """Yield the forms in the hand, but for long ones that count the same as two short ones."""
    wilds = sum(map(rules.is_wild, hand))
    held = Counter(card for card in hand if card != JOKER)
    # Splitting a meld could break a limit on its share of wilds, or make an ace lie low.
    whole = rules.turns_corner or (rules.wilds_in_meld in ("half", "minority") and wilds > 1)
    for group in groups(held, wilds, rules, packs, whole, work):
        spare = wilds - sum(map(rules.is_wild, group.cards))
        for gaps in range(group.wilds, min(group.wilds + group.room, spare) + 1):
            size, first = len(group.cards) + gaps, group.cards[0]
            if not group.places:
                yield Form(group.cards, gaps, size, size * rules.face_value(first))
                continue
            for span in spans_of(group, size, rules):
                work.spend(size)
                faces = [card_at(place, first.suit) for place in span]
                points = rules.face_value(faces[0], True) + sum(map(rules.face_value, faces[1:]))
                yield Form(group.cards, gaps, span, points)


def as_melds(
    chosen: Sequence[Form],
    hand: Sequence[Card],
    rules: Rules,
    packs: int,
    first: Card | None = None,
) -> list[Meld]:
    """Fill the gaps of the forms with the hand's other wilds: `first`, and then the dearest."""
    rest = Counter(hand) - Counter(card for form in chosen for card in form.cards)
    wilds = sorted(
        filter(rules.is_wild, rest.elements()), key=lambda w: (w != first, -rules.value(w))
    )
    return [fill(form.cards, form.shape, wilds, rules, packs) for form in chosen]

"""The melds with which a hand can open, or comes nearest to opening.

The search goes through the hand's forms (see forms.py) from the one that counts the most, and takes
each or leaves it. It is exact, except that a huge hand cuts it short.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.finder import joined
from p2p_rummy.rules.search.forms import Form, as_melds, forms
from p2p_rummy.rules.search.work import Spent, Work
from p2p_rummy.rules.terms import Opening

_STEPS = 60_000


class Attempt(NamedTuple):
    """An attempt is a choice of melds, with what it still lacks in order to open."""

    melds: tuple[Meld, ...]
    points: int
    short: int  # It needs this many more points.
    lacks_pure: bool

    @property
    def opens(self) -> bool:
        return bool(self.melds) and not self.short and not self.lacks_pure


@lru_cache(maxsize=64)  # The screen asks at every repaint.
def best_attempt(
    hand: tuple[Card, ...],
    rules: Rules,
    opening: Opening,
    packs: int,
    most_cards: int,
    using: Card | None = None,
) -> Attempt:
    """Find the melds of at most `most_cards` cards that count the most, and open if any do.

    With `using`, only melds that have that card among them are considered.
    """
    search = _OpeningSearch(hand, rules, packs, Work(_STEPS))
    best: tuple[bool, int, tuple[Form, ...]] = False, -1, ()
    with suppress(Spent):
        for chosen in search.choices(most_cards, lambda _: False):
            if using is None or _uses(chosen, using, rules):
                rating = _opens(chosen, opening), _points(chosen), chosen
                best = rating if rating[:2] > best[:2] else best
    points, chosen = max(best[1], 0), best[2]
    melds = as_melds(chosen, hand, rules, packs, using)
    # Joining could take a wild into the one pure meld, or make an ace lie low.
    melds = melds if opening.pure or rules.turns_corner else joined(melds, rules, packs)
    lacks_pure = not _has_pure(chosen, opening)
    return Attempt(tuple(melds), points, max(opening.points - points, 0), lacks_pure)


def least_openings(
    hand: Sequence[Card], rules: Rules, opening: Opening, packs: int, work: Work
) -> Iterator[list[Meld]]:
    """Yield the ways to open that stop at the meld which is enough, or raise Spent."""
    search = _OpeningSearch(hand, rules, packs, work)
    for chosen in search.choices(len(hand), lambda chosen: _opens(chosen, opening)):
        if _opens(chosen, opening):
            yield as_melds(chosen, hand, rules, packs)


def _points(chosen: Sequence[Form]) -> int:
    return sum(form.points for form in chosen)


def _has_pure(chosen: Sequence[Form], opening: Opening) -> bool:
    return not opening.pure or any(not f.gaps and f.kind in opening.pure for f in chosen)


def _opens(chosen: Sequence[Form], opening: Opening) -> bool:
    return _points(chosen) >= opening.points and _has_pure(chosen, opening)


def _uses(chosen: Sequence[Form], card: Card, rules: Rules) -> bool:
    return any(card in form.cards or (form.gaps and rules.is_wild(card)) for form in chosen)


class _OpeningSearch:
    def __init__(self, hand: Sequence[Card], rules: Rules, packs: int, work: Work) -> None:
        self._left, self._wilds, self._work = Counter(hand), sum(map(rules.is_wild, hand)), work
        found = []
        # A hand with too many forms makes do with those that are found first.
        with suppress(Spent):
            for form in forms(hand, rules, packs, Work(_STEPS)):
                found.append((form, form.gaps + sum(map(rules.is_wild, form.cards))))
        # Each form comes with the number of wild cards that it uses up, as themselves or not.
        self._forms = sorted(found, key=lambda item: (-item[0].points, item[1]))

    def choices(
        self, most_cards: int, is_enough: Callable[[Sequence[Form]], bool]
    ) -> Iterator[tuple[Form, ...]]:
        """Yield each choice of forms that the hand has the cards for.

        A choice that `is_enough` is not added to.
        """
        return self._extend((), self._forms, self._wilds, most_cards, is_enough)

    def _extend(
        self,
        chosen: tuple[Form, ...],
        options: Sequence[tuple[Form, int]],
        wilds: int,
        room: int,
        is_enough: Callable[[Sequence[Form]], bool],
    ) -> Iterator[tuple[Form, ...]]:
        self._work.spend(1 + len(options) // 2)
        left = self._left
        options = [
            (form, needs)
            for form, needs in options
            if needs <= wilds and len(form.cards) + form.gaps <= room
            if all(left[card] >= form.cards.count(card) for card in form.cards)
        ]
        for at, (form, needs) in enumerate(options):
            yield (more := (*chosen, form))
            if not is_enough(more):
                left.subtract(form.cards)
                size = len(form.cards) + form.gaps
                # With several packs, the same form can be laid again.
                yield from self._extend(more, options[at:], wilds - needs, room - size, is_enough)
                left.update(form.cards)

"""The cards of a hand that could go onto the melds of the table, singly or together."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

from p2p_rummy.rules import limits
from p2p_rummy.rules.cards import JOKER, SUITS, Card, Laid, card_at
from p2p_rummy.rules.melds import Meld, open_faces
from p2p_rummy.rules.moves import Add
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.groups import NO_LIMIT, Group
from p2p_rummy.rules.search.work import Work


def lay_offs(
    melds: Sequence[Meld], cards: Collection[Card], rules: Rules, packs: int
) -> Iterator[Add]:
    """List each place where one of the cards fits, in the order of the melds.

    The limits on wilds, and whether the moment allows a lay-off, are left to the engine.
    """
    wilds = list(dict.fromkeys(filter(rules.is_wild, cards)))
    for number, meld in enumerate(melds, 1):
        for face in open_faces(meld, rules, packs):
            for card in (face, *wilds) if face in cards and face not in wilds else wilds:
                yield Add((Laid(card, face),), number)


def wilds_last(
    melds: Sequence[Meld], cards: Collection[Card], rules: Rules, packs: int
) -> list[Add]:
    """List the lay-offs in the order of their cards, with those of wilds last.

    A caller that takes the first then uses a wild only when nothing else fits.
    """
    found = lay_offs(melds, cards, rules, packs)
    return sorted(found, key=lambda add: (rules.is_wild(add.cards[0].card), add.cards[0].card))


def lay_off_groups(
    melds: Sequence[Meld], hand: Counter[Card], wilds: int, rules: Rules, packs: int, work: Work
) -> Iterator[Group]:
    """Yield each group of natural cards that could be laid off together on one of the melds."""
    for number, meld in enumerate(melds, 1):
        if meld.kind == "set":
            ways = _onto_set(meld, hand, rules, packs)
        else:
            ways = _onto_run(meld, hand, wilds, rules)
        for added, row, places in ways:
            work.spend(5)
            cards = tuple(laid.card for laid in added if not laid.wild)
            gaps = len(added) - len(cards)
            if cards and gaps <= wilds and (not gaps or _keeps_limits(meld.kind, row, rules)):
                low = min((meld.places.start, *places))
                room = room_for_wilds(Meld(meld.kind, row), wilds - gaps, rules, packs, low)
                yield Group(gaps, room, cards, places, number)


def as_move(group: Group, meld: Meld, wilds: list[Card]) -> Add:
    """Return the move that lays the group off on the meld. Its wilds are removed from the list."""
    if not group.places:
        return Add(tuple(Laid(card, card) for card in group.cards), group.meld)
    whole = (*group.places, *meld.places)
    new = (place for place in range(min(whole), max(whole) + 1) if place not in meld.places)
    faces = ((place, card_at(place, meld.suit)) for place in new)
    return Add(
        tuple(Laid(f if p in group.places else wilds.pop(0), f) for p, f in faces), group.meld
    )


def room_for_wilds(meld: Meld, wilds: int, rules: Rules, packs: int, low: int | None = None) -> int:
    """Count how many more wilds the meld would take, up to `wilds`.

    `low` is the first place of a run, and by default comes from the run's own cards.
    """
    if not wilds:
        return 0
    size, limited = len(meld.cards), rules.wild_limit_holds == "always"
    room = (rules.terms.longest_run if meld.kind == "run" else rules.largest_set(packs)) or NO_LIMIT
    room -= size
    if meld.kind == "run" and limited and not rules.wilds_may_touch:
        low = meld.places.start if low is None else low
        ends = (meld.cards[0], low - 1), (meld.cards[-1], low + size)
        room = min(room, sum(not laid.wild and rules.has_place(place) for laid, place in ends))
    lying = sum(laid.wild for laid in meld.cards)
    more = range(1, min(room, wilds) + 1)
    return sum(not limited or lying + n <= rules.most_wilds(size + n) for n in more)


# An extension has the cards that are added, all the cards of the longer meld, and the places of the
# added natural cards in a run.
Extension = tuple[tuple[Laid, ...], tuple[Laid, ...], tuple[int, ...]]


def _onto_set(meld: Meld, hand: Counter[Card], rules: Rules, packs: int) -> Iterator[Extension]:
    rank = meld.cards[0].face.rank
    if any(Card(rank, suit) in hand for suit in SUITS):
        most = 1 if rules.each_suit_once(packs) else NO_LIMIT
        faces = open_faces(meld, rules, packs)
        fitting = [Laid(face, face) for face in faces for _ in range(min(hand[face], most))]
        room = (rules.largest_set(packs) or NO_LIMIT) - len(meld.cards)
        for size in range(1, min(room, len(fitting)) + 1):
            for added in dict.fromkeys(combinations(fitting, size)):
                yield added, meld.cards + added, ()


def _onto_run(meld: Meld, hand: Counter[Card], wilds: int, rules: Rules) -> Iterator[Extension]:
    lying, room = meld.places, rules.terms.longest_run - len(meld.cards)
    below, above = (
        list(_chains((), places, meld.suit, hand, wilds, rules))
        for places in (
            range(lying.start - 1, lying.start - 1 - room, -1),
            range(lying.stop, lying.stop + room),
        )
    )
    for low, high in product(below, above):
        if 0 < len(low) + len(high) <= room:
            row = (*reversed(low), *meld.cards, *high)
            placed = enumerate(row, lying.start - len(low))
            places = tuple(at for at, laid in placed if at not in lying and not laid.wild)
            yield (*reversed(low), *high), row, places


def _chains(
    start: tuple[Laid, ...], places: range, suit: str, hand: Counter[Card], wilds: int, rules: Rules
) -> Iterator[tuple[Laid, ...]]:
    """Yield `start`, and each way to extend it along `places` that ends in a natural card.

    A joker stands in for whichever wild will fill a gap.
    """
    yield start
    for gap, place in enumerate(places[: wilds + 1]):
        if not rules.has_place(place):
            return
        face = card_at(place, suit)
        if face in hand:
            chain = (*start, Laid(face, face))
            yield from _chains(chain, places[gap + 1 :], suit, hand, wilds - gap, rules)
        start = (*start, Laid(JOKER, face))


def _keeps_limits(kind: str, row: Sequence[Laid], rules: Rules) -> bool:
    if rules.wild_limit_holds != "always":
        return True
    apart = kind == "set" or rules.wilds_may_touch or not limits.wilds_touch(row)
    return apart and sum(laid.wild for laid in row) <= rules.most_wilds(len(row))

"""What makes cards a set or a run, and how a meld on the table may change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_rummy.errors import IllegalMove, Misfit, UndeclaredWild
from p2p_rummy.rules import limits, misfits
from p2p_rummy.rules.cards import ACE, HIGH_ACE, JOKER, KING, SUITS, Card, Laid, card_at, spell
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import MeldKind


class Meld(NamedTuple):
    """A meld is a set or a run. The cards of a run are in order, from low to high."""

    kind: MeldKind
    cards: tuple[Laid, ...]

    @property
    def places(self) -> range:
        """The places that a run covers, where the ace is 1 or 14."""
        low = self.cards[0].face.rank
        return range(low, low + len(self.cards))

    @property
    def suit(self) -> str:
        return self.cards[0].face.suit

    @property
    def likeness(self) -> int | str:
        """What all its cards have in common: the rank in a set, or the suit in a run."""
        return self.cards[0].face.rank if self.kind == "set" else self.suit

    def __str__(self) -> str:
        return spell(self.cards)


def make_meld(cards: Sequence[Laid], rules: Rules, packs: int) -> Meld:
    """Make a new meld of these cards, which may come in any order, or raise IllegalMove."""
    meld = table_meld(cards, rules, packs)
    limits.check_new_meld(*meld, rules)
    return meld


def table_meld(cards: Sequence[Laid], rules: Rules, packs: int) -> Meld:
    """Make a meld of cards that already lie on the table, or raise IllegalMove.

    The limits on a new meld are not checked, since lay-offs may have taken this one past them.
    """
    _check_declared(cards, rules)
    if len(cards) < 3:
        raise Misfit(misfits.MeldTooShort(_in_order(cards)))
    if all(laid.wild for laid in cards):
        raise Misfit(misfits.NoNaturalCard())
    if len({laid.face.rank for laid in cards}) == 1:
        return _make_set(cards, rules, packs)
    if len({laid.face.suit for laid in cards}) == 1:
        return _make_run(cards, rules, None)
    _check_no_wild_is_meant(cards, (), rules)
    raise Misfit(misfits.NeitherSetNorRun(_in_order(cards)))


def extend(meld: Meld, cards: Sequence[Laid], rules: Rules, packs: int) -> Meld:
    """Return the meld with these cards laid off on it, or raise IllegalMove."""
    _check_declared(cards, rules)
    alike = "rank" if meld.kind == "set" else "suit"
    for laid in _in_order(cards):
        if getattr(laid.face, alike) != meld.likeness:
            _check_no_wild_is_meant(cards, meld.cards, rules)
            raise Misfit(
                (misfits.NotOfTheRank if meld.kind == "set" else misfits.NotOfTheSuit)(
                    laid, meld.cards
                )
            )
    if meld.kind == "set":
        meld = _make_set((*meld.cards, *cards), rules, packs)
    else:
        meld = _make_run(cards, rules, meld)
    if rules.wild_limit_holds == "always" and any(laid.wild for laid in cards):
        limits.check_wilds(*meld, rules)
    return meld


def face_values(meld: Meld, rules: Rules) -> list[int]:
    """Return what each card of the meld counts there. A wild counts as the card it stands for."""
    placed = enumerate(meld.cards)
    return [rules.face_value(laid.face, meld.kind == "run" and not at) for at, laid in placed]


def open_faces(meld: Meld, rules: Rules, packs: int) -> tuple[Card, ...]:
    """Return the natural cards that could be laid off on the meld, each on its own."""
    if meld.kind == "run":
        if len(meld.cards) >= rules.terms.longest_run:
            return ()
        ends = (meld.places.start - 1, meld.places.stop)
        return tuple(card_at(place, meld.suit) for place in ends if rules.has_place(place))
    if len(meld.cards) == rules.largest_set(packs):
        return ()
    shown = {laid.face for laid in meld.cards} if rules.each_suit_once(packs) else set()
    faces = (Card(meld.cards[0].face.rank, suit) for suit in "CDHS")
    return tuple(face for face in faces if face not in shown)


def wild_for(meld: Meld, card: Card, rules: Rules) -> int | None:
    """Return the index of the wild that `card` may swap out of the meld, or None."""
    if rules.swap_from not in ("any meld", f"{meld.kind}s"):
        return None
    return _replaced_by(meld, card, rules, only_jokers=rules.swap_wilds == "jokers")


def swap(meld: Meld, card: Card, rules: Rules) -> tuple[Meld, Card]:
    """Put `card` in the place of the wild that stands for it. Return the new meld and the wild."""
    index = wild_for(meld, card, rules)
    if index is None and meld.kind == "set" and rules.swap_from == "runs":
        raise Misfit(misfits.SwapOnlyFromRuns())
    if index is None and _replaced_by(meld, card, rules) is not None:
        raise Misfit(misfits.SwapOnlyJokers())
    return _replace(meld, card, index)


def slide(meld: Meld, card: Card, high: bool, rules: Rules) -> Meld:
    """Put `card` in the place of the wild that stands for it, and move that wild to one end."""
    if meld.kind != "run":
        raise Misfit(misfits.SlideOnlyInRuns())
    meld, wild = _replace(meld, card, _replaced_by(meld, card, rules))
    place = meld.places.stop if high else meld.places.start - 1
    if not rules.has_place(place) or len(meld.cards) == rules.terms.longest_run:
        raise Misfit(misfits.NoRoomAtHighEnd() if high else misfits.NoRoomAtLowEnd())
    moved = Laid(wild, card_at(place, meld.suit))
    meld = Meld("run", (*meld.cards, moved) if high else (moved, *meld.cards))
    if rules.wild_limit_holds == "always":
        limits.check_wilds(*meld, rules)
    return meld


def _replaced_by(meld: Meld, card: Card, rules: Rules, only_jokers: bool = False) -> int | None:
    wilds = [
        index
        for index, laid in enumerate(meld.cards)
        if laid.wild and (laid.card == JOKER or not only_jokers)
    ]
    exact = [index for index in wilds if meld.cards[index].face == card]
    any_suit = meld.kind == "set" and rules.set_wild_swap == "any suit"
    doubles = rules.set_suits == "always different" and any(c.face == card for c in meld.cards)
    if not exact and any_suit and card.rank == meld.cards[0].face.rank and not doubles:
        exact = wilds
    return exact[0] if exact else None


def _replace(meld: Meld, card: Card, index: int | None) -> tuple[Meld, Card]:
    if index is None:
        faces = tuple(dict.fromkeys(laid.face for laid in meld.cards if laid.wild))
        if not faces:
            raise Misfit(misfits.NoWildInMeld(meld.cards))
        raise Misfit(misfits.NotTheWildsCard(card, meld.cards, faces))
    cards = (*meld.cards[:index], Laid(card, card), *meld.cards[index + 1 :])
    wild = meld.cards[index].card
    return Meld(meld.kind, cards if meld.kind == "run" else _in_order(cards)), wild


def _in_order(cards: Sequence[Laid]) -> tuple[Laid, ...]:
    return tuple(sorted(cards, key=lambda laid: (laid.face, laid.wild, laid.card)))


def _check_declared(cards: Sequence[Laid], rules: Rules) -> None:
    for laid in _in_order(cards):
        if laid.face == JOKER:
            raise UndeclaredWild(misfits.JokerUndeclared())
        if laid.wild and not rules.is_wild(laid.card):
            raise IllegalMove(misfits.NotWild(laid.card, laid.face))


def _check_no_wild_is_meant(cards: Sequence[Laid], lying: Sequence[Laid], rules: Rules) -> None:
    """Raise UndeclaredWild if cards that don't fit could do so with a wild declared.

    A player who lays a card of a wild rank as itself may have meant it to stand for another card.
    `lying` has the cards of the meld that is being added to, if there is one.
    """
    loose = [laid for laid in _in_order(cards) if not laid.wild and rules.is_wild(laid.card)]
    faces = [
        laid.face for laid in _in_order((*lying, *cards)) if laid not in loose or laid in lying
    ]
    if not loose or not faces:
        return
    spans = rules.spans(len(cards) + len(lying))
    ways = [[card_at(place, faces[0].suit) for place in span] for span in reversed(spans)]
    for way in ([Card(faces[0].rank, suit) for suit in SUITS], *ways):
        if set(faces) <= set(way):
            wild = next((laid.card for laid in loose if laid.card not in way), loose[-1].card)
            face = next((face for face in way if face not in (*faces, wild)), way[0])
            raise UndeclaredWild(misfits.WildUndeclared(wild, Laid(wild, face)))


def _make_set(cards: Sequence[Laid], rules: Rules, packs: int) -> Meld:
    ordered, largest = _in_order(cards), rules.terms.largest_set
    if largest and len(cards) > largest:
        raise Misfit(misfits.SetTooLarge(largest))
    faces = Counter(laid.face for laid in cards)
    for laid in ordered:
        if rules.set_suits == "always different" and faces[laid.face] > 1:
            raise Misfit(misfits.SuitTwiceInSet(laid.face))
        if packs == 1 and laid.wild and faces[laid.face] > 1:
            raise Misfit(misfits.SuitTwiceWithOnePack(laid.face))
    return Meld("set", ordered)


def _make_run(cards: Sequence[Laid], rules: Rules, run: Meld | None) -> Meld:
    """Make a run of the cards, or add them to `run` if that is on the table already.

    A card that fits both ends goes low, unless the game puts such an ace high, or only the high end
    keeps wilds apart where the rules ask for that.
    """
    lying = run.cards if run else ()
    if len(lying) + len(cards) > rules.terms.longest_run:
        raise Misfit(misfits.RunTooLong(rules.terms.longest_run))
    if ways := list(_placings(_in_order(cards), rules, run)):
        if rules.terms.ace_goes_high:
            ways.sort(key=lambda way: way[0].face.rank == ACE)
        apart = (way for way in ways if rules.wilds_may_touch or not limits.wilds_touch(way))
        return Meld("run", next(apart, ways[0]))
    _check_no_wild_is_meant(cards, lying, rules)
    everything = _in_order((*lying, *cards))
    raise Misfit(_run_fault(everything, rules))


def _placings(cards: Sequence[Laid], rules: Rules, run: Meld | None) -> Iterator[tuple[Laid, ...]]:
    """Yield each order in which the cards make a run, around `run` if given, lowest first."""
    lying, ranks = run.cards if run else (), [laid.face.rank for laid in cards]
    for span in rules.spans(len(lying) + len(cards)):
        below = run.places.start - span.start if run else 0
        below = below % KING if rules.turns_corner else below
        if not 0 <= below <= len(cards):
            continue
        free = [(place - 1) % KING + 1 for place in (*span[:below], *span[below + len(lying) :])]
        if sorted(free) == ranks:
            order = sorted(range(len(free)), key=free.__getitem__)
            new = [laid for _, laid in sorted(zip(order, cards, strict=True))]
            yield (*new[:below], *lying, *new[below:])
            if free.count(ACE) == 2:
                new[0], new[-1] = new[-1], new[0]
                yield (*new[:below], *lying, *new[below:])


def _run_fault(cards: tuple[Laid, ...], rules: Rules) -> misfits.MeldRefusal:
    """Find why these cards of one suit are not a run."""
    faces = Counter(laid.face for laid in cards)
    for face, copies in faces.items():
        if copies > 1:
            return misfits.TwiceInRun(cards, face)
    ranks = {face.rank for face in faces}
    suit = cards[0].face.suit
    if rules.turns_corner:
        arcs = (range(low, low + max((r - low) % KING for r in ranks)) for low in sorted(ranks))
        missing = [place for place in min(arcs, key=len) if card_at(place, suit) not in faces]
    else:
        ways = {"low": ranks, "high": {HIGH_ACE if rank == ACE else rank for rank in ranks}}
        gaps = {end: set(range(min(way), max(way))) - way for end, way in ways.items()}
        if ACE in ranks and not all(gaps.values()):
            return misfits.AceAtWrongEnd(cards, rules.aces)
        if {KING, ACE, 2} <= ranks:
            return misfits.RunTurnsCorner(cards)
        missing = min((sorted(gaps[end]) for end in gaps if end in rules.aces), key=len)
    return misfits.GapInRun(cards, tuple(card_at(place, suit) for place in missing))

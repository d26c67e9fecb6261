"""What makes cards a set or a run, and how a meld on the table may change."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.errors import IllegalMove, UndeclaredJoker
from p2p_rummy.rules.cards import ACE, HIGH_ACE, JOKER, Card, Laid, card_at, spell
from p2p_rummy.rules.deals import NUMBER_WORDS, Kind
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.text import listing


class Meld(NamedTuple):
    """A set, or a run from low to high."""

    kind: Kind
    cards: tuple[Laid, ...]

    @property
    def places(self) -> range:
        """The places that a run covers, where the ace is 1 or 14."""
        low = self.cards[0].face.rank
        return range(low, low + len(self.cards))

    @property
    def suit(self) -> str:
        return self.cards[0].face.suit

    def __str__(self) -> str:
        return spell(self.cards)


def follow_on(one: range, other: range) -> bool:
    return one.stop == other.start or other.stop == one.start


def make_meld(cards: Sequence[Laid], rules: Rules, packs: int) -> Meld:
    """The meld that these cards make, in whatever order they come."""
    _check_declared(cards, rules)
    if len(cards) < 3:
        raise IllegalMove(
            f"{spell(_in_order(cards))} is too short: a meld has at least three cards."
        )
    if all(laid.wild for laid in cards):
        raise IllegalMove("A meld needs at least one natural card.")
    if len({laid.face.rank for laid in cards}) == 1:
        return _make_set(cards, rules, packs)
    if len({laid.face.suit for laid in cards}) == 1:
        return _make_run(cards, rules, {})
    raise IllegalMove(
        f"{spell(_in_order(cards))} isn't a meld: a set is all one rank, and a run all one suit."
    )


def extend(meld: Meld, cards: Sequence[Laid], rules: Rules, packs: int) -> Meld:
    """The meld with these cards laid off on it."""
    _check_declared(cards, rules)
    first = meld.cards[0].face
    for laid in _in_order(cards):
        if meld.kind == "set" and laid.face.rank != first.rank:
            raise IllegalMove(f"{laid} doesn't fit {meld}: a set is all one rank.")
        if meld.kind == "run" and laid.face.suit != first.suit:
            raise IllegalMove(f"{laid} doesn't fit {meld}: a run is all one suit.")
    if meld.kind == "set":
        return _make_set((*meld.cards, *cards), rules, packs)
    return _make_run(cards, rules, dict(zip(meld.places, meld.cards, strict=True)))


def open_faces(meld: Meld, rules: Rules, packs: int) -> tuple[Card, ...]:
    """The cards that could be laid off on the meld, each on its own."""
    if meld.kind == "run":
        if len(meld.cards) >= rules.game.longest_run:
            return ()
        ends = (meld.places.start - 1, meld.places.stop)
        return tuple(card_at(place, meld.suit) for place in ends if place in rules.places)
    if len(meld.cards) == rules.largest_set(packs):
        return ()
    shown = {laid.face for laid in meld.cards} if packs == 1 else set()
    faces = (Card(meld.cards[0].face.rank, suit) for suit in "CDHS")
    return tuple(face for face in faces if face not in shown)


def wild_for(meld: Meld, card: Card, rules: Rules) -> int | None:
    """The index of the wild that `card` may replace."""
    wilds = [index for index, laid in enumerate(meld.cards) if laid.wild]
    exact = [index for index in wilds if meld.cards[index].face == card]
    any_suit = meld.kind == "set" and rules.set_wild_swap == "any suit"
    if not exact and any_suit and card.rank == meld.cards[0].face.rank:
        exact = wilds
    return exact[0] if exact else None


def swap(meld: Meld, card: Card, rules: Rules) -> tuple[Meld, Card]:
    """The meld with `card` in place of its wild, and that wild."""
    index = wild_for(meld, card, rules)
    if index is None:
        faces = listing(dict.fromkeys(laid.face for laid in meld.cards if laid.wild), "or")
        if not faces:
            raise IllegalMove(f"There is no wild in {meld}.")
        raise IllegalMove(f"{card} can't replace a wild in {meld}: that takes {faces}.")
    cards = (*meld.cards[:index], Laid(card, card), *meld.cards[index + 1 :])
    return Meld(meld.kind, cards if meld.kind == "run" else _in_order(cards)), meld.cards[
        index
    ].card


def slide(meld: Meld, card: Card, high: bool, rules: Rules) -> Meld:
    """The run with `card` in place of its wild, and that wild moved to one end."""
    if meld.kind != "run":
        raise IllegalMove("A wild slides only in a run. In a set, swap it.")
    meld, wild = swap(meld, card, rules)
    place = meld.places.stop if high else meld.places.start - 1
    if place not in rules.places:
        raise IllegalMove(f"There is no room at the {'high' if high else 'low'} end of that run.")
    moved = Laid(wild, card_at(place, meld.suit))
    return Meld("run", (*meld.cards, moved) if high else (moved, *meld.cards))


def _in_order(cards: Sequence[Laid]) -> tuple[Laid, ...]:
    return tuple(sorted(cards, key=lambda laid: (laid.face, laid.wild, laid.card)))


def _check_declared(cards: Sequence[Laid], rules: Rules) -> None:
    for laid in _in_order(cards):
        if laid.face == JOKER:
            raise UndeclaredJoker("Say which card the joker stands for, like JK=QS.")
        if laid.wild and not rules.is_wild(laid.card):
            raise IllegalMove(f"{laid.card} isn't wild at this table, so it can't be {laid.face}.")


def _make_set(cards: Sequence[Laid], rules: Rules, packs: int) -> Meld:
    ordered, largest = _in_order(cards), rules.game.largest_set
    if largest and len(cards) > largest:
        raise IllegalMove(f"A set holds at most {NUMBER_WORDS[largest]} cards in this game.")
    faces = Counter(laid.face for laid in cards)
    for laid in ordered:
        if packs == 1 and laid.wild and faces[laid.face] > 1:
            raise IllegalMove(
                f"With one pack a set can't show {laid.face} twice. "
                "Declare the wild as another suit, or swap it out."
            )
    return Meld("set", ordered)


def _make_run(cards: Sequence[Laid], rules: Rules, fixed: dict[int, Laid]) -> Meld:
    """`fixed` holds the cards that are on the table already, by place."""
    ordered = _in_order(cards)
    size = len(fixed) + len(cards)
    if size > rules.game.longest_run:
        raise IllegalMove(f"A run holds at most {rules.game.longest_run} cards in this game.")
    ranks = [laid.face.rank for laid in ordered]
    for low in rules.places[: len(rules.places) - size + 1]:
        free = [place for place in range(low, low + size) if place not in fixed]
        free.sort(key=lambda place: (card_at(place, "").rank, place))
        if [card_at(place, "").rank for place in free] == ranks:
            placed = fixed | dict(zip(free, ordered, strict=True))
            return Meld("run", tuple(placed[place] for place in sorted(placed)))
    everything = _in_order((*fixed.values(), *cards))
    raise IllegalMove(f"{spell(everything)} isn't a run: {_run_fault(everything, rules)}.")


def _run_fault(cards: Sequence[Laid], rules: Rules) -> str:
    faces = Counter(laid.face for laid in cards)
    for face, copies in faces.items():
        if copies > 1:
            return f"{face} is there twice"
    ranks = {face.rank for face in faces}
    ways = {"low": ranks, "high": {HIGH_ACE if rank == ACE else rank for rank in ranks}}
    gaps = {end: set(range(min(way), max(way))) - way for end, way in ways.items()}
    if ACE in ranks and not all(gaps.values()):
        return f"aces are {rules.aces} at this table"
    if {13, ACE, 2} <= ranks:
        return "an ace is low or high, so a run can't turn the corner"
    missing = min((sorted(gaps[end]) for end in gaps if end in rules.aces), key=len)
    absent = listing(card_at(place, cards[0].face.suit) for place in missing)
    return f"{absent} {'is' if len(missing) == 1 else 'are'} missing"

"""Claims about the other players: what they hold, and what a card or a meld would give them."""

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.rules.cards import Card


class _AboutOthers(Claim, frozen=True):
    worded_in = "hints.players"


class Holds(_AboutOthers, frozen=True):
    """A seat that may lay cards off holds so few."""

    seat: int
    cards: int


class Feeds(_AboutOthers, frozen=True):
    """The next player could take a card and lay it off.

    `unlike` is the card that is advised instead. With none, the claim is a warning.
    """

    card: Card
    seat: int
    meld: int
    goes_out: bool
    unlike: Card | None = None


class MayWant(_AboutOthers, frozen=True):
    """A seat took cards that go with `card`, and still holds them."""

    seat: int
    taken: tuple[Card, ...]
    card: Card


class MayNotWant(_AboutOthers, frozen=True):
    """A seat threw a card that goes with `card`, and holds none such that it was seen to take."""

    seat: int
    thrown: Card
    card: Card


class Safer(_AboutOthers, frozen=True):
    """Of the pairs that others may hold, fewer make three of a meld with `card` than `other`."""

    card: Card
    pairs: int
    other: Card
    other_pairs: int


class Exposes(_AboutOthers, frozen=True):
    """If these cards were laid, each of `wanted` could be laid off on them."""

    cards: tuple[Card, ...]
    wanted: tuple[Card, ...]
    still_out: int
    known: tuple[int, Card] | None  # A seat, and one of them that it is known to hold.


class Buries(_AboutOthers, frozen=True):
    """On a spread pile, `card` would start a meld with `others` that lie there."""

    card: Card
    others: tuple[Card, ...]


class NobodyIsDown(_AboutOthers, frozen=True):
    """A buy brings so many cards, the contract still lacks some, and no other seat is down."""

    cards: int
    missing: int

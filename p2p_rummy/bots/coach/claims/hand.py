"""Claims about what the player's cards are good for."""

from typing import Literal

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.terms import MeldKind

# What the move does with the cards of a claim. A discard "keeps" them or "breaks" them up, and a
# take "gains" them. A draw "waits" with them, and "forgoes" those that a take would give. Only a
# `Start` has all five roles: the others keep or gain.
Role = Literal["keeps", "breaks", "gains", "waits", "forgoes"]


class _AboutTheHand(Claim, frozen=True):
    worded_in = "hints.hand"


class Start(_AboutTheHand, frozen=True):
    """Some cards are the start of a meld of `size` cards, to which each of `wanted` would add."""

    cards: tuple[Card, ...]
    kind: MeldKind
    size: int
    wanted: tuple[Card, ...]
    still_out: int
    role: Role = "keeps"


class InAMeld(_AboutTheHand, frozen=True):
    """Some cards of the hand, or of the hand and the top discard, are a meld."""

    cards: tuple[Card, ...]
    kind: MeldKind
    role: Role = "keeps"


class Fits(_AboutTheHand, frozen=True):
    """A card can be laid off on a meld of the table, or swapped for a wild in it."""

    card: Card
    meld: int
    frees_a_wild: bool
    must_wait: bool  # The player has first to go down.
    role: Role = "keeps"


class Wild(_AboutTheHand, frozen=True):
    card: Card
    role: Role = "keeps"


class Loose(_AboutTheHand, frozen=True):
    """A card starts no meld of these kinds with the hand's natural cards, `melded` ones aside."""

    card: Card
    kinds: tuple[MeldKind, ...]
    melded: tuple[Card, ...]


class FitsNothing(_AboutTheHand, frozen=True):
    """A card fits no meld of the table, and the rules let the player lay no more of their own."""

    card: Card


class Twin(_AboutTheHand, frozen=True):
    """The hand has a card more than once, and no meld that it needs can use two."""

    card: Card


class Short(_AboutTheHand, frozen=True):
    """The hand is so many cards short of the contract after the discard, and more after another."""

    missing: int
    other: Card
    otherwise: int


class Nearer(_AboutTheHand, frozen=True):
    """With the top discard, the hand would be `then` cards short of the contract, and not `now`."""

    card: Card
    now: int
    then: int


class TooFew(_AboutTheHand, frozen=True):
    """The hand can't go down until it has bought so many more cards."""

    cards: int


class WithThePile(_AboutTheHand, frozen=True):
    """Cards of the hand make a meld with cards that lie in the spread pile after this move."""

    own: tuple[Card, ...]
    in_the_pile: tuple[Card, ...]
    could_dig_now: bool = False

"""Claims about the other players: what they hold, and what a card or a meld would give them."""

from typing import NamedTuple

from p2p_rummy.bots.coach.claims.hand import any_of, so_many_out
from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.game import Namer
from p2p_rummy.text import Phrase, count, listing


class Holds(NamedTuple):
    """A seat that may lay cards off holds so few."""

    seat: int
    cards: int

    def said(self, name: Namer) -> str:
        return f"{name(self.seat)} holds only {count(self.cards, 'card')}"


class Feeds(NamedTuple):
    """The next player could take a card and lay it off.

    `unlike` is the card that is advised instead. With none, the claim is a warning.
    """

    card: Card
    seat: int
    meld: int
    goes_out: bool
    unlike: Card | None = None

    def said(self, name: Namer) -> str:
        return Phrase(
            "" if self.unlike else "be warned that ",
            f"{name(self.seat)} could lay ",
            self.card,
            f" off on meld {self.meld}",
            " and go out" * self.goes_out,
            Phrase(", while ", self.unlike, " fits no meld") if self.unlike else "",
        )


class Took(NamedTuple):
    """A seat took cards that go with `card`, and still holds them."""

    seat: int
    taken: tuple[Card, ...]
    card: Card

    def said(self, name: Namer) -> str:
        return Phrase(
            f"{name(self.seat)} took ", listing(self.taken), ", and so may want ", self.card
        )


class Threw(NamedTuple):
    """A seat threw a card that goes with `card`, and holds none such that it was seen to take."""

    seat: int
    thrown: Card
    card: Card

    def said(self, name: Namer) -> str:
        return Phrase(
            f"{name(self.seat)} threw ", self.thrown, ", and so is less likely to want ", self.card
        )


class Safer(NamedTuple):
    """Of the pairs that others may hold, fewer make three of a meld with `card` than `other`."""

    card: Card
    pairs: int
    other: Card
    other_pairs: int

    def said(self, name: Namer) -> str:
        few = f"only {count(self.pairs, 'pair')}" if self.pairs else "no pair"
        return Phrase(
            f"{few} that another player may hold would go with ",
            self.card,
            f", against {self.other_pairs} for ",
            self.other,
        )


class Exposes(NamedTuple):
    """If these cards were laid, each of `wanted` could be laid off on them."""

    cards: tuple[Card, ...]
    wanted: tuple[Card, ...]
    still_out: int
    known: tuple[int, Card] | None  # This seat is known to hold that one of them.

    def said(self, name: Namer) -> str:
        if self.known:
            seat, card = self.known
            then = Phrase(f"{name(seat)} lay off ", card, f", which {name(seat)} is known to hold")
        else:
            outs = so_many_out(self.wanted, self.still_out)
            then = Phrase("others lay off ", any_of(self.wanted), f", and {outs}")
        return Phrase("laying ", spell(self.cards), " now would let ", then)


class Buries(NamedTuple):
    """On a spread pile, `card` would start a meld with `others` that lie there."""

    card: Card
    others: tuple[Card, ...]

    def said(self, name: Namer) -> str:
        return Phrase(
            "throwing ",
            self.card,
            " instead would leave it in the pile with ",
            listing(self.others),
            ", for another player to dig up",
        )


class NobodyIsDown(NamedTuple):
    """A buy brings so many cards, the contract still lacks some, and no other seat is down."""

    cards: int
    missing: int

    def said(self, name: Namer) -> str:
        short = count(self.missing, "card")
        return (
            f"it brings you {count(self.cards, 'more card')} while you are {short} short of "
            "the contract, and nobody is down yet"
        )

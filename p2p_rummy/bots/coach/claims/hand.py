"""Claims about what the player's cards are good for."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from p2p_rummy.rules.cards import RANK_NAMES, Card, spell
from p2p_rummy.rules.game import Namer
from p2p_rummy.rules.terms import MeldKind
from p2p_rummy.text import Phrase, count, listing

# The role says how the move stands to the cards of a claim. It "keeps" them, "breaks" them up, or
# "gains" them by a take. A draw "waits" with them, and "forgoes" those that a take would give.
Role = Literal["keeps", "breaks", "gains", "waits", "forgoes"]
_LEAD_INS: dict[Role, str] = {
    "keeps": "you keep ",
    "breaks": "you give up only ",
    "gains": "it gives you ",
    "waits": "you are waiting with ",
    "forgoes": "the discard would only give you ",
}


def any_of(cards: Sequence[Card]) -> Phrase:
    return Phrase("either " if len(cards) == 2 else "", listing(cards, "or"))


def so_many_out(cards: Sequence[Card], copies: int) -> str:
    """Say how many copies of these cards are still out."""
    if len(cards) == 1:
        return {0: "none is still out", 1: "one is still out"}.get(
            copies, f"{copies} are still out"
        )
    number = {0: "none", 1: "one"}.get(copies, copies)
    return f"{number} of those {'are' if copies > 1 else 'is'} still out"


class Start(NamedTuple):
    """Some cards are the start of a meld of `size` cards, to which each of `wanted` would add."""

    cards: tuple[Card, ...]
    kind: MeldKind
    size: int
    wanted: tuple[Card, ...]
    still_out: int
    role: Role = "keeps"

    def said(self, name: Namer) -> str:
        is_any_suit = self.kind == "set" and len(self.wanted) == 4
        wanted = f"any {RANK_NAMES[self.cards[0].rank]}" if is_any_suit else any_of(self.wanted)
        meld = f"a {self.kind}" + (f" of {self.size}" if self.size > 3 else "")
        does = "makes" if len(self.cards) + 1 == self.size else "brings you nearer to"
        outs = so_many_out(self.wanted, self.still_out)
        return Phrase(
            _LEAD_INS[self.role], spell(self.cards), ": ", wanted, f" {does} {meld}, and {outs}"
        )


class Melded(NamedTuple):
    """Some cards of the hand, or of the hand and the top discard, are a meld."""

    cards: tuple[Card, ...]
    kind: MeldKind
    role: Role = "keeps"

    def said(self, name: Namer) -> str:
        return Phrase(_LEAD_INS[self.role], f"the {self.kind} ", spell(self.cards))


class Fits(NamedTuple):
    """A card can be laid off on a meld of the table, or swapped for a wild in it."""

    card: Card
    meld: int
    frees_a_wild: bool
    must_wait: bool  # The player has first to go down.
    role: Role = "keeps"

    def said(self, name: Namer) -> str:
        card = Phrase("you keep ", self.card, ", which") if self.role == "keeps" else self.card
        does = "frees the wild in" if self.frees_a_wild else "can be laid off on"
        return Phrase(card, f" {does} meld {self.meld}", " once you are down" * self.must_wait)


class Wild(NamedTuple):
    card: Card
    role: Role = "keeps"

    def said(self, name: Namer) -> str:
        return Phrase(_LEAD_INS[self.role], self.card, ", which is wild")


class Loose(NamedTuple):
    """A card starts no meld of these kinds with the hand's natural cards, `melded` ones aside."""

    card: Card
    kinds: tuple[MeldKind, ...]
    melded: tuple[Card, ...]

    def said(self, name: Namer) -> str:
        cards = "your unmelded cards" if self.melded else "your other cards"
        needs = f", and your contract needs {self.kinds[0]}s" if len(self.kinds) == 1 else ""
        return Phrase(self.card, f" starts no {' or '.join(self.kinds)} with {cards}{needs}")


class FitsNothing(NamedTuple):
    """A card fits no meld of the table, and the rules let the player lay no more of their own."""

    card: Card

    def said(self, name: Namer) -> str:
        return Phrase(self.card, " fits no meld on the table, and you may lay no new ones")


class Twin(NamedTuple):
    """The hand has a card more than once, and no meld that it needs can use two."""

    card: Card

    def said(self, name: Namer) -> str:
        return Phrase("you hold a second ", self.card, ", and a meld that you need takes only one")


class Short(NamedTuple):
    """The hand is so many cards short of the contract after the discard, and more after another."""

    missing: int
    other: Card
    otherwise: int

    def said(self, name: Namer) -> str:
        now = f"stay {count(self.missing, 'card')} short of" if self.missing else "still have"
        return Phrase(
            f"you {now} the contract, and without ",
            self.other,
            f" you would be {self.otherwise} short",
        )


class Nearer(NamedTuple):
    """With the top discard, the hand would be `then` cards short of the contract, and not `now`."""

    card: Card
    now: int
    then: int

    def said(self, name: Namer) -> str:
        if self.then == self.now:
            return (
                Phrase(
                    "with ",
                    self.card,
                    f" you would still be {count(self.now, 'card')} short of the contract",
                )
                if self.now
                else Phrase("you have the contract without ", self.card)
            )
        if not self.then:
            return Phrase(self.card, " completes your contract")
        return Phrase(
            self.card, f" takes you from {self.now} cards short of the contract to {self.then}"
        )


class TooFew(NamedTuple):
    """The hand can't go down until it has bought so many more cards."""

    cards: int

    def said(self, name: Namer) -> str:
        cards = count(self.cards, "card")
        return f"your hand is {cards} too small for the contract, even after a draw"


class WithThePile(NamedTuple):
    """Cards of the hand make a meld with cards that lie in the spread pile after this move."""

    own: tuple[Card, ...]
    in_the_pile: tuple[Card, ...]
    could_dig_now: bool = False

    def said(self, name: Namer) -> str:
        when = "later, when more cards lie there" if self.could_dig_now else "in your next turn"
        return Phrase(
            "the dig can wait: " * self.could_dig_now + "with ",
            spell(self.own),
            " you can dig for ",
            spell(self.in_the_pile),
            f" {when}, unless someone else does first",
        )


class ForGin(NamedTuple):
    """After the discard `without`, each of the cards `wanted` would give gin."""

    without: Card
    wanted: tuple[Card, ...]
    still_out: int
    is_worth_waiting: bool

    def said(self, name: Namer) -> str:
        if not self.wanted:
            return "no single card would give you gin"
        outs = so_many_out(self.wanted, self.still_out)
        only = "" if self.is_worth_waiting else "if you played on, only "
        cards = any_of(self.wanted) if self.is_worth_waiting else listing(self.wanted, "or")
        return Phrase(only, cards, f" would give you gin, and {outs}")

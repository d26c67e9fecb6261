"""What a game settles for the parts that all games share: how to deal, and what may be laid."""

from typing import Literal, NamedTuple

from msgspec import Struct

from p2p_rummy.facts import Fact
from p2p_rummy.rules.cards import Card, full_deck

TABLE_SIZES = range(2, 9)

MeldKind = Literal["set", "run"]


class Need(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """A need gives the kind and the size of one meld of a contract."""

    kind: MeldKind
    size: int


class Term(Fact, frozen=True):
    """Something that a game asks a seat to lay. In words it is a phrase, such as "40 points"."""

    worded_in = "terms"


class Contract(Term, frozen=True):
    """A seat must lay these melds, together, before it may lay anything else."""

    needs: tuple[Need, ...]
    all_at_once: bool = False  # The whole hand must go down with them.

    @property
    def size(self) -> int:
        return sum(need.size for need in self.needs)


class PureMeld(Term, frozen=True):
    is_run: bool  # Otherwise a set will do too.


class Opening(Term, frozen=True):
    """A seat's first melds are laid together, and must meet this before it may lay any more."""

    points: int  # They count at least this much.
    # One of them has no wild, and is of one of these kinds. With no kinds, none need be pure.
    pure: tuple[MeldKind, ...] = ()

    @property
    def pure_meld(self) -> PureMeld:
        return PureMeld(is_run=self.pure == ("run",))


class Deal(NamedTuple):
    """A deal sets a seat's cards, May I's, bonus and contract for one hand."""

    cards: tuple[int, ...]  # There is one number for each size of table, from 2 to 8.
    buys: int | None  # the most May I's that the seat is granted, or None for no limit
    bonus: int  # for going out
    contract: Contract | None = None


class Setup(NamedTuple):
    """A hand is dealt from so many packs and jokers, with so many cards each."""

    packs: int
    jokers: int
    cards: int

    @property
    def deck(self) -> tuple[Card, ...]:
        return full_deck(self.packs, self.jokers)

    def serves(self, players: int) -> bool:
        """Tell whether the deal leaves a card to turn up and a card to draw."""
        return len(self.deck) >= players * self.cards + 2


class Terms(NamedTuple):
    """A game works its terms out from its house rules.

    The shared parts read the terms, so that they need not ask the game.
    """

    deals: tuple[Deal, ...]  # The last deal repeats for as long as the game goes on.
    longest_run: int
    largest_set: int | None = None
    lowest_wins: bool = False
    most_players: int = TABLE_SIZES[-1]
    opening: Opening | None = None
    ace_goes_high: bool = False  # if it could go at either end of a run
    swap_when: str = "any time"  # unless the house rule of that name says otherwise
    wilds_slide: bool | None = None  # None means that the game has no such house rule.
    first_version: int = 1  # No protocol version below this one can play these deals.

    # The rest matters only in a deal that has a contract.
    longer_contract: bool = False  # The melds may have more cards than the contract asks for.
    lays_on_at_once: bool = False  # More may be laid in the turn of going down.
    same_suit_runs: str = "any"  # how close two runs of a contract may be in one suit

"""One hand at one moment."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.ruleset import Deals, Rules
from p2p_rummy.rules.terms import Contract, Deal

# A card, or the number of a slot that holds one face down. The engine moves slots about like
# cards, so it serves the referee, who sees no hand, as well as `judge`, which sees them all.
Held = Card | int


class Phase(Enum):
    DRAW = "draw"  # the turn's player draws or takes
    OFFER = "offer"  # the others answer May I
    DECIDE = "decide"  # somebody asked: the turn's player allows or takes
    DELIVER = "deliver"  # stock cards are owed, and nobody moves
    PLAY = "play"  # the turn's player lays cards and discards
    OVER = "over"


class Event(NamedTuple):
    """The whole table saw this happen.

    The shared parts have the actions turn, declined, took, asked, passed, bought, drew, penalty,
    melded, added, swapped, slid, discarded, reshuffled, turned, left, out and blocked. A game's own
    action is told just as it is written, so it is a verb in the past tense.
    """

    action: str
    seat: int
    cards: tuple[Card | Laid, ...] = ()
    meld: int = 0


class Position(Struct, frozen=True):
    """Seats count from 1, and so do melds. `hands` has only the seats still at the table."""

    rules: Rules
    hand: int
    deals: Deals
    packs: int
    hands: Mapping[int, tuple[Held, ...]]
    stock: tuple[Held, ...]  # top first
    discards: tuple[Card, ...]  # top last
    turn: int
    phase: Phase = Phase.DRAW
    melds: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()  # of each meld
    answers: Mapping[int, bool] = {}  # to the open May I
    owed: tuple[int, ...] = ()  # who gets each of the next stock cards
    after_delivery: Phase = Phase.PLAY
    bought: tuple[int, ...] = ()  # who got each May I so far
    taken: Card | None = None  # from the pile in this turn, and still in hand
    just_down: bool = False
    freed: int = 0  # wilds that must still be laid in this turn
    refills: int = 0  # of the stock
    idle_turns: int = 0  # since a card was last laid; -1 in the turn that laid it
    went_out: int | None = None
    history: tuple[Event, ...] = ()

    def deal_of(self, seat: int) -> Deal:
        return self.rules.deal(self.deals[seat])

    def contract_of(self, seat: int) -> Contract | None:
        return self.deal_of(seat).contract

    def contract_to_make(self, seat: int) -> Contract | None:
        """Return the seat's contract, unless it has none or is down already."""
        return None if seat in self.owners else self.contract_of(seat)

    def is_down(self, seat: int) -> bool:
        return seat in self.owners

    @property
    def turns(self) -> int:
        """How many have begun in this hand."""
        return sum(event.action == "turn" for event in self.history)

    def cards(self, seat: int) -> tuple[Card, ...]:
        """The cards of that hand that lie face up in this position."""
        return tuple(held for held in self.hands[seat] if isinstance(held, Card))

    def slots(self, seat: int) -> tuple[int, ...]:
        return tuple(held for held in self.hands[seat] if isinstance(held, int))

    def melds_of(self, seat: int) -> dict[int, Meld]:
        """By their numbers on the table."""
        return {n: meld for n, meld in enumerate(self.melds, 1) if self.owners[n - 1] == seat}

    def can_ask(self, seat: int) -> bool:
        buys = self.deal_of(seat).buys
        barred = not self.rules.may_i_once_down and seat in self.owners
        return not barred and (buys is None or self.bought.count(seat) < buys)

    def can_take(self, seat: int) -> bool:
        return self.rules.take_once_down or seat not in self.owners

    @property
    def asker(self) -> int | None:
        """Who would get the discard: the asker whose turn comes first."""
        order = clockwise(self.hands, self.turn)
        return next((seat for seat in order if self.answers.get(seat)), None)

    def noting(self, *events: Event) -> Self:
        return replace(self, history=self.history + events)

    def ended(self, went_out: int | None) -> Self:
        """Return the position with the hand over. If nobody went out, it is blocked."""
        event = Event("out", went_out) if went_out else Event("blocked", self.turn)
        return replace(self.noting(event), phase=Phase.OVER, went_out=went_out, owed=())


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """The seats in playing order, starting on the left of `after`."""
    return sorted(seats, key=lambda seat: (seat <= after, seat))

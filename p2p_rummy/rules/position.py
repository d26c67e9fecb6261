"""The position: the whole state of one hand at one moment."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.events import (
    Event,
    HandBlocked,
    StockExhausted,
    TurnBegan,
    WentOut,
)
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.ruleset import Deals, Rules
from p2p_rummy.rules.terms import Contract, Deal, Opening

# What is held is a card, or the number of a slot that holds one face down. The engine moves slots
# about like cards, so it serves the referee, who sees no hand, as well as `judge`, which sees them
# all.
Held = Card | int


class Phase(Enum):
    UPCARD = "upcard"  # The player on turn takes the first upcard, or passes.
    DRAW = "draw"  # The player on turn draws or takes.
    OFFER = "offer"  # The others answer May I.
    DECIDE = "decide"  # Somebody asked, and the player on turn allows it or takes the card.
    DELIVER = "deliver"  # Stock cards are owed, and nobody moves.
    PLAY = "play"  # The player on turn lays cards and discards.
    OVER = "over"


class Position(Struct, frozen=True):
    """A position holds the state of one hand at one moment.

    Seats count from 1, and so do melds. `hand` is the number of this hand in the game, and `hands`
    has the cards of the seats that are still at the table.
    """

    rules: Rules
    hand: int
    deals: Deals
    packs: int
    hands: Mapping[int, tuple[Held, ...]]
    stock: tuple[Held, ...]  # The top card comes first.
    discards: tuple[Card, ...]  # The top card comes last.
    turn: int
    phase: Phase = Phase.DRAW
    melds: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()  # These seats laid the melds, in the same order.
    # These are the answers of the seats to whom a discard is on offer. True asks for the card.
    answers: Mapping[int, bool] = {}
    owed: tuple[int, ...] = ()  # These seats get the next stock cards, in this order.
    after_delivery: Phase = Phase.PLAY
    bought: tuple[int, ...] = ()  # A seat is listed once for each May I that it has been granted.
    taken: Card | None = None  # This card was taken from the pile in this turn, and is still held.
    just_down: bool = False
    freed: int = 0  # This many freed wilds must still be laid in this turn.
    refills: int = 0  # The stock has been refilled this many times.
    # This counts the turns since a card was last laid. It is -1 in the turn that laid it.
    idle_turns: int = 0
    upcard: Card | None = None  # This card was turned up after the deal.
    went_out: int | None = None
    history: tuple[Event, ...] = ()

    def deal_of(self, seat: int) -> Deal:
        return self.rules.deal(self.deals[seat])

    def contract_of(self, seat: int) -> Contract | None:
        return self.deal_of(seat).contract

    def contract_to_make(self, seat: int) -> Contract | None:
        """Return the seat's contract, unless it has none or is down already."""
        return None if seat in self.owners else self.contract_of(seat)

    def opening_to_make(self, seat: int) -> Opening | None:
        """Return what the seat's first melds must meet, unless that is nothing or it is down."""
        return None if seat in self.owners else self.rules.terms.opening

    def is_down(self, seat: int) -> bool:
        return seat in self.owners

    @property
    def turns(self) -> int:
        """This many turns have begun in the hand."""
        return sum(type(event) is TurnBegan for event in self.history)

    def cards(self, seat: int) -> tuple[Card, ...]:
        """Return those of the seat's cards that are face up in this position."""
        return tuple(held for held in self.hands[seat] if isinstance(held, Card))

    def slots(self, seat: int) -> tuple[int, ...]:
        return tuple(held for held in self.hands[seat] if isinstance(held, int))

    def melds_of(self, seat: int) -> dict[int, Meld]:
        """Return the melds that the seat has laid, by their numbers on the table."""
        return {n: meld for n, meld in enumerate(self.melds, 1) if self.owners[n - 1] == seat}

    def can_ask(self, seat: int) -> bool:
        buys = self.deal_of(seat).buys
        barred = not self.rules.may_i_once_down and seat in self.owners
        return not barred and (buys is None or self.bought.count(seat) < buys)

    def can_take(self, seat: int) -> bool:
        """Tell whether the house rules let the seat take a discard at all."""
        is_down = seat in self.owners
        return self.rules.take_once_down if is_down else self.rules.top_discard != "once down"

    @property
    def asker(self) -> int | None:
        """Of the seats that have asked, this one is next in turn and would get the discard."""
        order = clockwise(self.hands, self.turn)
        return next((seat for seat in order if self.answers.get(seat)), None)

    def noting(self, *events: Event) -> Self:
        """Return the position with these events added to its history."""
        return replace(self, history=self.history + events)

    def ended(self, went_out: int | None) -> Self:
        """Return the position with the hand over. If nobody went out, it is blocked."""
        event = WentOut(went_out) if went_out else HandBlocked(self.turn)
        return replace(self.noting(event), phase=Phase.OVER, went_out=went_out, owed=())

    def exhausted(self) -> Self:
        """Return the position with the hand over, because too little of the stock is left."""
        return replace(self.noting(StockExhausted(self.turn)), phase=Phase.OVER)


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """Return the seats in playing order, starting on the left of `after`."""
    return sorted(seats, key=lambda seat: (seat <= after, seat))

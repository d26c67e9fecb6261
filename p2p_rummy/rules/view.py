"""What one seat may know of a hand. A person and a bot get the same view."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.events import FROM_THE_PILE, Discarded, Event, LaidMeld, TurnBegan
from p2p_rummy.rules.moves import Discard, Move, Take
from p2p_rummy.rules.parts.counting import on_the_table
from p2p_rummy.rules.planning.freed_wild import play_with_foresight
from p2p_rummy.rules.planning.taking import takes_that_lay
from p2p_rummy.rules.planning.whole_turn import plans_for_turn
from p2p_rummy.rules.position import Phase, Position, clockwise
from p2p_rummy.rules.terms import MeldKind


@dataclass(frozen=True)
class View:
    """A view shows the hand as one seat sees it.

    In `position` this seat's cards are face up. Another seat's are face up only if all have seen
    them.
    """

    seat: int
    position: Position
    deck: tuple[Card, ...]
    scores: tuple[int, ...]

    def __hash__(self) -> int:
        return hash((self.seat, self.hand))

    @cached_property
    def hand(self) -> tuple[Card, ...]:
        return self.position.cards(self.seat)

    @property
    def top(self) -> Card | None:
        """The card on top of the discard pile, or None if the pile is empty."""
        return self.position.discards[-1] if self.position.discards else None

    @property
    def phase(self) -> str:
        """The name of the phase.

        Moves are made in "upcard", "draw", "offer", "decide" and "play".
        """
        return self.position.phase.value

    @property
    def knock_limit(self) -> int | None:
        """The most deadwood that may knock in this hand, or None in a game with no knock."""
        return game_of(self.position.rules).knock_limit(self.position)

    @property
    def deal(self) -> int:
        """The number of the deal that the seat plays, counted from 1."""
        return self.position.deals[self.seat]

    @property
    def counts_double(self) -> bool:
        """Whether the hand's points will be doubled, however it ends."""
        return game_of(self.position.rules).counts_double(self.position)

    def laid(self, seat: int) -> int:
        """Return the points that the seat has on the table, as 500 Rum counts them."""
        return on_the_table(self.position, seat)

    @property
    def points_laid(self) -> int | None:
        """What this seat has earned on the table, or None if laid cards don't score."""
        return game_of(self.position.rules).points_laid(self.position, self.seat)

    @cached_property
    def offers(self) -> tuple[Move, ...]:
        """The seat's legal moves beyond the usual ones, the best first."""
        if self.turn != self.seat:
            return ()
        offers = game_of(self.position.rules).offers(self.position)
        return tuple(filter(self.allows, offers))

    @cached_property
    def takes(self) -> dict[int, list[Take]]:
        """For each depth, the ways to take that many discards and lay at once, best first.

        Depths with no way are left out. It is empty unless this seat is to start its turn.
        """
        starts = self.turn == self.seat and self.position.phase in (Phase.DRAW, Phase.DECIDE)
        return takes_that_lay(self.position) if starts else {}

    @cached_property
    def contract(self) -> tuple[tuple[MeldKind, int], ...]:
        """The seat's contract as (kind, size) pairs. It is empty in basic Rummy."""
        contract = self.position.contract_of(self.seat)
        return tuple((need.kind, need.size) for need in contract.needs) if contract else ()

    @property
    def all_at_once(self) -> bool:
        """Whether the whole hand must go down with the contract."""
        contract = self.position.contract_of(self.seat)
        return bool(contract and contract.all_at_once)

    @property
    def collects_sets(self) -> bool:
        """Whether the contract has only sets, so that the hand is best read by rank."""
        return {kind for kind, _ in self.contract} == {"set"}

    @property
    def buys_left(self) -> int:
        """How many more May I's the seat may have. With no limit, it is the size of the deck."""
        position = self.position
        if not position.can_ask(self.seat):
            return 0
        most = position.deal_of(self.seat).buys
        return len(self.deck) if most is None else most - position.bought.count(self.seat)

    @property
    def passes_unasked(self) -> bool:
        """Whether a person is by default not asked about this May I, and passes.

        That is so for their own discard, and once they are down with a contract.
        """
        thrown = [event.seat for event in self.position.history if type(event) is Discarded]
        return bool(self.contract and self.is_down(self.seat)) or thrown[-1:] == [self.seat]

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def turns(self) -> int:
        """How many turns have begun in the hand."""
        return self.position.turns

    @property
    def idle_turns(self) -> int:
        """How many whole turns have gone by since a card was last laid."""
        return max(self.position.idle_turns, 0)

    @property
    def stock_size(self) -> int:
        return len(self.position.stock)

    @cached_property
    def others(self) -> tuple[int, ...]:
        """The other seats that still take turns, in playing order from this one."""
        return tuple(s for s in clockwise(self.position.in_play, self.seat) if s != self.seat)

    def is_down(self, seat: int) -> bool:
        return self.position.is_down(seat)

    def held(self, seat: int) -> int:
        return len(self.position.hands.get(seat, ()))

    def took(self, seat: int) -> tuple[Card, ...]:
        """Return the discards that the seat has taken or bought in this hand, in order."""
        return self._cards(seat, FROM_THE_PILE)

    def threw(self, seat: int) -> tuple[Card, ...]:
        return self._cards(seat, (Discarded,))

    def just_went_down(self, seat: int) -> bool:
        """Tell whether the seat has melds, and laid them all in its latest turn."""
        laid = 0
        for event in reversed(self.position.history):
            if event.seat == seat and type(event) is TurnBegan:
                break
            laid += event.seat == seat and type(event) is LaidMeld
        return 0 < laid == self.position.owners.count(seat)

    @cached_property
    def lays(self) -> tuple[tuple[Move, ...], ...]:
        """For each way to lay all that the seat can, the moves that do so.

        The one that leaves the fewest cards comes first, and one may be empty. Unless the seat is
        on turn and has drawn, they show what it could lay in a turn with no new card.
        """
        return tuple(way.moves for way in plans_for_turn(self.as_if_drawn.position))

    @property
    def as_if_drawn(self) -> "View":
        """The view with the seat on turn and free to lay, but with no new card."""
        position = self.position
        if position.phase is not Phase.PLAY or position.turn != self.seat:
            position = replace(position, phase=Phase.PLAY, turn=self.seat, just_down=False, freed=0)
        return View(self.seat, position, self.deck, self.scores)

    @property
    def throwable(self) -> tuple[Card, ...]:
        """The cards that the seat may discard now, each listed once."""
        position, rules = self.position, self.position.rules
        if position.phase is not Phase.PLAY or position.turn != self.seat or position.freed:
            return ()
        return tuple(
            card
            for card in sorted(set(self.hand))
            if (card != position.taken and not rules.is_wild(card)) or self.allows(Discard(card))
        )

    def _cards(self, seat: int, kinds: Container[type[Event]]) -> tuple[Card, ...]:
        events = (e for e in self.position.history if e.seat == seat and type(e) in kinds)
        return tuple(card for event in events for card in event.cards if isinstance(card, Card))

    def after(self, move: Move) -> "View":
        """Return the view once this seat has made the move, or raise IllegalMove."""
        position = play_with_foresight(self.position, self.seat, move)
        return View(self.seat, position, self.deck, self.scores)

    def allows(self, move: Move) -> bool:
        try:
            self.after(move)
        except IllegalMove:
            return False
        return True


def slots_to_show(
    position: Position, seat: int, hidden: Mapping[int, Card], move: Move
) -> list[int]:
    """Return the face-down slots that the seat must open to prove its move, and no more.

    `hidden` gives the card in each of the seat's face-down slots. A copy of a card that all have
    seen is used before a hidden copy.
    """
    rules = position.rules
    if isinstance(move, Discard) and rules.is_wild(move.card) and not rules.discard_wilds:
        return sorted(hidden)  # Discarding the wild claims that no other card could go.
    if move.shows_the_hand:
        return sorted(hidden)
    known, needed = list(position.cards(seat)), list(move.from_hand)
    if isinstance(move, Take):
        known += position.discards[-move.depth :]
    if isinstance(move, Discard) and move.card == position.taken and len(position.hands[seat]) > 1:
        # Throwing back the card just taken claims that the hand holds a second copy of it.
        needed.append(move.card)
    slots: list[int] = []
    for card in needed:
        if card in known:
            known.remove(card)
        else:
            slots += [slot for slot in hidden if hidden[slot] == card and slot not in slots][:1]
    return sorted(slots)

"""What one seat may know. A person and a bot get the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Discard, Move
from p2p_rummy.rules.planning.freed_wild import play_with_foresight
from p2p_rummy.rules.planning.whole_turn import plans_for_turn
from p2p_rummy.rules.position import Phase, Position, clockwise
from p2p_rummy.rules.terms import MeldKind


@dataclass(frozen=True)
class View:
    """`position` has this seat's cards face up, and of the others' only those that all saw."""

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
        """The top of the discard pile."""
        return self.position.discards[-1] if self.position.discards else None

    @property
    def phase(self) -> str:
        """A seat is asked to move in "draw", "offer", "decide" and "play"."""
        return self.position.phase.value

    @cached_property
    def contract(self) -> tuple[tuple[MeldKind, int], ...]:
        """This seat's, as (kind, size) pairs. It is empty in basic Rummy."""
        contract = self.position.contract_of(self.seat)
        return tuple((need.kind, need.size) for need in contract.needs) if contract else ()

    @property
    def all_at_once(self) -> bool:
        """Whether the whole hand must go down with the contract."""
        contract = self.position.contract_of(self.seat)
        return bool(contract and contract.all_at_once)

    @property
    def collects_sets(self) -> bool:
        """Tell whether its contract has only sets, so that the hand is best read by rank."""
        return {kind for kind, _ in self.contract} == {"set"}

    @property
    def buys_left(self) -> int:
        """How many more May I's this seat may have. With no limit, it is the deck's size."""
        position = self.position
        if not position.can_ask(self.seat):
            return 0
        most = position.deal_of(self.seat).buys
        return len(self.deck) if most is None else most - position.bought.count(self.seat)

    @property
    def passes_unasked(self) -> bool:
        """Whether a console spares its person this May I: on their own discard, and once down."""
        thrown = [event.seat for event in self.position.history if event.action == "discarded"]
        return bool(self.contract and self.is_down(self.seat)) or thrown[-1:] == [self.seat]

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def turns(self) -> int:
        """How many have begun in this hand."""
        return self.position.turns

    @property
    def idle_turns(self) -> int:
        """How many have ended since a card was last laid."""
        return max(self.position.idle_turns, 0)

    @property
    def stock_size(self) -> int:
        return len(self.position.stock)

    @cached_property
    def others(self) -> tuple[int, ...]:
        """The other seats still at the table, in playing order from this one."""
        return tuple(clockwise(self.position.hands, self.seat)[:-1])

    def is_down(self, seat: int) -> bool:
        return self.position.is_down(seat)

    def held(self, seat: int) -> int:
        return len(self.position.hands.get(seat, ()))

    def took(self, seat: int) -> tuple[Card, ...]:
        """The discards that it has taken or bought in this hand, in order."""
        return self._cards(seat, "took", "bought")

    def threw(self, seat: int) -> tuple[Card, ...]:
        return self._cards(seat, "discarded")

    def just_went_down(self, seat: int) -> bool:
        """Whether all its melds were laid in its latest turn."""
        laid = 0
        for action, by, _, _ in reversed(self.position.history):
            if by == seat and action == "turn":
                break
            laid += by == seat and action == "melded"
        return 0 < laid == self.position.owners.count(seat)

    @cached_property
    def lays(self) -> tuple[tuple[Move, ...], ...]:
        """Ways to lay all that it can, from the one that leaves the fewest cards. One may be empty.

        Outside its play, they are what it could lay in a turn with no new card.
        """
        position = self.position
        if position.phase is not Phase.PLAY or position.turn != self.seat:
            position = replace(position, phase=Phase.PLAY, turn=self.seat, just_down=False, freed=0)
        return tuple(way.moves for way in plans_for_turn(position))

    @property
    def throwable(self) -> tuple[Card, ...]:
        """The different cards that it may discard now."""
        position, rules = self.position, self.position.rules
        if position.phase is not Phase.PLAY or position.turn != self.seat or position.freed:
            return ()
        return tuple(
            card
            for card in sorted(set(self.hand))
            if (card != position.taken and not rules.is_wild(card)) or self.allows(Discard(card))
        )

    def _cards(self, seat: int, *actions: str) -> tuple[Card, ...]:
        events = (e for e in self.position.history if e.seat == seat and e.action in actions)
        return tuple(card for event in events for card in event.cards if isinstance(card, Card))

    def after(self, move: Move) -> "View":
        """The view once this seat has made the move. Raises IllegalMove."""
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
    """No more than the move needs: a card that all know of goes before its hidden twin."""
    rules = position.rules
    if isinstance(move, Discard) and rules.is_wild(move.card) and not rules.discard_wilds:
        return sorted(hidden)  # it is a claim to hold nothing else that could go
    known, needed = list(position.cards(seat)), list(move.from_hand)
    if isinstance(move, Discard) and move.card == position.taken and len(position.hands[seat]) > 1:
        needed.append(move.card)  # throwing back the card just taken is a claim to its twin
    slots: list[int] = []
    for card in needed:
        if card in known:
            known.remove(card)
        else:
            slots += [slot for slot in hidden if hidden[slot] == card and slot not in slots][:1]
    return sorted(slots)

"""What a game must state, and what holds unless it says otherwise.

A game supplies its deal, its wilds and its sides, who is to move, what is legal, what a move does,
and the score. It has its own house rules, and its words are in `words/games/`. Everything else asks
the game, and never which game it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.keys.declaration import HouseRule, declared
from p2p_rummy.rules.keys.flaws import OwnDealsNotPlayed
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.parts import turn
from p2p_rummy.rules.parts.taking import Pile
from p2p_rummy.rules.position import Position, Sides, clockwise
from p2p_rummy.rules.ruleset import Deals, Rules
from p2p_rummy.rules.terms import Setup, Terms

MAY_I_KEYS = [key for key, rule in declared(Rules).items() if rule.needs == "has_may_i"]


class Preset(NamedTuple):
    since: int  # the first protocol version that has it


class SeatRecord(NamedTuple):
    """A seat's record holds the totals by which it is ranked."""

    score: int
    downs: int  # the hands that it ended with a meld on the table


class Game(ABC):
    """A subclass defines a game, and an instance is that game under one rule set."""

    name: ClassVar[str]  # Its module has this name, and so has that of its words.
    # Each preset goes by the name of its file.
    presets: ClassVar[Mapping[str, Preset]]
    # A subclass of Rules declares the game's own house rules.
    Keys: ClassVar[type[Rules]] = Rules
    # The shared keys that have no meaning in the game. Each maps to the key that gives it a meaning
    # when switched on, or to "" if there is none.
    unused: ClassVar[Mapping[str, str]] = {"further_melds": ""} | dict.fromkeys(MAY_I_KEYS, "may_i")
    # The unused keys that the game fixes at a value other than their default.
    settled: ClassVar[Mapping[str, object]] = {}
    # The values of shared keys that have no meaning in the game.
    unused_values: ClassVar[Mapping[str, Collection[object]]] = {"next_dealer": ["loser"]}
    own_moves: ClassVar[Sequence[type[Move]]] = ()
    unused_moves: ClassVar[Sequence[type[Move]]] = ()  # shared moves that it never allows
    pile: Pile = Pile()  # how discards are taken

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @classmethod
    def playing(cls, rules: Rules) -> "Game":
        """Return the game for these rules. A house rule may choose a variant of it here."""
        return cls(rules)

    @abstractmethod
    def terms(self) -> Terms: ...

    # The deal

    def sides(self, seats: int) -> Sides:
        """Return the partnerships in a game of so many seats, or none if each plays alone."""
        return ()

    def receivers(self, deals: Deals, dealer: int) -> list[int]:
        """Return the seat that gets each card of the deal, from the top of the deck down."""
        cards = {seat: self.rules.setup(len(deals), number).cards for seat, number in deals.items()}
        order = clockwise(deals, dealer)
        return [seat for n in range(max(cards.values())) for seat in order if n < cards[seat]]

    def wild_ranks(self, position: Position) -> tuple[int, ...]:
        """Return the ranks that are wild in the hand that has just been dealt."""
        return self.rules.wild_ranks

    def dealt(self, position: Position) -> Position:
        """Return the position in which play starts, given the one with the cards just dealt."""
        return position

    # The turn

    def to_move(self, position: Position) -> tuple[int, ...]:
        return turn.to_move(position)

    def play(self, position: Position, seat: int, move: Move) -> Position:
        """Return the position after a move by a seat that is in the hand, or raise IllegalMove."""
        return turn.play(position, seat, move, self.pile)

    def offers(self, position: Position) -> Sequence[Move]:
        """Return moves beyond the usual ones that the player on turn may have, the best first.

        The caller leaves out those that are illegal.
        """
        return ()

    def completed(self, position: Position, verb: str, cards: Sequence[Card]) -> Sequence[Move]:
        """Return what the word for one of the game's own moves may mean, with just these cards."""
        return ()

    def knock_limit(self, position: Position) -> int | None:
        """Return the most deadwood with which the hand may be ended, for `View.knock_limit`."""
        return None

    def next_dealer(self, last: Position, dealer: int, seats: Collection[int]) -> int:
        """Choose the next dealer from the `seats` that remain. `dealer` dealt the hand `last`."""
        if self.rules.next_dealer == "winner" and last.went_out and last.went_out in seats:
            return last.went_out
        return clockwise(seats, dealer)[0]

    # The score

    @abstractmethod
    def points(self, position: Position) -> dict[int, int]:
        """Return what each seat earns for its side. The hand is over, and all cards are face up."""

    def points_laid(self, position: Position, seat: int) -> int | None:
        """Return what the seat has earned on the table so far, if laid cards score at all."""
        return None

    def scorers(self, position: Position) -> list[list[int]]:
        """Return the seat for which each card of each meld scores, unless that needs no saying."""
        return []

    def collector(self, position: Position, seat: int) -> int | None:
        """Return the seat whose total would gain just what `seat` is left with, and any bonus.

        There is none unless such a total ends the game by reaching `target_score`.
        """
        return None

    def counts_double(self, position: Position) -> bool:
        """Tell whether this hand's points will be doubled, however it ends."""
        return False

    @property
    def hands(self) -> int | None:
        """How many hands the game has, if their number is fixed."""
        return None

    def next_deal(self, hands: int, record: SeatRecord) -> int:
        """Return the number of the deal that a seat plays after so many hands."""
        return hands + 1

    @abstractmethod
    def is_over(self, hands: int, records: Collection[SeatRecord]) -> bool: ...

    def rank(self, record: SeatRecord) -> tuple[int, ...]:
        """Return a key that sorts the best seat first."""
        return (record.score if self.rules.terms.lowest_wins else -record.score,)

    # The house rules

    @classmethod
    def has_meaning(cls, key: str, settings: Mapping[str, object]) -> bool:
        is_off = key in cls.unused and not settings.get(cls.unused[key])
        return key in declared(cls.Keys) and not is_off

    @classmethod
    def house_rule(cls, key: str, rule: HouseRule) -> HouseRule:
        """Return the declaration of a key, with only the values that have a meaning here."""
        return rule.without(cls.unused_values[key]) if key in cls.unused_values else rule

    @classmethod
    def complete(cls, settings: dict[str, Any], stated: Mapping[str, Any]) -> None:
        """Fill in, in place, the settings that follow from the others.

        `stated` has those that the file itself gives, as opposed to its preset.
        """
        return

    def write(self, settings: dict[str, Any]) -> None:
        """Change the settings to how a file would state them. This is the reverse of `complete`."""
        return

    @abstractmethod
    def check(self) -> None:
        """Raise RulesError if no table could play the game by these rules."""

    def check_deck(self, number: int, setup: Setup, players: int) -> None:
        """Raise RulesError if this many players could not play that deal from their deck."""
        return

    def check_deals(self, deals: Deals, each_their_own: bool) -> None:
        """Raise RulesError if a written position can't have its seats at these deals."""
        if each_their_own:
            raise RulesError(OwnDealsNotPlayed())


class GameToATarget(Game):
    """Such a game is dealt alike in every hand, and ends when someone reaches `target_score`."""

    def is_over(self, hands: int, records: Collection[SeatRecord]) -> bool:
        return max(record.score for record in records) >= self.rules.target_score

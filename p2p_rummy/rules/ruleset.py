"""A rule set as data. Each field is the one declaration of a house rule."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct

from p2p_rummy.rules.cards import ACE, HIGH_ACE, JOKER, KING, RANK_NAMES, Card, full_deck
from p2p_rummy.rules.deals import HAND_SIZES, Deal, Need, read_deals
from p2p_rummy.rules.games.basic import Basic
from p2p_rummy.rules.games.contract import Contract
from p2p_rummy.rules.games.game import Game
from p2p_rummy.rules.house import sentences, values
from p2p_rummy.rules.house.declaration import Declared, HouseRule
from p2p_rummy.rules.playable import TABLE_SIZES, check_rules, check_table, table_sizes
from p2p_rummy.text import count

__all__ = ["TABLE_SIZES", "Deal", "Need", "Rules", "check_rules", "check_table", "table_sizes"]

GAMES: dict[str, type[Game]] = {"basic": Basic, "contract": Contract, "classic": Contract}


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    ace: int
    court: int
    wild: int
    ranks: tuple[tuple[int, int], ...]

    def __iter__(self) -> Iterator[int]:
        return iter((self.ace, self.court, self.wild, *(points for _, points in self.ranks)))


class Setup(NamedTuple):
    """What one hand is dealt from."""

    packs: int
    jokers: int
    cards: int

    @property
    def deck(self) -> tuple[Card, ...]:
        return full_deck(self.packs, self.jokers)

    def serves(self, players: int) -> bool:
        """Whether the deal leaves a card to turn up and a card to draw."""
        return len(self.deck) >= players * self.cards + 2


def _by_players(span: tuple[int, int], **rest: Any) -> HouseRule:
    """A rule with a number for each size of table."""
    return HouseRule(span, reads=values.column, writes=values.write_column, **rest)


def _of_may_i(span: tuple[int, int], default: int, note: str) -> HouseRule:
    return HouseRule(span, default, sentences.may_i, note=note, only_in=Contract, or_with="may_i")


class Rules(Declared, frozen=True, cache_hash=True, dict=True):
    """A rule set in full. Where a rule has no default, the preset states it."""

    # The formatter would give each word of a declaration a line of its own.
    # fmt: off
    based_on: Annotated[Literal["basic", "contract", "classic"], HouseRule()]
    name: Annotated[str, HouseRule(reads=values.title, note="shown in the lobby")]
    packs: Annotated[tuple[int, ...], _by_players(
        (1, 4), says=sentences.deck, note="{span}: one number, or seven for 2 to 8 players")]
    jokers: Annotated[tuple[int, ...], _by_players(
        (0, 12), says=sentences.deck, note="{span}, likewise")]
    cards_dealt: Annotated[tuple[int, ...], _by_players(
        HAND_SIZES, default=(), says=sentences.cards_dealt, note="likewise")]
    wild_ranks: Annotated[tuple[int, ...], HouseRule(
        default=(), says=sentences.wilds, note='such as ["2"]',
        reads=values.ranks, writes=lambda ranks: [RANK_NAMES[rank] for rank in ranks])]
    aces: Annotated[Literal["high or low", "low", "high"], HouseRule(
        default="high or low", says=lambda rules: {
            "high or low": "An ace is low (A 2 3) or high (Q K A), never both: K A 2 is no run.",
            "low": "Aces are low: A 2 3 is a run, and Q K A is not.",
            "high": "Aces are high: Q K A is a run, and A 2 3 is not.",
        }[rules.aces])]
    final_discard: Annotated[Literal["required", "optional"], HouseRule(says=lambda rules: {
        "required": "You go out by discarding your last card, so you must keep one to discard.",
        "optional": "You go out by getting rid of your last card, with or without a discard.",
    }[rules.final_discard])]
    set_wild_swap: Annotated[Literal["declared", "any suit"], HouseRule(
        default="declared",
        says=lambda rules: "If you hold the card that a wild stands for, you may swap the two." + (
            " In a set, any suit of that rank will do." if rules.set_wild_swap == "any suit" else ""
        ))]
    further_melds: Annotated[bool, HouseRule(
        default=True, only_in=Contract, note="new melds after the contract",
        says=lambda rules: f"After the contract you {'may' if rules.further_melds else 'may not'} "
        "lay further sets and runs.")]
    deals: Annotated[tuple[Deal, ...], HouseRule(
        default=(), only_in=Contract, says=lambda rules: rules.game.ending, reads=read_deals)]
    may_i: Annotated[bool, HouseRule(says=sentences.may_i)]
    may_i_limit: Annotated[int, _of_may_i((0, 99), 0, "for each player in a hand; 0 is no limit")]
    may_i_penalty_cards: Annotated[int, _of_may_i((1, 3), 1, "{span}")]
    may_i_seconds: Annotated[int, _of_may_i((0, 600), 6, "until a silent player passes; 0 waits")]
    target_score: Annotated[int, HouseRule(
        (1, 100_000), default=100, only_in=Basic, says=lambda rules: rules.game.ending)]
    stalemate_rounds: Annotated[int, HouseRule(
        (1, 1000), default=30, note="with no card laid, until the hand is blocked",
        says=lambda rules: "A hand is blocked, and ends, when there is no card left to draw or "
        f"after {count(rules.stalemate_rounds, 'round')} in which no card was laid.")]
    points: Annotated[Points, HouseRule((0, 1000), says=sentences.points, reads=values.points)]
    turn_seconds: Annotated[int, HouseRule(
        (0, 600), since=2, under="A turn", note="until your machine plays for you; 0 waits",
        says=lambda rules: f"After {count(rules.turn_seconds, 'second')}, your own machine plays "
        "the turn for you." if rules.turn_seconds else "")] = 0
    # fmt: on

    @cached_property
    def game(self) -> Game:
        return GAMES[self.based_on](self)

    @property
    def first_version(self) -> int:
        """The lowest protocol version that can play these rules."""
        return max([super().first_version, *(deal.first_version for deal in self.deals)])

    @property
    def places(self) -> range:
        """The places that a run may cover, where the ace is 1 or 14."""
        return range(ACE + (self.aces == "high"), (KING if self.aces == "low" else HIGH_ACE) + 1)

    @property
    def has_wilds(self) -> bool:
        return any(self.jokers) or bool(self.wild_ranks)

    @property
    def has_may_i(self) -> bool:
        return any(deal.may_i for deal in self.deals) if self.game.has_contracts else self.may_i

    def largest_set(self, packs: int) -> int | None:
        """With one pack, no set can show more than the four suits."""
        return self.game.largest_set if packs > 1 else 4

    def is_wild(self, card: Card) -> bool:
        return card == JOKER or card.rank in self.wild_ranks

    def value(self, card: Card) -> int:
        for rank, points in self.points.ranks:
            if rank == card.rank:
                return points
        if self.is_wild(card):
            return self.points.wild
        if card.rank == ACE:
            return self.points.ace
        return self.points.court if card.rank > 10 else card.rank

    def deal(self, hand: int) -> Deal | None:
        return self.deals[hand - 1] if self.game.has_contracts else None

    def must_keep_a_card(self, deal: Deal | None) -> bool:
        return self.final_discard == "required" and not (deal and deal.all_at_once)

    def column(self, players: int, hand: int) -> Setup:
        """The packs, jokers and cards that the rules state for this many players."""
        index, deal = players - TABLE_SIZES[0], self.deal(hand)
        cards = deal.cards if deal else self.cards_dealt[index]
        return Setup(self.packs[index], self.jokers[index], cards)

    def setup(self, players: int, hand: int) -> Setup:
        """A table that has shrunk keeps a larger table's packs if its own would be too few."""
        columns = [self.column(size, hand) for size in range(players, TABLE_SIZES[-1] + 1)]
        return next((setup for setup in columns if setup.serves(players)), columns[0])

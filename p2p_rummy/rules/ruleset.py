"""A rule set as data, and the checks that it can be played."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import ACE, HIGH_ACE, JOKER, KING, RANKS, Card, full_deck
from p2p_rummy.text import MAX_TITLE_CHARS, count, is_clean, listing

TABLE_SIZES = range(2, 9)
MAX_DEALS = 20
MAX_CONTRACT_MELDS = 6
RANGES = {
    "packs": (1, 4),
    "jokers": (0, 12),
    "cards_dealt": (1, 30),
    "may_i_limit": (0, 99),
    "may_i_penalty_cards": (1, 3),
    "may_i_seconds": (0, 600),
    "target_score": (1, 100_000),
    "stalemate_rounds": (1, 1000),
    "points": (0, 1000),
}

Kind = Literal["set", "run"]


class Need(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """One meld of a contract."""

    kind: Kind
    size: int


class Deal(Struct, frozen=True, forbid_unknown_fields=True):
    cards: int
    contract: tuple[Need, ...]
    may_i: bool
    all_at_once: bool

    @property
    def size(self) -> int:
        return sum(need.size for need in self.contract)

    def describe(self) -> str:
        """'two sets of 3 and a run of 4'."""
        numbers = ("a", "two", "three", "four", "five", "six")
        return listing(
            f"{numbers[n - 1]} {need.kind}{'s' * (n > 1)} of {need.size}"
            for need, n in Counter(self.contract).items()
        )


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    ace: int
    court: int
    wild: int
    ranks: tuple[tuple[int, int], ...]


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


class Rules(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """A rule set in full. `packs`, `jokers` and `cards_dealt` have a number for 2 to 8 players.

    Contract Rummy has `deals`. Basic Rummy has none, and has `cards_dealt` in their place.
    """

    name: str
    based_on: Literal["basic", "contract", "classic"]
    packs: tuple[int, ...]
    jokers: tuple[int, ...]
    cards_dealt: tuple[int, ...]
    wild_ranks: tuple[int, ...]
    aces: Literal["high or low", "low", "high"]
    final_discard: Literal["required", "optional"]
    set_wild_swap: Literal["declared", "any suit"]
    further_melds: bool
    may_i: bool
    may_i_limit: int
    may_i_penalty_cards: int
    may_i_seconds: int
    target_score: int
    stalemate_rounds: int
    points: Points
    deals: tuple[Deal, ...]

    @property
    def places(self) -> range:
        """The places that a run may cover, where the ace is 1 or 14."""
        return range(ACE + (self.aces == "high"), (KING if self.aces == "low" else HIGH_ACE) + 1)

    @property
    def longest_run(self) -> int:
        return len(self.places) if self.deals else KING

    def largest_set(self, packs: int) -> int | None:
        return None if self.deals and packs > 1 else 4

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
        return self.deals[hand - 1] if self.deals else None

    def column(self, players: int, hand: int) -> Setup:
        """The packs, jokers and cards that the rules state for this many players."""
        index, deal = players - TABLE_SIZES[0], self.deal(hand)
        cards = deal.cards if deal else self.cards_dealt[index]
        return Setup(self.packs[index], self.jokers[index], cards)

    def setup(self, players: int, hand: int) -> Setup:
        """A table that has shrunk keeps a larger table's packs if its own would be too few."""
        columns = [self.column(size, hand) for size in range(players, TABLE_SIZES[-1] + 1)]
        return next((setup for setup in columns if setup.serves(players)), columns[0])


def check_rules(rules: Rules) -> None:
    """Refuse rules that no table could play, from a file and from a peer alike."""
    if not is_clean(rules.name, MAX_TITLE_CHARS):
        raise RulesError(f"name must be plain text of 1 to {MAX_TITLE_CHARS} characters.")
    if bool(rules.deals) == (rules.based_on == "basic"):
        raise RulesError("Contract Rummy needs at least one deal, and basic Rummy has none.")
    columns = (len(rules.packs), len(rules.jokers), len(rules.cards_dealt))
    if columns != (7, 7, 0 if rules.deals else 7):
        raise RulesError(
            "packs, jokers and cards_dealt each take one number, or seven for 2 to 8 players."
        )
    points = rules.points
    for key, (low, high) in RANGES.items():
        value = getattr(rules, key)
        if key == "points":
            value = (points.ace, points.court, points.wild, *(n for _, n in points.ranks))
        for number in value if isinstance(value, tuple) else (value,):
            if not low <= number <= high:
                raise RulesError(f"{key} must be from {low} to {high}, not {number}.")
    for ranks in (list(rules.wild_ranks), [rank for rank, _ in points.ranks]):
        if ranks != [rank for rank in RANKS if rank in ranks]:
            raise RulesError("Ranks must run from ace to king, each named once.")
    if len(rules.deals) > MAX_DEALS:
        raise RulesError(f"A game has at most {MAX_DEALS} deals, not {len(rules.deals)}.")
    for number, deal in enumerate(rules.deals, 1):
        _check_deal(rules, number, deal)
    if not rules.deals and not any(map(rules.value, full_deck(1, max(rules.jokers)))):
        raise RulesError("No card is worth a point, so nobody could reach target_score.")
    if not table_sizes(rules):
        check_table(rules, TABLE_SIZES[0])


def _check_deal(rules: Rules, number: int, deal: Deal) -> None:
    low, high = RANGES["cards_dealt"]
    if not low <= deal.cards <= high:
        raise RulesError(f"Deal {number}: cards must be from {low} to {high}, not {deal.cards}.")
    if not 1 <= len(deal.contract) <= MAX_CONTRACT_MELDS:
        raise RulesError(f"Deal {number}: a contract has 1 to {MAX_CONTRACT_MELDS} melds.")
    for need in deal.contract:
        if need.size < 3:
            raise RulesError(f"Deal {number}: a {need.kind} has at least 3 cards.")
        if need.kind == "run" and need.size > rules.longest_run:
            raise RulesError(f"Deal {number}: a run has at most {rules.longest_run} cards.")
    keeps_one = rules.final_discard == "required" and not deal.all_at_once
    if deal.size + keeps_one > deal.cards + 1:
        raise RulesError(
            f"Deal {number}: the contract takes {deal.size} cards"
            f"{' and a discard' * keeps_one}, but a hand holds only {deal.cards + 1} after the "
            "draw. Deal more cards, or make the contract smaller."
        )


def check_table(rules: Rules, players: int) -> None:
    """Refuse rules that this many players can't play."""
    if players not in TABLE_SIZES:
        raise RulesError(f"A table seats 2 to 8 players, not {players}.")
    for hand in range(1, max(len(rules.deals), 1) + 1):
        setup, deal = rules.column(players, hand), rules.deal(hand)
        if not setup.serves(players):
            raise RulesError(
                f"Too few cards: {players} players with {setup.cards} each need "
                f"{players * setup.cards + 2}, and {count(setup.packs, 'pack')} with "
                f"{count(setup.jokers, 'joker')} make {len(setup.deck)}. "
                "Add a pack, deal fewer cards, or seat fewer players."
            )
        wilds = sum(map(rules.is_wild, setup.deck))
        largest = rules.largest_set(setup.packs) or 4 * setup.packs + wilds
        for need in deal.contract if deal else ():
            if need.kind == "set" and need.size > largest:
                raise RulesError(
                    f"Deal {hand}: no set of {need.size} can be made from "
                    f"{count(setup.packs, 'pack')}. Add a pack, or make the set smaller."
                )


def table_sizes(rules: Rules) -> list[int]:
    """The numbers of players that these rules can seat."""
    sizes = []
    for players in TABLE_SIZES:
        try:
            check_table(rules, players)
        except RulesError:
            continue
        sizes.append(players)
    return sizes

"""A rule set, and what follows from its keys."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

from msgspec.structs import replace

from p2p_rummy.rules.cards import ACE, HIGH_ACE, JOKER, KING, PACK, SUITS, Card
from p2p_rummy.rules.keys.shared import SharedKeys
from p2p_rummy.rules.terms import TABLE_SIZES, Contract, Deal, Setup, Terms

Deals = Mapping[int, int]  # the number of the deal that each seat plays


class Rules(SharedKeys, frozen=True, cache_hash=True, dict=True):
    """A rule set has the shared keys. The catalogue's subclass adds the games' keys and `terms`."""

    @cached_property
    def terms(self) -> Terms:
        raise NotImplementedError

    @property
    def first_version(self) -> int:
        """No protocol version below this one can play these rules."""
        of_points = 1 if self.points.low_ace is None else 3
        return max(super().first_version, self.terms.first_version, of_points)

    # Melds

    @cached_property
    def places(self) -> range:
        """The places of a suit that a run may cover, where the ace is 1 or 14.

        If runs may go round the corner, the places repeat beyond this range.
        """
        ace_is_high = self.aces in ("high", "high or low")
        return range(ACE + (self.aces == "high"), (HIGH_ACE if ace_is_high else KING) + 1)

    @property
    def turns_corner(self) -> bool:
        return self.aces == "round the corner"

    def has_place(self, place: int) -> bool:
        return place in self.places or self.turns_corner

    def spans(self, size: int) -> tuple[range, ...]:
        """Return each range of places that a run of this size may cover, from the lowest."""
        return _spans(self.places, self.turns_corner, size)

    def largest_set(self, packs: int) -> int | None:
        """Return the most cards that a set may hold, or None if there is no limit."""
        return len(SUITS) if self.each_suit_once(packs) else self.terms.largest_set

    def each_suit_once(self, packs: int) -> bool:
        """Tell whether a set can never show a suit twice, as is always so with one pack."""
        return packs == 1 or self.set_suits == "always different"

    # Wilds, and what cards count

    @property
    def has_wilds(self) -> bool:
        return any(self.jokers) or bool(self.wild_ranks)

    @property
    def limits_wilds(self) -> bool:
        return self.has_wilds and (self.wilds_in_meld != "any" or not self.wilds_may_touch)

    @property
    def has_swaps(self) -> bool:
        return self.has_wilds and self.swap_from != "nowhere"

    @property
    def swaps_when(self) -> str:
        return self.terms.swap_when if self.swap_when == "the game's own" else self.swap_when

    def wilds_suit_matters(self, packs: int) -> bool:
        """Tell whether anything depends on the suit for which a wild stands in a set."""
        is_swapped = self.swap_from in ("any meld", "sets") and self.set_wild_swap == "declared"
        return is_swapped or self.each_suit_once(packs)

    def with_wild_ranks(self, ranks: tuple[int, ...]) -> "Rules":
        return self if ranks == self.wild_ranks else _with_wild_ranks(self, ranks)

    def is_wild(self, card: Card) -> bool:
        return card == JOKER or card.rank in self.wild_ranks

    def most_wilds(self, size: int) -> int:
        """Return the most wilds that a meld of this many cards may hold."""
        match self.wilds_in_meld:
            case "any":
                return size - 1
            case "half":
                return size // 2
            case "minority":
                return (size - 1) // 2
            case most:
                return min(most, size - 1)

    def value(self, card: Card) -> int:
        return self._values[card.rank]

    def worth(self, cards: Iterable[Card]) -> int:
        values = self._values
        return sum([values[card.rank] for card in cards])

    @cached_property
    def _values(self) -> list[int]:
        return [self._value(card) for card in (JOKER, *PACK[:KING])]

    def face_value(self, face: Card, starts_a_run: bool = False) -> int:
        """Return what a place in a meld counts, whether the card or a wild lies there."""
        if face.rank == ACE and starts_a_run and self.points.low_ace is not None:
            return self.points.low_ace
        return self._as_natural(face) if self.is_wild(face) else self.value(face)

    def _value(self, card: Card) -> int:
        for rank, points in self.points.ranks:
            if rank == card.rank:
                return points
        return self.points.wild if self.is_wild(card) else self._as_natural(card)

    def _as_natural(self, card: Card) -> int:
        if card.rank == ACE:
            return self.points.ace
        return self.points.court if card.rank > 10 else card.rank

    # Deals

    @property
    def usual_deal(self) -> Deal:
        """The deal that the shared keys describe, for a game whose deals are all alike."""
        buys = (self.may_i_limit or None) if self.may_i else 0
        return Deal(self.cards_dealt, buys, self.going_out_bonus)

    def deal(self, number: int) -> Deal:
        deals = self.terms.deals
        return deals[min(number, len(deals)) - 1]

    @property
    def has_may_i(self) -> bool:
        return any(deal.buys != 0 for deal in self.terms.deals)

    def must_keep_a_card(self, contract: Contract | None) -> bool:
        return self.final_discard == "required" and not (contract and contract.all_at_once)

    def cards_to_go_down(self, contract: Contract) -> int:
        return contract.size + self.must_keep_a_card(contract)

    def column(self, players: int, number: int) -> Setup:
        """Return the packs, jokers and cards that are stated for so many players in that deal."""
        index = players - TABLE_SIZES[0]
        return Setup(self.packs[index], self.jokers[index], self.deal(number).cards[index])

    def setup(self, players: int, number: int) -> Setup:
        """Return the packs, jokers and cards with which so many players play that deal.

        A table that has shrunk uses a larger table's setup if its own would have too few cards.
        """
        columns = [self.column(size, number) for size in range(players, TABLE_SIZES[-1] + 1)]
        return next((setup for setup in columns if setup.serves(players)), columns[0])

    def setup_for(self, deals: Deals) -> Setup:
        """Return the setup for a hand: of the seats' deals, the one with the most cards decides."""
        setups = (self.setup(len(deals), number) for number in set(deals.values()))
        return max(setups, key=lambda setup: setup.cards)


@lru_cache(maxsize=64)  # A rule set keeps what it has worked out, so hands had better share one.
def _with_wild_ranks(rules: Rules, ranks: tuple[int, ...]) -> Rules:
    return replace(rules, wild_ranks=ranks)


@cache
def _spans(places: range, turns_corner: bool, size: int) -> tuple[range, ...]:
    lows = places if turns_corner else places[: len(places) - size + 1]
    return tuple(range(low, low + size) for low in lows) if size <= len(places) else ()

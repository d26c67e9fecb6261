"""The two stages of Gin, which are playing on and knocking, and the inputs of a hand in each.

Cards are masks, as in `deadwood.py`. An *out* is a card that would lower the deadwood by melding.
The caps, roots and divisors only bring each input to a size of about 0 to 1.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from p2p_rummy.bots.judgement.features import Features, HandPoints, Stage, features_of, points_of
from p2p_rummy.bots.judgement.games.gin import deadwood
from p2p_rummy.bots.judgement.games.gin.deadwood import (
    ALL_CARDS,
    VALUE,
    completing,
    points,
    ranks_held,
)
from p2p_rummy.bots.judgement.games.gin.guesses import GinGuesses
from p2p_rummy.rules.search.bits import EACH_SUIT, each_bit
from p2p_rummy.rules.view import View

UNIT = points(ALL_CARDS) / len(VALUE)  # An average card counts this much.
# The ways in which a hand can end, by the names that the weights file has.
WINS = "won by a knock", "won by gin", "won by an undercut"  # no words
LOSSES = "lost to a knock", "lost to gin", "was undercut"  # no words
KNOCKED, WENT_GIN, UNDERCUT = WINS
KNOCKED_ON, LOST_TO_GIN, WAS_UNDERCUT = LOSSES
VOID = "void"

# What the seat has just chosen to do.
Occasion = Literal["discarded", "drawing", "passing"]


class GinTable(NamedTuple):
    """What is the same for every choice. A player who throws low cards is near to a knock."""

    rounds_played: float
    early: float
    stock: float
    last_draws: float  # Grows over the last few cards of the stock.
    knock_limit: float
    only_gin: float
    known_cards: float
    none_known: float
    last_thrown: float
    lately_thrown: float  # The mean value of their last three discards.
    lowest_thrown: float
    low_throws: float  # So many of their last five discards were a 6 or lower.
    their_points: float  # Their hidden cards are expected to count this much each.


class GinProgress(NamedTuple):
    """The first two say what the seat has just chosen to do. If neither, it has discarded."""

    drawing: float
    passing: float
    left: float  # So many cards are in no meld.
    one_left: float
    two_left: float
    three_left: float
    four_left: float
    lonely: float  # How many of them no card to come would put in a meld.
    lonely_points: float
    outs: float  # The next card makes or lengthens a meld with this chance.
    outs_for_a_meld: float  # It puts two or more of the cards left in a meld with this chance.
    outs_held: float  # The other player holds so many outs, and may throw them.
    dear_outs: float  # Dear cards are thrown sooner, so each out counts here by its value.
    outs_for_a_pair: float
    gain: float  # The next card is expected to take this much off the deadwood.
    to_knock: float  # The next card allows a knock with this chance.
    to_knock_low: float  # It leaves a deadwood of 3 or less with this chance.
    to_gin: float


class LowDeadwood(NamedTuple):
    """A closer look at a low deadwood than `HandPoints` does."""

    may_knock: float
    over_the_limit: float
    low: float  # The deadwood, up to 12.
    very_low: float  # The deadwood, up to 4.
    to_lay_off: float  # So many of its points may be laid off, if the other player knocks.


class GinGift(NamedTuple):
    """What the discard gives away. All are 0 if there is none."""

    sets: float = 0.0
    runs: float = 0.0
    melds_by_value: float = 0.0
    lowness: float = 0.0  # A low card helps a knock even if it makes no meld.
    is_live: float = 0.0


class KnockInputs(NamedTuple):
    deadwood: float
    very_low: float
    cards_left: float
    lay_offs: float  # The other player is expected to hold so many cards that fit the melds.
    lay_off_points: float


_ENDINGS = (*WINS, *LOSSES, VOID)
PLAYING_ON = Stage(
    "gin",
    "playing on",  # no words
    GinTable,
    {GinProgress: "progress", LowDeadwood: "points", HandPoints: "points", GinGift: "gift"},
    _ENDINGS,
)
KNOCKING = Stage(
    "gin", "knocking", GinTable, {KnockInputs: "points", HandPoints: "points"}, _ENDINGS
)
STAGES = PLAYING_ON, KNOCKING


class GinDescriber:
    """Gives the `Features` of each choice of one decision."""

    def __init__(self, view: View) -> None:
        self._guesses, self._limit = GinGuesses(view), view.knock_limit or 0
        self._table = _table(view, self._guesses)
        # The next card of the stock has each value with this chance.
        self._by_value = [0.0] * 11
        for bit, chance in self._guesses.comes.items():
            self._by_value[VALUE[bit]] += chance

    def playing_on(self, hand: int, occasion: Occasion, thrown: int = 0) -> Features:
        """Describe a hand of ten cards, which has just discarded the card `thrown`, if any."""
        left = deadwood.unmelded(hand)
        dead = points(left)
        fitting = ((VALUE[bit], sum(self._guesses.helps(bit))) for bit in each_bit(left))
        closer = LowDeadwood(
            may_knock=dead <= self._limit,
            over_the_limit=math.sqrt(max(dead - self._limit, 0)) / 4,
            low=min(dead, 12) / 6,
            very_low=min(dead, 4) / 2,
            to_lay_off=sum(value * min(melds, 1.0) for value, melds in fitting) / UNIT,
        )
        melding, gift = self._melding(hand, left, occasion), self._gift(thrown)
        return features_of(PLAYING_ON, self._table, melding, closer, _points(left), gift)

    def knocking(self, melds: Sequence[int], left: int) -> Features:
        """Describe a knock with these melds, which leaves the cards `left`."""
        fitting, holds = 0, self._guesses.holds
        for meld in melds:
            fitting |= completing(meld)
        knock = KnockInputs(
            deadwood=points(left) / 5,
            very_low=min(points(left), 4) / 2,
            cards_left=left.bit_count() / 3,
            lay_offs=sum(holds[bit] for bit in each_bit(fitting)),
            lay_off_points=sum(holds[bit] * VALUE[bit] for bit in each_bit(fitting)) / UNIT,
        )
        return features_of(KNOCKING, self._table, knock, _points(left))

    def _melding(self, hand: int, left: int, occasion: Occasion) -> GinProgress:
        comes, holds, unseen = self._guesses.comes, self._guesses.holds, self._guesses.unseen
        dead, dearest = points(left), deadwood.dearest(left)
        # Each deadwood that the next draw may leave, with its chance. A card that makes no meld
        # can still take the place of the dearest one.
        draws: list[tuple[int, float]] = []
        by_value, outs = self._by_value.copy(), 0
        for bit in each_bit(completing(hand) & unseen):
            after = deadwood.after_a_discard(hand | bit)
            if after < dead - max(dearest - VALUE[bit], 0):
                draws.append((after, comes[bit]))
                by_value[VALUE[bit]] -= comes[bit]
                outs |= bit
        draws += [(dead - max(dearest - value, 0), by_value[value]) for value in range(1, 11)]
        hopeful = _in_a_meld_with(outs, hand)
        near = ranks_held(left)[0] * EACH_SUIT | left << 1 | left >> 1 | left << 2 | left >> 2
        cards = left.bit_count()
        return GinProgress(
            drawing=occasion == "drawing",
            passing=occasion == "passing",
            left=cards / 5,
            one_left=cards == 1,
            two_left=cards == 2,
            three_left=cards == 3,
            four_left=cards == 4,
            lonely=(left & ~hopeful).bit_count() / 3,
            lonely_points=points(left & ~hopeful) / UNIT / 3,
            outs=5 * sum([comes[bit] for bit in each_bit(outs)]),
            outs_for_a_meld=5 * sum([comes[bit] for bit in each_bit(outs & completing(left))]),
            outs_held=sum([holds[bit] for bit in each_bit(outs)]) / 2,
            dear_outs=points(outs) / UNIT / 5,
            outs_for_a_pair=2 * sum([comes[bit] for bit in each_bit(near & unseen & ~outs)]),
            gain=sum([(dead - after) * chance for after, chance in draws]) / UNIT,
            to_knock=_root_of_chance(draws, self._limit),
            to_knock_low=_root_of_chance(draws, 3),
            to_gin=2 * _root_of_chance(draws, 0),
        )

    def _gift(self, bit: int) -> GinGift:
        if not bit:
            return GinGift()
        sets, runs = self._guesses.helps(bit)
        return GinGift(
            sets=math.sqrt(min(sets, 1.0)),
            runs=math.sqrt(min(runs, 1.0)),
            melds_by_value=min(sets + runs, 1.0) * VALUE[bit] / 5,
            lowness=max(6 - VALUE[bit], 0) / 3,
            is_live=sets + runs > 0,
        )


def _in_a_meld_with(outs: int, hand: int) -> int:
    """Return the cards of the hand that one of the outs would join in a meld."""
    sets = (ranks_held(outs)[0] & ranks_held(hand)[1]) * EACH_SUIT
    below, above = hand << 1, hand >> 1
    runs = outs << 1 & (above | hand << 2) | outs >> 1 & (below | hand >> 2)
    return hand & (sets | runs | outs << 2 & below | outs >> 2 & above)


def _root_of_chance(draws: Sequence[tuple[int, float]], most: int) -> float:
    return math.sqrt(max(sum([chance for after, chance in draws if after <= most]), 0.0))


def _points(left: int) -> HandPoints:
    """In Gin only the deadwood counts, so that is also what the hand holds."""
    return points_of(points(left), [VALUE[bit] for bit in each_bit(left)], 0, UNIT)


def _table(view: View, guesses: GinGuesses) -> GinTable:
    thrown = [view.position.rules.value(card) for card in guesses.thrown] or [10]
    hidden = [(guesses.holds[bit], VALUE[bit]) for bit in each_bit(guesses.unseen)]
    cards = max(sum(chance for chance, _ in hidden), 0.01)
    return GinTable(
        rounds_played=min(view.turns, 40) / 20,
        early=math.exp(-view.turns / 8),
        stock=view.stock_size / 20,
        last_draws=max(9 - view.stock_size, 0) / 4,
        knock_limit=(view.knock_limit or 0) / 10,
        only_gin=not view.knock_limit,
        known_cards=guesses.known.bit_count() / 2,
        none_known=not guesses.known,
        last_thrown=thrown[-1] / 10,
        lately_thrown=sum(thrown[-3:]) / len(thrown[-3:]) / 10,
        lowest_thrown=min(thrown) / 10,
        low_throws=sum(value <= 6 for value in thrown[-5:]) / 2,
        their_points=sum(chance * value for chance, value in hidden) / cards / UNIT,
    )

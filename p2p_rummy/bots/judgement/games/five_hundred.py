"""The judgement for 500 Rum, which also weighs what the spread pile offers, and to whom.

To *dig* is to take a buried discard, with all that lie on it. Digs are only estimated here, and the
caps and divisors bring each input to a size of about 0 to 1.
Cards are held as bits, in the masks, lines and stacks that `laying/stacks.py` explains.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.describing import (
    Description,
    HandDescriber,
    KeptHand,
    laying_stage,
)
from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.judgement import LayingJudgement
from p2p_rummy.bots.judgement.laying.melding import LayOffs, RoughMelding, meld_roughly
from p2p_rummy.bots.judgement.laying.progress import Leftovers, leftovers
from p2p_rummy.bots.judgement.laying.stacks import FIRST_COPIES, plus
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT, each_bit


class OwnDig(NamedTuple):
    """The deepest dig that the seat could make in its next turn, if there is one."""

    is_possible: float
    depth: float
    points_laid: float
    cards_left: float  # So many cards of the hand and the whole pile together can't be laid.
    outs: float  # The chance of drawing a card that melds with cards of the hand and the pile.
    pile_size: float
    pile_points: float


class TheirDig(NamedTuple):
    """The digs that the next player could make first."""

    is_certain: float  # The pile, the table and their known cards are enough for one.
    certain_depth: float
    certain_points: float
    melders_held: float  # They are expected to hold so many cards that meld with cards of the pile.
    melder_points: float  # What those cards are expected to count.


class _Dig(NamedTuple):
    depth: int
    points: int
    melding: RoughMelding


def _dig(hand: int, wilds: int, pile: Sequence[Card], table: LayOffs, guesses: Guesses) -> _Dig:
    """Estimate what the stack `hand` could lay if it had the pile too, and how deep that goes."""
    together = hand
    for card in pile:
        together = plus(together, BIT[card] & ~guesses.lines.wilds)
    melding = meld_roughly(together, wilds, table, guesses.lines, True, guesses.set_copies)
    used = together & FIRST_COPIES & ~melding.left
    depth = next((len(pile) - at for at, card in enumerate(pile) if BIT[card] & used), 0)
    return _Dig(depth, sum(guesses.values(used)) if depth else 0, melding)


def own_dig(
    hand: int, wilds: int, pile: Sequence[Card], table: LayOffs, guesses: Guesses
) -> OwnDig:
    depth, points, melding = _dig(hand, wilds, pile, table, guesses)
    return OwnDig(
        is_possible=depth > 0,
        depth=min(depth, 20) / 8,
        points_laid=min(points / guesses.unit, 20) / 5,
        cards_left=min(melding.left.bit_count(), 30) / 10,
        outs=min(3 * guesses.outs(melding.outs[1] | melding.outs[2]) / guesses.cards_to_come, 3.0),
        pile_size=min(len(pile), 24) / 8,
        pile_points=min(guesses.rules.worth(pile) / guesses.unit, 24) / 8,
    )


def their_dig(pile: Sequence[Card], table: LayOffs, guesses: Guesses) -> TheirDig:
    seat = guesses.view.others[0]
    depth, points, melding = _dig(
        *guesses.stack(guesses.view.position.cards(seat)), pile, table, guesses
    )
    melders = (melding.outs[1] | melding.outs[2]) & guesses.unseen_cards
    chances = list(map(guesses.holds(seat), each_bit(melders)))
    melder_points = sum(
        c * value for c, value in zip(chances, guesses.values(melders), strict=True)
    )
    return TheirDig(
        is_certain=depth > 0,
        certain_depth=min(depth, 20) / 8,
        certain_points=min(points / guesses.unit, 20) / 5,
        melders_held=min(sum(chances), 3.0),
        melder_points=min(melder_points / guesses.unit, 3.0),
    )


DIGGING = laying_stage("500", "digging", Leftovers, OwnDig, gifts=[TheirDig])
STAGES = (DIGGING,)


class _FiveHundredDescriber(HandDescriber):
    def describe(self, kept: KeptHand) -> Description:
        guesses, table = self._guesses, self._table
        melding = self._melding(kept.stack, kept.wilds, table)
        pile = (*self.view.position.discards, *([kept.thrown] if kept.thrown else []))
        ours = own_dig(kept.stack, kept.wilds, pile, table, guesses)
        parts = leftovers(melding, guesses), ours, their_dig(pile, table, guesses)
        return Description(DIGGING, melding, parts)


class FiveHundredJudgement(LayingJudgement):
    describer = _FiveHundredDescriber
    takes_every_gain = False  # A dig may be worth more once the pile has grown.


JUDGEMENT = FiveHundredJudgement

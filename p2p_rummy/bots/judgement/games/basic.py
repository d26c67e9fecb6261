"""The judgement for basic Rummy, and for Rommé and Kalooki, which add an opening.

To *open* is to lay first melds that count enough, perhaps with a *pure* one, which has no wild. How
near a hand is to that is only estimated here: an exact search finds whether it can really open.
Cards are held as bits, in the masks, lines and stacks that `laying/stacks.py` explains.
"""

from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.describing import (
    Description,
    HandDescriber,
    KeptHand,
    laying_stage,
)
from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.judgement import LayingJudgement
from p2p_rummy.bots.judgement.laying.melding import LayOffs, meld_roughly
from p2p_rummy.bots.judgement.laying.progress import Leftovers, leftovers
from p2p_rummy.bots.judgement.laying.stacks import FIRST_COPIES, by_rank
from p2p_rummy.rules.search.bits import CARD, each_bit, fold
from p2p_rummy.rules.terms import Opening

_NO_TABLE = LayOffs()


class ToOpen(NamedTuple):
    """The inputs that say how near a hand is to opening, each brought to a size of about 1."""

    can_open: float
    points_short: float
    two_melds_short: float  # One more meld, however dear, would not be enough.
    lacks_pure: float
    outs_to_open: float  # The chance that the next card makes up the points.
    points_to_come: float  # The next card is expected to add so many points to the melds.
    best_meld_to_come: float  # The dearest meld that one card could complete would count so many.


def to_open(stack: int, wilds: int, opening: Opening, guesses: Guesses) -> ToOpen:
    rules, lines, unit = guesses.rules, guesses.lines, guesses.unit
    melding = meld_roughly(stack, wilds, _NO_TABLE, lines, True, guesses.set_copies)
    melded: float = sum(guesses.values(stack)) - sum(guesses.values(melding.left))
    melded += sum(guesses.values(melding.wilds_stand_for)) + (melding.wilds * unit if melded else 0)
    short = max(opening.points - melded, 0)
    pure = fold(lines.runs(stack & FIRST_COPIES))
    pure |= by_rank(stack & guesses.set_copies)[2] if "set" in opening.pure else 0
    lacks_pure = bool(opening.pure) and not pure
    # An out adds as many cards as it lets be laid, and they count about as much as it does.
    gains = [
        (cards * rules.value(CARD[bit]), guesses.outs(bit))
        for cards, outs in enumerate(melding.outs, 1)
        for bit in each_bit(outs & guesses.unseen_cards)
    ]
    best = max((gain for gain, _ in gains), default=0)
    opening_outs = sum(
        copies for gain, copies in [*gains, (best, guesses.wilds_out)] if gain >= short
    )
    return ToOpen(
        can_open=not short and not lacks_pure,
        points_short=min(short / unit, 12) / 3,
        two_melds_short=short > 4 * unit,
        lacks_pure=lacks_pure,
        outs_to_open=min(4 * opening_outs / guesses.cards_to_come, 2.0) if short else 0.0,
        points_to_come=min(
            sum(gain * copies for gain, copies in gains) / guesses.cards_to_come / unit, 3.0
        ),
        best_meld_to_come=min(best / unit, 6) / 3,
    )


BASIC = laying_stage("basic", "basic", Leftovers)
OPENING = laying_stage("romme", "opening", Leftovers, ToOpen)
OPENED = laying_stage("romme", "opened", Leftovers)  # Also wherever the lowest total wins.
STAGES = BASIC, OPENING, OPENED


class _BasicDescriber(HandDescriber):
    def describe(self, kept: KeptHand) -> Description:
        guesses, terms = self._guesses, self._guesses.rules.terms
        melding = self._melding(kept.stack, kept.wilds, self._table)
        left = leftovers(melding, guesses)
        if terms.opening and not self.view.is_down(self.view.seat):
            opening = to_open(kept.stack, kept.wilds, terms.opening, guesses)
            return Description(OPENING, melding, [left, opening])
        return Description(OPENED if terms.opening or terms.lowest_wins else BASIC, melding, [left])


class BasicJudgement(LayingJudgement):
    describer = _BasicDescriber


JUDGEMENT = BasicJudgement

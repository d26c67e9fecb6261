"""The inputs that say how near a hand is to opening, where its first melds must count enough.

Like `cover`, this is a quick estimate. Whether the hand can really open is found by an exact
search.
"""

from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.cover import Openings, cover
from p2p_rummy.bots.judgement.laying.reading import Reading
from p2p_rummy.bots.judgement.laying.stacks import FACES, by_rank
from p2p_rummy.rules.search.bits import CARD, each_bit, fold
from p2p_rummy.rules.terms import Opening

_NO_TABLE = Openings()


class ToOpen(NamedTuple):
    can_open: float
    points_short: float
    two_melds_short: float  # One more meld, however dear, would not be enough.
    lacks_pure: float
    outs_to_open: float
    points_to_come: float  # The next card is expected to add so many points to the melds.
    best_meld_to_come: float  # The dearest meld that one card could complete would count so many.


def to_open(stack: int, wilds: int, opening: Opening, reading: Reading) -> ToOpen:
    rules, lines, unit = reading.rules, reading.lines, reading.unit
    laid = cover(stack, wilds, _NO_TABLE, lines, True, reading.in_sets)
    melded: float = sum(reading.values(stack)) - sum(reading.values(laid.left))
    melded += sum(reading.values(laid.filled)) + (laid.wilds * unit if melded else 0)
    short = max(opening.points - melded, 0)
    pure = fold(lines.runs(stack & FACES))
    pure |= by_rank(stack & reading.in_sets)[2] if "set" in opening.pure else 0
    lacks_pure = bool(opening.pure) and not pure
    # An out adds as many cards as it lets be laid, and they count about as much as it does.
    gains = [
        (cards * rules.value(CARD[bit]), reading.outs(bit))
        for cards, outs in enumerate(laid.outs, 1)
        for bit in each_bit(outs & reading.unseen_faces)
    ]
    best = max((gain for gain, _ in gains), default=0)
    opening_outs = sum(
        copies for gain, copies in [*gains, (best, reading.wilds_out)] if gain >= short
    )
    return ToOpen(
        can_open=not short and not lacks_pure,
        points_short=min(short / unit, 12) / 3,
        two_melds_short=short > 4 * unit,
        lacks_pure=lacks_pure,
        outs_to_open=min(4 * opening_outs / reading.pool, 2.0) if short else 0.0,
        points_to_come=min(sum(gain * copies for gain, copies in gains) / reading.pool / unit, 3.0),
        best_meld_to_come=min(best / unit, 6) / 3,
    )

"""The cards that would help, and how many of them are still out."""

from collections.abc import Sequence

from p2p_rummy.rules.cards import Card
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import one_of, say, say_as, say_n


def any_of(cards: Sequence[Card]) -> Part:
    if len(cards) == 2:
        return say("either {one} or {other}", one=cards[0], other=cards[1])
    return one_of(cards)


def so_many_out(cards: Sequence[Card], copies: int) -> Part:
    """Return the clause that other messages call {outs}."""
    if len(cards) == 1 and not copies:
        return say_as("{outs}: the unseen copies of one card", "none is still out")
    if len(cards) == 1:
        # Translators: a clause that fills {outs}. It counts the unseen copies of one card.
        return say_n("one is still out", "{count} are still out", copies)
    if not copies:
        return say_as("{outs}: the unseen copies of several cards", "none of those is still out")
    # Translators: a clause that fills {outs}. It counts the unseen copies of several cards.
    return say_n("one of those is still out", "{count} of those are still out", copies)

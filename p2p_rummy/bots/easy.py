"""The beginner's bot. It hoards high cards, overlooks things, and buys only if it must."""

import zlib

from p2p_rummy.bots import tactics
from p2p_rummy.bots.steady import Steady, habits_for
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Down, Move, Take
from p2p_rummy.rules.view import View

_DREAMY_ROUNDS = 6  # After this many rounds in which no card is laid, the bot pays attention.


def _lapses(view: View, about: object, one_in: int) -> bool:
    """Tell whether the bot overlooks `about`, which it does roughly one time in `one_in`.

    A bot has no source of randomness, so a checksum of the position decides, and the same position
    always gives the same answer. It overlooks nothing once the hand drags.
    """
    moment = f"{about} {view.seat} {view.stock_size} {len(view.position.discards)}"
    dreaming = view.idle_turns < _DREAMY_ROUNDS * (len(view.others) + 1)
    return dreaming and not tactics.is_stalling(view) and zlib.crc32(moment.encode()) % one_in == 0


class Easy(Steady):
    def takes(self, view: View) -> bool:
        return not _lapses(view, view.top, 2) and super().takes(view)

    def dig(self, view: View) -> Take | None:
        return None if _lapses(view, "pile", 2) else super().dig(view)

    def asks(self, view: View) -> bool:
        return tactics.must_buy(view)

    def lay(self, view: View) -> Move | None:
        move = super().lay(view)
        overlooks = (
            not isinstance(move, Down) and move not in view.offers and _lapses(view, move, 3)
        )
        return None if overlooks and len(view.hand) > 2 and view.throwable else move

    def discard(self, view: View) -> Card:
        if not _lapses(view, "discard", 2):
            return super().discard(view)
        rules, cards = view.position.rules, habits_for(view).spare(view)
        return min(
            cards,
            key=lambda c: (rules.is_wild(c), tactics.neighbours(c, view.hand), rules.value(c)),
        )

"""Plain play in 500 Rum, where the question is how deep to go into the pile."""

from p2p_rummy.bots import tactics
from p2p_rummy.bots.habits import Habits
from p2p_rummy.rules.moves import Take
from p2p_rummy.rules.view import View

_FEW_CARDS = 3  # With so few cards in another hand, or in the stock, the hand may end at once.
# Earlier on, a card that can't be laid yet costs this share of its points: most are laid later.
_EARLY_RISK = 0.25


class DiggingHabits(Habits):
    def dig(self, view: View) -> Take | None:
        """Return the take that lays at once and gains the most, unless none gains anything."""
        ways = [ways[0] for ways in view.takes.values()]
        if not ways:
            return None
        is_late = min(view.stock_size, *map(view.held, view.others)) <= _FEW_CARDS
        risk = 1.0 if is_late else _EARLY_RISK

        def worth(start: View) -> float:
            """Return the points on the table once all is laid, less the risk of the cards left."""
            end = tactics.after_all(start, start.lays[0]) if start.hand else start
            return end.laid(view.seat) - risk * view.position.rules.worth(end.hand)

        worths = {move: worth(view.after(move)) for move in ways}
        best = max(worths, key=worths.__getitem__)
        return best if worths[best] > worth(view.as_if_drawn) else None

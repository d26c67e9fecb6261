"""Plain play in a game that is ended by a knock, where nothing is laid and deadwood is all."""

from collections.abc import Iterable

from p2p_rummy.bots.habits import Habits
from p2p_rummy.bots.tactics import neighbours
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Move, Take
from p2p_rummy.rules.search.finder import Melding, best_melds
from p2p_rummy.rules.view import View

# A card is kept as if it counted this much less for each point of `neighbours`.
_WORTH_OF_A_NEIGHBOUR = 2


class KnockingHabits(Habits):
    def takes(self, view: View) -> bool:
        """Tell whether the top discard makes a meld that lowers the deadwood, or allows a knock."""
        taken = view.after(Take())
        kept = _melding(view, set(taken.hand) - {self.discard(taken)})
        gains = view.top not in kept.left and kept.deadwood < _melding(view, view.hand).deadwood
        return gains or bool(taken.offers)

    def lay(self, view: View) -> Move | None:
        return next(iter(view.offers), None)

    def spare(self, view: View) -> tuple[Card, ...]:
        # Even a beginner does not break up a meld.
        left = _melding(view, view.hand).left
        return tuple(card for card in view.throwable if card in left) or view.throwable

    def discard(self, view: View) -> Card:
        """Choose the card that leaves the least deadwood, with an eye to melds that may come."""
        spare = _melding(view, view.hand).left

        def cost(card: Card) -> tuple[int, int]:
            left = _melding(view, set(view.hand) - {card}).deadwood
            return left + _WORTH_OF_A_NEIGHBOUR * neighbours(card, spare), -card.rank

        return min(view.throwable, key=cost)


def _melding(view: View, cards: Iterable[Card]) -> Melding:
    return best_melds(cards, view.position.rules)

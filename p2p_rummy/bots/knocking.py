"""Plain play in a game that is ended by a knock, where nothing is laid and deadwood is all."""

from collections.abc import Iterable

from p2p_rummy.bots.tactics import neighbours
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Take
from p2p_rummy.rules.search.finder import Melding, best_melds
from p2p_rummy.rules.view import View

# A card that goes with others is kept as if it counted this much less for each point of kinship.
_WORTH_OF_KIN = 2


def melding(view: View, cards: Iterable[Card]) -> Melding:
    return best_melds(cards, view.position.rules)


def is_worth_taking(view: View) -> bool:
    """Tell whether the top discard makes a meld that lowers the deadwood, or allows a knock."""
    taken = view.after(Take())
    kept = melding(view, set(taken.hand) - {least_useful(taken)})
    gains = view.top not in kept.left and kept.deadwood < melding(view, view.hand).deadwood
    return gains or bool(taken.offers)


def least_useful(view: View) -> Card:
    """Choose the discard that leaves the least deadwood, with an eye to melds that may come."""
    spare = melding(view, view.hand).left

    def cost(card: Card) -> tuple[int, int]:
        left = melding(view, set(view.hand) - {card}).deadwood
        return left + _WORTH_OF_KIN * neighbours(card, spare), -card.rank

    return min(view.throwable, key=cost)

"""The ways in which a hand can open, in a game that asks for points or a pure meld."""

from collections.abc import Iterator, Sequence

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Down
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.search.opening import Attempt, best_attempt, least_openings
from p2p_rummy.rules.search.work import Work
from p2p_rummy.rules.terms import Opening


def attempt(
    position: Position, hand: Sequence[Card], opening: Opening, using: Card | None = None
) -> Attempt:
    """Return how near a hand that has had its card for the turn is to opening."""
    rules = position.rules
    most_cards = len(hand) - rules.must_keep_a_card(None)
    return best_attempt(tuple(sorted(hand)), rules, opening, position.packs, most_cards, using)


def openings(position: Position, opening: Opening, work: Work) -> Iterator[Down]:
    """Yield ways for the player on turn to open, from the one that counts the most.

    The others lay no more than they must, since the cards that they spare may be laid off.
    """
    hand = position.cards(position.turn)
    if (best := attempt(position, hand, opening)).opens:
        yield Down(tuple(meld.cards for meld in best.melds))
        for melds in least_openings(hand, position.rules, opening, position.packs, work):
            yield Down(tuple(meld.cards for meld in melds))

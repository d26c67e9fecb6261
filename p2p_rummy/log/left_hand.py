"""The cards with which a seat left a hand, and how it shows them in order to come back.

Those cards went back into the stock unseen. But the log still has them, masked by the seat's hand
key alone, so the seat can open them later. Otherwise anyone with a bad hand could leave it, and
score no worse than the worst of the others.
"""

from functools import lru_cache
from typing import NamedTuple

from p2p_rummy.crypto import equality
from p2p_rummy.crypto.group import Point, decode_points
from p2p_rummy.crypto.masking import Masked, peel
from p2p_rummy.log.deck import Deck
from p2p_rummy.log.entries import ShownCards
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.ruleset import Rules


class LeftHand(NamedTuple):
    face_up: tuple[Card, ...]  # the cards of it that all had seen
    masked: tuple[Masked, ...]  # the others, in slot order
    base: bytes  # The hand's keys were committed on this head.
    key: Point  # the seat's public key for the hand
    faces: tuple[Card, ...]  # the hand's deck
    context: bytes  # It binds the proof to the seat, and to its removal.

    def value(self, shown: ShownCards | None, rules: Rules) -> int:
        """Return what the cards count, or raise ProofError if they are falsely shown.

        Each card that is not shown counts as much as the dearest in the deck.
        """
        if shown:
            return rules.worth((*self.face_up, *_opened(self, shown)))
        return rules.worth(self.face_up) + len(self.masked) * max(map(rules.value, self.faces))


@lru_cache(maxsize=16)  # An application is repeated every second.
def _opened(hand: LeftHand, shown: ShownCards) -> list[Card]:
    shares, deck = decode_points(shown.shares, len(hand.masked)), Deck(faces=hand.faces)
    masks = [card.mask for card in hand.masked]
    equality.verify(hand.context, hand.key, masks, shares, shown.proof)
    return [deck.face(peel(c, [share]).body) for c, share in zip(hand.masked, shares, strict=True)]

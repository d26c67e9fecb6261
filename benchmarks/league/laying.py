"""Styles of play for the games in which cards are laid. Each differs from `steady` in one habit."""

from p2p_rummy import Card, Move, View
from p2p_rummy.bots import tactics
from p2p_rummy.bots.steady import Steady
from p2p_rummy.rules.moves import Take


class Buyer(Steady):
    """It says May I to every discard until it is down."""

    def asks(self, view: View) -> bool:
        return bool(view.contract) and not view.is_down(view.seat)


class Holder(Steady):
    """It keeps its melds until it can go out, or someone else is close to that."""

    def lay(self, view: View) -> Move | None:
        goes_out = tactics.cards_laid(view.lays[0]) >= len(view.hand) - 1
        ends_soon = view.position.rules.stock_refills == 0 and view.stock_size < 4
        pressed = min(map(view.held, view.others)) < 2 or tactics.is_stalling(view) or ends_soon
        has_begun = view.just_went_down(view.seat)
        lays = goes_out or pressed or has_begun or view.contract or view.position.freed
        return super().lay(view) if lays or not view.throwable else None

    def discard(self, view: View) -> Card:
        laid = tactics.after_all(view, view.lays[0])
        keeps_melds = laid.throwable and set(laid.throwable) <= set(view.throwable)
        return super().discard(laid if keeps_melds else view)


class Shedder(Steady):
    """It fears being caught, and throws its dearest card once another player has laid a meld."""

    def discard(self, view: View) -> Card:
        rules = view.position.rules
        melded = {
            laid.card for meld in tactics.melding(view, view.hand).melds for laid in meld.cards
        }
        spare = [
            card
            for card in view.throwable
            if card not in melded and not rules.is_wild(card) and not tactics.fits_table(view, card)
        ]
        if not spare or view.contract or not any(map(view.is_down, view.others)):
            return super().discard(view)
        return max(
            spare, key=lambda card: rules.value(card) - 2 * tactics.neighbours(card, view.hand)
        )


class Digger(Steady):
    """It takes as deep into the pile as it can, and also any top card that goes with its hand."""

    def dig(self, view: View) -> Take | None:
        return view.takes[max(view.takes)][0] if view.takes else None

    def takes(self, view: View) -> bool:
        goes_with = tactics.neighbours(view.top, (*view.hand, view.top)) >= 4
        return super().takes(view) or (goes_with and not tactics.is_stalling(view))

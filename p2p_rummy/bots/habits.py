"""The rules of thumb of plain play. A game that calls for others has a subclass."""

from p2p_rummy.bots import tactics
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Move, Take
from p2p_rummy.rules.view import View


class Habits:
    def dig(self, view: View) -> Take | None:
        """Choose a take that lays at once, if there is one worth making."""
        return next((ways[0] for ways in view.takes.values()), None)

    def takes(self, view: View) -> bool:
        return tactics.comes_nearer(view) or tactics.gains_by_taking(view, view.after(Take()))

    def lay(self, view: View) -> Move | None:
        return None if tactics.blocks_the_hand(view) else next(iter(view.lays[0]), None)

    def spare(self, view: View) -> tuple[Card, ...]:
        """Return the cards among which even a careless player would choose the discard."""
        return view.throwable

    def discard(self, view: View) -> Card:
        rules, hand, plan = view.position.rules, view.hand, tactics.progress(view, view.hand)
        opening = tactics.opening_attempt(view, hand)
        planned = [card for part in plan.parts for card in part.cards] if plan else []
        planned += [laid.card for meld in opening.melds for laid in meld.cards] if opening else []
        kinds = {kind for kind, _ in view.contract} if plan else {"set", "run"}
        # A low card that is kept for ever may be the one that would let another player go on.
        lets_go = not view.contract and tactics.is_stalling(view)
        # A second copy of a card is no help where a set's suits must differ.
        has_no_twins = rules.set_suits == "always different"
        kin = tuple(dict.fromkeys(hand)) if has_no_twins else hand

        def worth(card: Card) -> tuple[bool, bool, int, int]:
            needed = planned.count(card) >= hand.count(card)
            near = tactics.neighbours(card, kin, "set" in kinds, "run" in kinds)
            if has_no_twins and hand.count(card) > 1:
                near //= 2
            if not plan and not opening and tactics.fits_table(view, card):
                near += 3
            # High cards are a burden, but for someone who needs points in order to open.
            points = rules.value(card) if opening and opening.short else -rules.value(card)
            return rules.is_wild(card), needed, near, hand.index(card) if lets_go else points

        return min(view.throwable, key=worth)

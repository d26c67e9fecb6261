"""The greedy baseline: it draws and discards by what it still needs, and lays all that it can."""

from p2p_rummy.bots import digging, knocking, tactics
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Allow, Discard, Draw, MayI, Move, Pass, Take
from p2p_rummy.rules.view import View


class Steady:
    def move(self, view: View) -> Move:
        if view.phase == "play":
            return self.lay(view) or Discard(self.discard(view))
        if view.phase == "offer":
            return MayI() if self.asks(view) else Pass()
        if laying_at_once := self.dig(view):
            return laying_at_once
        if view.allows(Take()) and self.takes(view):
            return Take()
        return next(move for move in (Draw(), Allow(), Pass()) if view.allows(move))

    def dig(self, view: View) -> Take | None:
        return digging.best_take(view)

    def takes(self, view: View) -> bool:
        if view.knock_limit is not None:
            return knocking.is_worth_taking(view)
        return tactics.comes_nearer(view) or tactics.gains_by_taking(view, view.after(Take()))

    def asks(self, view: View) -> bool:
        """Tell whether to ask "May I?" for the top discard.

        It asks only on the way to going down. Once it is down, a penalty card is a step back.
        """
        return tactics.must_buy(view) or (not view.all_at_once and tactics.comes_nearer(view))

    def lay(self, view: View) -> Move | None:
        if view.knock_limit is not None:
            return next(iter(view.offers), None)
        return None if tactics.blocks_the_hand(view) else next(iter(view.lays[0]), None)

    def discard(self, view: View) -> Card:
        if view.knock_limit is not None:
            return knocking.least_useful(view)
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

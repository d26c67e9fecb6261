"""The greedy baseline: it draws and discards by distance to the contract, and lays all it can."""

from p2p_rummy.bots import tactics
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Allow, Discard, Draw, MayI, Move, Pass, Take
from p2p_rummy.rules.view import View


class Steady:
    def move(self, view: View) -> Move:
        if view.phase == "play":
            return self.lay(view) or Discard(self.discard(view))
        if view.phase == "offer":
            return MayI() if self.asks(view) else Pass()
        if view.allows(Take()) and self.takes(view):
            return Take()
        return Draw() if view.phase == "draw" else Allow()

    def takes(self, view: View) -> bool:
        return tactics.comes_nearer(view) or tactics.gains_by_taking(view)

    def asks(self, view: View) -> bool:
        """Tell whether to ask "May I?" for the top discard.

        It asks only on the way to the contract. Once it is down, a penalty card is a step back.
        """
        return tactics.must_buy(view) or (not view.all_at_once and tactics.comes_nearer(view))

    def lay(self, view: View) -> Move | None:
        return None if tactics.blocks_the_hand(view) else next(iter(view.lays[0]), None)

    def discard(self, view: View) -> Card:
        rules, hand, plan = view.position.rules, view.hand, tactics.progress(view, view.hand)
        planned = [card for part in plan.parts for card in part.cards] if plan else []
        kinds = {kind for kind, _ in view.contract} if plan else {"set", "run"}
        # A low card that is kept for ever may be the one that would let another player go on.
        lets_go = not view.contract and tactics.is_stalling(view)

        def worth(card: Card) -> tuple[bool, bool, int, int]:
            needed = planned.count(card) >= hand.count(card)
            near = tactics.neighbours(card, hand, "set" in kinds, "run" in kinds)
            if not plan and tactics.fits_table(view, card):
                near += 3
            last = hand.index(card) if lets_go else -rules.value(card)
            return rules.is_wild(card), needed, near, last

        return min(view.throwable, key=worth)

"""The greedy baseline: it draws and discards by what it still needs, and lays all that it can."""

from p2p_rummy.bots import tactics
from p2p_rummy.bots.digging import DiggingHabits
from p2p_rummy.bots.habits import Habits
from p2p_rummy.bots.knocking import KnockingHabits
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.moves import Allow, Discard, Draw, MayI, Move, Pass, Take
from p2p_rummy.rules.view import View

_USUAL = Habits()
_BY_GAME = {"gin": KnockingHabits(), "five_hundred": DiggingHabits()}


def habits_for(view: View) -> Habits:
    return _BY_GAME.get(game_of(view.position.rules).name, _USUAL)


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
        return habits_for(view).dig(view)

    def takes(self, view: View) -> bool:
        return habits_for(view).takes(view)

    def asks(self, view: View) -> bool:
        """Tell whether to ask "May I?" for the top discard.

        It asks only on the way to going down. Once it is down, a penalty card is a step back.
        """
        return tactics.must_buy(view) or (not view.all_at_once and tactics.comes_nearer(view))

    def lay(self, view: View) -> Move | None:
        return habits_for(view).lay(view)

    def discard(self, view: View) -> Card:
        return habits_for(view).discard(view)

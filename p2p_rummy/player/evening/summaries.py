"""The screen that stands in for a list or the tally while its games' logs are audited."""

from collections.abc import Callable, Collection

from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.front import Front
from p2p_rummy.store.auditor import audit_all
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say


def telling_progress(tell: Callable[[Part], None], at_each: bool) -> Callable[[int, int], None]:
    """Return an `on_start` for `audit_all`. Unless `at_each`, it speaks at most ten times."""

    def on_start(number: int, total: int) -> None:
        if at_each or (number - 1) % (total // 10 + 1) == 0:
            tell(say("Checking the log of game {number} of {total}.", number=number, total=total))

    return on_start


async def wait_for_audits(front: Front, title: Part, games: Collection[SavedGame]) -> bool:
    """Give each game its summary. Return False if the person goes back before that is done."""
    if all(game.summary for game in games):
        return True
    # With a row to choose, it would take the line that a script meant for the next screen.
    back = Row(BACK, say("Back"), say("what is checked stays checked"))
    rows = [] if front.manners.scripted else [back]
    notes: list[Part] = []
    text = say("One moment: a log has to be checked once before its result is shown.")
    waiting = Chooser(title, text, rows.copy, notes.copy)

    def tell(progress: Part) -> None:
        notes[:] = [progress]
        front.changed()

    work = audit_all(games, telling_progress(tell, at_each=front.manners.redraws))
    answer, _ = await waiting.ask_during(front, work)
    return answer != BACK

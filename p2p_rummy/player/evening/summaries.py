"""The screen that stands in for a list or the tally while its games' logs are audited."""

from collections.abc import Collection

from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.front import Front
from p2p_rummy.store.auditor import audit_all
from p2p_rummy.store.saved import SavedGame


def progress(number: int, total: int) -> str:
    return f"Checking the log of game {number} of {total}."


async def wait_for_audits(front: Front, title: str, games: Collection[SavedGame]) -> bool:
    """Give each game its summary. Return False if the person goes back before that is done."""
    if all(game.summary for game in games):
        return True
    # With a row to choose, it would take the line that a script meant for the next screen.
    rows = [] if front.manners.scripted else [Row(BACK, "Back", "what is checked stays checked")]
    notes: list[str] = []
    text = "One moment: a log has to be checked once before its result is shown."
    waiting = Chooser(title, text, rows.copy, notes.copy)

    def on_start(number: int, total: int) -> None:
        # Where each line stays as it was said, ten of them are enough.
        if front.manners.redraws or (number - 1) % (total // 10 + 1) == 0:
            notes[:] = [progress(number, total)]
            front.changed()

    answer, _ = await waiting.ask_during(front, audit_all(games, on_start))
    return answer != BACK

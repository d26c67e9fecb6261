"""The house rules that have been saved: what each says, and renaming or deleting it."""

import asyncio

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, BACK_ROW, Chooser, Row, confirm
from p2p_rummy.player.evening.house_rules import ask_rules_name, why_unusable
from p2p_rummy.player.front import Front
from p2p_rummy.rules.house.build import preset
from p2p_rummy.store.rulebook import Rulebook, Saved, Unusable
from p2p_rummy.text import clean
from p2p_rummy.words.house.prose import differences
from p2p_rummy.words.lines import Part, styled
from p2p_rummy.words.messages import say, say_as

_DELETE = Row("delete", say_as("rules", "Delete them…"))


async def browse_saved_rules(front: Front, rulebook: Rulebook) -> None:
    news: Part = ""
    while True:
        saved, unusable = await asyncio.to_thread(rulebook.read)
        items: list[Saved | Unusable] = [*saved, *unusable]
        rows = [_row(f"rules-{at}", item) for at, item in enumerate(items)]
        text = say(
            "Choose one to rename or delete it. To change one, pick it as a new table's game."
        )
        text = text if items else say("No rules are saved now.")
        chooser = Chooser(say("Saved rules"), text, [*rows, BACK_ROW].copy, [news].copy)
        if await chooser.ask(front) == BACK:
            return
        try:
            news = await _look_at(front, rulebook, items[chooser.cursor])
        except RummyError as error:
            news = error.fact


def _row(key: str, item: Saved | Unusable) -> Row:
    if isinstance(item, Unusable):
        return Row(key, clean(item.path.name), say_as("a file of rules", "can't be used"))
    return Row(key, item.rules.name, say("based on {game}", game=preset(item.rules.based_on).name))


async def _look_at(front: Front, rulebook: Rulebook, item: Saved | Unusable) -> Part:
    """Return what is to be said of any change."""
    name = item.rules.name if isinstance(item, Saved) else clean(item.path.name)
    if isinstance(item, Saved):
        text: Part = say("These rules are based on {game}.", game=preset(item.rules.based_on).name)
        rows = [
            Row("read", say("See what differs")),
            Row("rename", say_as("rules", "Rename them…")),
            _DELETE,
        ]
    else:
        text, rows = why_unusable(item), [_DELETE]
    chooser = Chooser(name, text, [*rows, BACK_ROW].copy)
    while (answer := await chooser.ask(front)) != BACK:
        if answer == "delete" or isinstance(item, Unusable):
            loss = say(
                "Deleting {rules} can't be undone. Games that were played by them are kept.",
                rules=name,
            )
            if await confirm(front, say("Delete these rules"), loss):
                await asyncio.to_thread(rulebook.delete, item)
                return say("The rules {rules} are deleted.", rules=name)
        elif answer == "read":
            told: list[Part] = [*differences(item.rules).values()]
            told = told or [say_as("rules", "Only their name differs.")]
            chooser.dialogue.show([styled(name, "title"), text, "", *told])
        elif new := await ask_rules_name(front, rulebook, say("Rename these rules"), name):
            await asyncio.to_thread(rulebook.rename, item, new)
            _follow_in_the_forms(front, name, new)
            return say("The rules {old} are now called {new}.", old=name, new=new)
    return ""


def _follow_in_the_forms(front: Front, old: str, new: str) -> None:
    forms = front.preferences.settings.forms.items()
    front.preferences.change(
        forms={kind: f | {"game": new} if f.get("game") == old else f for kind, f in forms}
    )

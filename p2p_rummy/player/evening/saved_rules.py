"""The house rules that have been saved: what each says, and renaming or deleting it."""

import asyncio

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row, confirm
from p2p_rummy.player.evening.house_rules import ask_rules_name
from p2p_rummy.player.front import Front
from p2p_rummy.rules.house.build import preset
from p2p_rummy.store.rulebook import Rulebook, Saved, Unusable
from p2p_rummy.text import clean
from p2p_rummy.words.house.prose import differences
from p2p_rummy.words.lines import line, styled

_DELETE = Row("delete", "Delete them…")


async def browse_saved_rules(front: Front, rulebook: Rulebook) -> None:
    news = ""
    while True:
        saved, unusable = await asyncio.to_thread(rulebook.read)
        items: list[Saved | Unusable] = [*saved, *unusable]
        rows = [_row(f"rules {at}", item) for at, item in enumerate(items)]
        text = "Choose one to rename or delete it. To change one, pick it as a new table's game."
        text = text if items else "No rules are saved now."
        chooser = Chooser("Saved rules", text, [*rows, Row(BACK, "Back")].copy, [news].copy)
        if await chooser.ask(front) == BACK:
            return
        try:
            news = await _look_at(front, rulebook, items[chooser.cursor])
        except RummyError as error:
            news = str(error)


def _row(key: str, item: Saved | Unusable) -> Row:
    if isinstance(item, Unusable):
        return Row(key, clean(item.path.name), "can't be used")
    return Row(key, item.rules.name, f"based on {preset(item.rules.based_on).name}")


async def _look_at(front: Front, rulebook: Rulebook, item: Saved | Unusable) -> str:
    """Return what is to be said of any change."""
    name = item.rules.name if isinstance(item, Saved) else clean(item.path.name)
    if isinstance(item, Saved):
        text = f"These rules are based on {preset(item.rules.based_on).name}."
        rows = [Row("read", "See what differs"), Row("rename", "Rename them…"), _DELETE]
    else:
        text, rows = str(item.why), [_DELETE]
    chooser = Chooser(name, text, [*rows, Row(BACK, "Back")].copy)
    while (answer := await chooser.ask(front)) != BACK:
        if answer == "delete" or isinstance(item, Unusable):
            loss = f"Deleting {name} can't be undone. Games that were played by them are kept."
            if await confirm(front, "Delete these rules", loss):
                await asyncio.to_thread(rulebook.delete, item)
                return f"The rules {name} are deleted."
        elif answer == "read":
            told = [*differences(item.rules).values()] or ["Only their name differs."]
            chooser.dialogue.show([styled(name, "title"), line(text), [], *map(line, told)])
        elif new := await ask_rules_name(front, rulebook, "Rename these rules", name):
            await asyncio.to_thread(rulebook.rename, item, new)
            _follow_in_the_forms(front, name, new)
            return f"The rules {name} are now called {new}."
    return ""


def _follow_in_the_forms(front: Front, old: str, new: str) -> None:
    forms = front.preferences.settings.forms.items()
    front.preferences.change(
        forms={kind: f | {"game": new} if f.get("game") == old else f for kind, f in forms}
    )

"""The pages on which a family states its rules, and saves them."""

import asyncio

from msgspec.structs import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, BACK_ROW, Chooser, Prompt, Row, confirm
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.player.front import Front
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.rulebook import Rulebook, Unusable, is_built_in
from p2p_rummy.text import MAX_TITLE_CHARS, clean, same_name
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.house.draft import RulesDraft
from p2p_rummy.words.house.form import Link, Page, Setting
from p2p_rummy.words.lines import Part, as_text
from p2p_rummy.words.messages import say, say_as, sentences


async def fill_in(front: Front, draft: RulesDraft, page: Page | None = None) -> None:
    """Show a page of the house rules, and those that it leads to, until the person is done.

    With no `page`, it is the first.
    """
    own = page or draft.first_page()

    def problems() -> list[Part]:
        try:
            draft.rules()
        except RummyError as error:
            return [sentences(say_as("rules", "These can't be played yet."), error.fact)]
        return []

    def rows() -> list[Setting | Row]:
        asked = (r if isinstance(r, Setting) else Row(r.key, r.label, r.about) for r in own.rows())
        undo = [Row("undo", say("Undo all changes…"))] if not page and draft.is_changed else []
        return [Row(BACK, say("Done")), *asked, *undo]

    shown = FormPage(front, own.title, own.text, rows, problems)
    while (answer := await shown.ask(front)) != BACK:
        links = {row.key: row for row in own.rows() if isinstance(row, Link)}
        if answer == "undo":
            text = say("Every answer goes back to that of {rules}.", rules=draft.start.name)
            if await confirm(front, say("Undo the changes"), text):
                draft.reset()
        elif inner := links[answer].follow():
            await fill_in(front, draft, inner)
        else:
            return


async def save_rules(front: Front, rulebook: Rulebook, rules: Rules, person: str) -> Rules | None:
    """Ask for a name and save the rules. Return them so named, or None if the person goes back."""
    # Translators: the name that is proposed for someone's own rules, such as "Ann's Gin Rummy".
    own = clean(as_text(say("{name}'s {rules}", name=person, rules=rules.name)), MAX_TITLE_CHARS)
    wanted = own if is_built_in(rules.name) else rules.name
    new = await asyncio.to_thread(rulebook.free_name, rules, wanted)
    rows = [
        Row("new", say("Save as {rules}", rules=new), None),
        Row("type", say("Type another name"), None),
    ]
    namesake = await asyncio.to_thread(rulebook.called, rules.name)
    if namesake and new != rules.name:
        rows.insert(0, Row("replace", say("Replace {rules}", rules=rules.name), None))
    text = say_as("rules", "They will be among the games whenever you open a table.")
    chooser = Chooser(say("Save these rules"), text, [*rows, BACK_ROW].copy)
    while (answer := await chooser.ask(front)) != BACK:
        name = {"new": new, "replace": rules.name}.get(answer)
        if name := name or await ask_rules_name(front, rulebook, chooser.title):
            await asyncio.to_thread(rulebook.save, named := replace(rules, name=name))
            return named
    return None


def why_unusable(file: Unusable) -> Part:
    return Tailored(file.why, say("A set of rules that you saved can't be used."))


async def ask_rules_name(front: Front, rulebook: Rulebook, title: Part, own: str = "") -> str:
    """Ask for a name that is free, or is the rules' `own`. Return "" if the person goes back."""
    why, asks = None, say("What shall these rules be called?")
    while True:
        typed = await Prompt(title, sentences(why, asks)).read(front)
        if typed is None:
            return ""
        namesake = await asyncio.to_thread(rulebook.called, name := clean(typed))
        if not 0 < len(name) <= MAX_TITLE_CHARS:
            why = say("A name has 1 to {most} characters.", most=MAX_TITLE_CHARS)
        elif same_name(name, own):
            return name
        elif is_built_in(name) or namesake:
            why = say("Other rules are called {name} already.", name=name)
        else:
            return name

"""The pages on which a family states its rules, and saves them."""

from msgspec.structs import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.player.front import Front
from p2p_rummy.rules.house.draft import Draft
from p2p_rummy.rules.keys.form import Link, Page, Setting
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.rulebook import Rulebook, is_built_in
from p2p_rummy.text import MAX_TITLE_CHARS, clean


async def fill_in(front: Front, draft: Draft, page: Page) -> None:
    """Show one page of the house rules, and those that it leads to, until the person is done."""

    def problems() -> list[str]:
        try:
            draft.rules()
        except RummyError as error:
            return [f"These can't be played yet. {error}"]
        return []

    def rows() -> list[Setting | Row]:
        own = (r if isinstance(r, Setting) else Row(r.key, r.label, r.about) for r in page.rows())
        return [Row(BACK, "Done"), *own]

    shown = FormPage(front, page.title, page.text, rows, problems)
    while (answer := await shown.ask(front)) != BACK:
        links = {row.key: row for row in page.rows() if isinstance(row, Link)}
        if not (inner := links[answer].follow()):
            return
        await fill_in(front, draft, inner)


async def save_rules(front: Front, rulebook: Rulebook, rules: Rules, person: str) -> Rules | None:
    """Ask for a name and save the rules. Return them so named, or None if the person goes back."""
    own = clean(f"{person}'s {rules.name}", MAX_TITLE_CHARS)
    new = rulebook.free_name(rules, own if is_built_in(rules.name) else rules.name)
    names = [*([rules.name] if rulebook.called(rules.name) and new != rules.name else []), new]
    rows = [Row(f"as {n}", f"{'Save as' if n == new else 'Replace'} {n}", None) for n in names]
    rows += [Row("type", "Type another name", None), Row(BACK, "Back", None)]
    text = "They will be among the games whenever you open a table."
    answer = await Chooser("Save these rules", text, lambda: rows).ask(front)
    if answer == BACK:
        return None
    name = await _typed_name(front, rulebook) if answer == "type" else answer.removeprefix("as ")
    if name is None:
        return None
    rulebook.save(named := replace(rules, name=name))
    return named


async def _typed_name(front: Front, rulebook: Rulebook) -> str | None:
    why = ""
    while True:
        text = f"{why}What shall these rules be called?"
        name = clean(await Chooser("Save these rules", text, typed=True).ask(front))
        if name == BACK:
            return None
        if not 0 < len(name) <= MAX_TITLE_CHARS:
            why = f"A name has 1 to {MAX_TITLE_CHARS} characters. "
        elif is_built_in(name) or rulebook.called(name):
            why = f"Other rules are called {name} already. "
        else:
            return name

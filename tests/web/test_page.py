"""The page itself, in Chromium."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.lan.conftest import cannot_run
from tests.player.staging import position
from tests.web.browser import Tapper
from tests.web.screens import DOWN, NAMES, Viewer, every_screen, staged, tables

pytestmark = pytest.mark.slow
AXE = Path(__file__).parents[2] / ".ci" / "page" / "node_modules" / "axe-core" / "axe.min.js"
_RUN_AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const {violations} = await axe.run({runOnly: tags, resultTypes: ["violations"]});
    return violations.map(({id, nodes}) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
}"""
_OVERFLOW = """() => {
    const {scrollWidth, scrollHeight, clientWidth, clientHeight} = document.documentElement;
    return [scrollWidth - clientWidth, scrollHeight - clientHeight];
}"""


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(every_screen, tmp_path_factory.mktemp("screens")).result()


def test_axe_finds_nothing_on_any_screen_and_each_fits_its_window(screens, chromium, make_site):
    if not AXE.exists():
        cannot_run("it needs axe-core, which .ci/page/check installs")
    url, found = make_site().url, []
    looks = [("phone", "light"), ("sideways", "dark"), ("desktop", "dark"), ("tablet", "light")]
    for size, scheme in (*looks, ("phone", "large")):
        viewer = Viewer(chromium, url, size, color_scheme=scheme.replace("large", "light"))
        viewer.page.evaluate(AXE.read_text(encoding="utf-8"))
        if scheme == "large":
            viewer.enlarge_text()
        for name, frame in screens.items():
            viewer.shows(frame)
            wide, tall = viewer.page.evaluate(_OVERFLOW)
            is_checked = (size, scheme) in looks[:2] or name in ("fullest", "picked", "form")
            faults = viewer.page.evaluate(_RUN_AXE) if is_checked else []
            faults += ["it is too wide"] * (wide > 0)
            faults += ["it is too tall"] * (tall > 0 and "table" in frame and scheme != "large")
            found += [f"{name} on a {size}, {scheme}: {fault}" for fault in faults]
        assert not viewer.errors
    assert found == []
    viewer.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in str(viewer.page.evaluate(_RUN_AXE))


def test_a_name_stays_text_and_a_card_can_be_tapped_or_dragged_to_where_it_goes(
    chromium, make_site
):
    viewer = Viewer(chromium, make_site().url, "desktop")
    page, known = viewer.page, position("2C 7H KC 4D", DOWN, 7, NAMES, discards="5D")

    def sent_by(deed):
        """Return all that the deed sends. Esc is pressed after it, to know when that is all."""
        page.wait_for_function("() => !document.querySelector('[aria-disabled]')")
        viewer.sent.clear()
        deed()
        page.keyboard.press("Escape")
        viewer.until(lambda: any(message.get("line") == "menu" for message in viewer.sent))
        return [m.get("line") or m["places"] for m in viewer.sent if m["kind"] != "look"][:-1]

    def drag(card, onto):
        return sent_by(lambda: viewer.button(f"^{card}").drag_to(onto))

    viewer.shows(tables()["lobby"])
    viewer.sees("<img src=x onerror=alert")
    viewer.shows(staged(known))
    viewer.sees("<img src=x onerror=alert")
    assert not page.locator("img").count()
    assert sent_by(lambda: viewer.taps("^7 of hearts")) == [[2]]
    assert drag("2 of clubs", viewer.button("^king of clubs"))[:2] == [[0], "move 2C 4 from 1"]
    for target, line in ((".meld.lit", "add 7H to 3"), (".throw", "discard 7H")):
        viewer.shows(staged(known, picks=[2]))
        assert drag("7 of hearts", page.locator(target)) == [line]
    # On a busy machine, two real clicks may come further apart than any double tap.
    twice = "() => [1, 2].forEach(() => document.querySelector('.throw').click())"
    assert sent_by(lambda: page.evaluate(twice)) == ["discard 7H"]


def test_a_lesson_can_be_played_by_the_keyboard_alone_and_is_read_out(chromium, make_site):
    from playwright.sync_api import TimeoutError as TooLate

    ann = Tapper(chromium, "desktop").opens(make_site().url)
    keyboard, page = ann.page.keyboard, ann.page

    def reaches(selector):
        """Tab to the first thing that fits, and press Enter on it."""
        wanted = page.locator(f"{selector}:not([aria-disabled])").first
        wanted.wait_for()
        for _ in range(60):
            if wanted.evaluate("(wanted) => wanted === document.activeElement"):
                return keyboard.press("Enter")
            keyboard.press("Tab")
        raise AssertionError(f"Tab never gets to {selector}")

    def opens_the_lessons():
        reaches("[data-key=learn]")
        with suppress(TooLate):
            lessons.wait_for(timeout=10_000)

    ann.sees("call you")
    keyboard.type("Ann\n")
    # Another test's table may come into the first menu, and a key is then passed over.
    lessons = page.locator("[data-key=gin]")
    ann.until(lambda: lessons.count() or opens_the_lessons())
    reaches("[data-key=gin]")
    for step in range(1, 7):
        ann.sees(f"STEP {step} OF 6")
        reaches("[data-line=hint]")
        ann.sees("The right move is picked")
        reaches("#buttons .bright")
    ann.sees("WELL DONE")
    assert "WELL DONE" in page.locator("#spoken").text_content() and not ann.errors

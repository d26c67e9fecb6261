"""Talk has all that has happened at the table, however long ago."""

from playwright.sync_api import expect

from p2p_rummy.words.lines import line
from tests.people.fronts import Page, as_sent, forgetful_preferences
from tests.player.staging import Staged, position
from tests.web.screens import Viewer

WAIT_MS = 30_000


def test_talk_keeps_every_line_and_fetches_those_that_the_page_never_saw(chromium, make_site):
    front = Page(forgetful_preferences())
    person = Staged(manners=front.manners, **position("2C 5D KS"))
    front.show(person.scene)
    viewer, said = Viewer(chromium, make_site().url, "desktop", front=front), []

    def says(number):
        said.extend(f"Line {n}." for n in range(len(said), len(said) + number))
        person.player.story.add(*map(line, said[-number:]))
        viewer.shows(as_sent(front.frame()))
        expect(viewer.page.locator("#story p")).to_have_text(said, timeout=WAIT_MS)

    says(30)
    says(26)
    says(700)
    viewer.page.reload()
    expect(viewer.page.locator("#story p")).to_have_text(said, timeout=WAIT_MS)
    assert len(front.frame().story.latest) < 50

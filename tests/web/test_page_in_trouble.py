"""The page in Chromium, when its lender stops or its own script fails."""

import pytest

from tests.player.evening.visitor import own_home
from tests.web.browser import Site, Tapper, seat_a_guest

pytestmark = pytest.mark.slow
_BREAK_THE_FELT = """() => {
    document.getElementById("felt").replaceChildren = () => { throw new TypeError("planted"); };
}"""
_NOTE_BANNERS = """() => {
    const link = document.getElementById("link");
    window.banners = [];
    new MutationObserver(() => banners.push(link.textContent)).observe(link, {childList: true});
}"""


def in_a_game(tapper):
    tapper.chooses("Play the computer", "^Deal")
    tapper.page.locator(".held-card").first.wait_for()


def test_after_ctrl_c_a_guests_page_comes_back_by_itself(chromium, make_site):
    site = make_site("--guests", "--name", "Ann")
    ann, gran = Tapper(chromium, "desktop").opens(site.url), Tapper(chromium)
    seat_a_guest(gran, site.guest_url, "Gran", lambda: ann.chooses("^Lend Gran"))
    in_a_game(gran)
    gran.page.evaluate(_NOTE_BANNERS)
    site.interrupt()
    gran.sees("Out of reach")
    again = Site("--port", 0)
    try:
        gran.page.locator("#room:not([inert]) .held-card").first.wait_for()
    finally:
        again.kill()
    assert "no longer has a seat" not in str(gran.page.evaluate("banners"))


def test_an_error_in_the_script_is_said_and_a_later_frame_is_drawn(chromium, make_site):
    ann = Tapper(chromium).opens(make_site("--name", "Ann").url)
    ann.sees("Hello, Ann")
    ann.page.evaluate(_BREAK_THE_FELT)
    ann.chooses("Play the computer", "^Deal")
    ann.until(lambda: ann.errors or ann.page.locator("#link").inner_text())
    assert not ann.errors
    ann.sees("can't be shown")
    ann.button("Let a bot play").wait_for()
    assert "TypeError: planted" in (own_home().path / "errors.log").read_text()
    ann.page.evaluate("delete document.getElementById('felt').replaceChildren")
    ann.chooses("Let a bot play")
    ann.page.locator("#room:not([inert]) #felt > *").first.wait_for()
    ann.page.locator("#link:empty").wait_for(state="attached")

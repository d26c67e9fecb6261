"""What the menus need of the page's script, in Chromium."""

import shutil

import pytest

from tests.player.evening.test_past_games import FINISHED
from tests.player.evening.visitor import own_home
from tests.web.browser import Tapper, seat_a_guest

pytestmark = pytest.mark.slow


def test_the_back_button_goes_back_from_a_name_and_the_word_back_is_a_name(chromium, make_site):
    ann = Tapper(chromium).opens(make_site("--name", "Ann").url)
    ann.taps("Change my name", "^Back$")
    ann.sees("Hello, Ann")
    ann.taps("Change my name")
    ann.types("back")
    ann.sees("Hello, back")
    assert not ann.errors


def test_a_guests_phone_downloads_a_games_page(chromium, make_site):
    site = make_site("--name", "Ann", "--guests")
    ann, gran = Tapper(chromium, "desktop").opens(site.url), Tapper(chromium)
    seat_a_guest(gran, site.guest_url, "Gran", lambda: ann.taps("Lend Gran"))
    gran.taps("Play the computer", "^Back$")  # Remembering the form makes her home.
    gran.sees("Hello, Gran")
    (guest,) = (own_home().path / "guests").iterdir()
    shutil.copytree(FINISHED, guest / "games" / FINISHED.name)
    gran.taps("Settings", "Done", "Past games", "Ann won: ", "Save its page")
    with gran.page.expect_download() as coming:
        gran.taps("^Download")
    assert coming.value.suggested_filename.endswith(".html")
    assert "Verdict: fair" in coming.value.path().read_text("utf-8") and not gran.errors

"""Phones, a lender and a console on the sealed LAN."""

import re
import subprocess
import sys

import pytest

from tests.lan.conftest import make_lan  # noqa: F401
from tests.processes import Person
from tests.web import evening
from tests.web.browser import Site, Tapper, chromium, seat_a_guest

pytestmark = pytest.mark.slow
BRIEF = """
based_on = "contract"
stalemate_rounds = 4
[[deals]]
contract = "set 3"
cards = 7
"""
_FETCH = """
import sys, urllib.request
try:
    print(urllib.request.urlopen(sys.argv[1], timeout=5).status)
except OSError as error:
    print(error)
"""


def test_two_phones_and_a_console_play_through_a_lock_a_reload_a_lost_wifi_and_a_kill(
    make_lan,  # noqa: F811
    running,
):
    lan = make_lan(4)
    (lan.folder / "brief.toml").write_text(BRIEF)
    result, _ = evening.play(lan, running, lan.folder / "brief.toml")
    assert (result["verdict"], result["lenders"]) == ("fair", [None, "Ann", "Ann"])


def test_the_owners_page_is_never_on_the_lan(make_lan):  # noqa: F811
    lan = make_lan(2)

    def from_the_lan(link):
        command = [sys.executable, "-c", _FETCH, link.replace("127.0.0.1", "10.77.0.1")]
        return subprocess.check_output([*lan.prefix(2), *command], text=True, env={})

    site = lan.start(1, kind=Site)
    assert "refused" in from_the_lan(site.url)
    site.kill()
    site = lan.start(1, "--guests", kind=Site)
    assert "403" in from_the_lan(site.url) and site.guest_url.startswith("http://10.77.0.1:")


def test_a_console_lends_a_seat_and_lends_it_again_when_it_resumes(make_lan, running):  # noqa: F811
    lan = make_lan(2)
    ann = lan.start(1, "new", "--rules", "basic", "--players", 2, kind=Person, name="Ann")
    ann.expect("LOBBY")
    ann.type("lend")
    link = ann.expect(r"http://10\.77\.0\.1:\d+/g/\S+")[0]
    ann.type("1")
    gran = Tapper(chromium(running, lan.prefix(2), lan.folder))
    seat_a_guest(gran, link, "Gran", lambda: (ann.expect("Gran has scanned"), ann.type("yes")))
    gran.chooses("^Join", "I'm ready")
    ann.expect(r"Gran .*\(on Ann's computer\)")
    ann.type("ready")
    ann.expect("The keys of Gran's seat are held by Ann's computer")
    gran.page.locator(".held-card").first.wait_for()
    ann.kill()
    gran.sees("Out of reach")
    ann = lan.start(1, "resume", kind=Person, name="Ann")
    gran.page.locator("#room:not([inert]) .held-card").first.wait_for()
    ann.expect(re.escape("Your hand:"))

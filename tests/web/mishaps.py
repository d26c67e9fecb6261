"""A console and two phones on the sealed LAN, to whom everything happens in one evening.

`python -m tests.web.mishaps FOLDER` saves every screen on the way, to be read.
"""

import re
import signal
import sys
import tempfile
from pathlib import Path

from tests.console.terminal import Terminal
from tests.lan.network import Lan
from tests.processes import PROGRAM
from tests.web.browser import Site, Tapper, chromium, play_until, playwright, seat_a_guest


class Evening:
    def __init__(self, lan, running, pictures):
        self.pictures, self.shots = pictures, 0
        self.site = lan.start(1, "--guests", "--pace", 0, kind=Site, name="Ann")
        table = "new", "--rules", "basic", "--players", 3, "--name", "Ben", "--pace", 0
        self.ben = Terminal(*table, program=[*lan.prefix(2), *PROGRAM], env=lan.env(2))
        browsers = [chromium(running, lan.prefix(host), lan.folder) for host in (1, 3, 4)]
        self.ann = Tapper(browsers[0], "desktop").opens(self.site.url)
        self.phones = self.gran, self.zoe = Tapper(browsers[1]), Tapper(browsers[2])

    def keep(self, name):
        self.shots += 1
        start = self.pictures / f"{self.shots:02}-{name}"
        start.with_suffix(".txt").write_text(self.ben.watch(0.3), encoding="utf-8")
        for who, phone in zip(("gran", "zoe"), self.phones, strict=True):
            phone.page.screenshot(path=f"{start}-{who}.png")

    def sit_down(self):
        for phone, name in zip(self.phones, ("Gran", "Zoë"), strict=True):
            seat_a_guest(
                phone, self.site.guest_url, name, lambda: self.ann.chooses("^Lend .* seat")
            )
        for phone in self.phones:
            phone.chooses("^Join", "I'm ready")
        self.ben.type("ready")
        self.ben.expect("Your 10 cards")
        self.keep("dealt")

    def sleep_and_be_left_behind(self):
        self.ben.child.kill(signal.SIGSTOP)
        self.gran.sees("Ben missing")
        self.keep("asleep")
        play_until(lambda: all(phone.asked == "missing" for phone in self.phones), self.phones)
        self.keep("missing")
        self.gran.taps("Go on without them")
        self.zoe.sees("Gran would go on")
        self.keep("one-would-go-on")
        self.zoe.taps("Go on without them")
        self.gran.sees("agreed to go on without Ben")
        self.ben.child.kill(signal.SIGCONT)
        self.ben.expect("gone on without you")
        self.keep("left-behind")

    def come_back(self):
        self.ben.press("enter")
        self.ben.expect("You ask to play")
        play_until(lambda: "applicant" in (self.gran.asked, self.zoe.asked), self.phones)
        self.keep("asks")
        play_until(lambda: "dealt in again from" in self.ben.watch(), self.phones)
        play_until(lambda: "Your 10 cards" in self.ben.watch(), self.phones)
        self.keep("back")

    def send_zoe_away(self):
        if self.ann.button("^Lend seats").is_visible():
            self.ann.chooses("^Lend seats")
        self.ann.chooses("^Zoë", "^Send Zoë away")
        self.ben.expect("Zoë missing")
        self.gran.sees("Zoë missing")
        self.keep("sent-away")
        link = re.search(r"http://\S+", self.ann.page.locator("#list").inner_text())[0]
        self.zoe.opens(link).types("Zoë")
        self.zoe.chooses("^Yes, that is me")
        self.ann.chooses("^Move Zoë|^Lend Zoë")
        self.zoe.sees("Hello, Zoë|Your \\d+ cards")
        self.keep("let-in-again")
        if self.zoe.button("^Resume").is_visible():
            self.zoe.chooses("^Resume")
        self.ben.expect("All 3 connected")

    def pause_and_restart_the_lender(self):
        self.ben.type("pause")
        for phone in self.phones:
            phone.until(lambda phone=phone: not phone.plays("motion") and phone.asked == "motion")
            self.keep("asked-to-pause")
            phone.taps("Stop for tonight")
        self.ben.expect("STOPPED FOR THE NIGHT")
        self.keep("paused")
        self.site.interrupt()
        self.ben.expect("out of reach")
        self.keep("lender-gone")
        self.site.start()
        for phone in self.phones:
            phone.sees("Still to come: Ben")
        self.keep("lender-back")
        self.ben.type("playon")
        self.ben.expect("Play goes on")
        self.keep("play-goes-on")


def main(pictures):
    with tempfile.TemporaryDirectory() as folder, playwright() as running:
        lan = Lan(4, Path(folder))
        try:
            with (evening := Evening(lan, running, pictures)).ben:
                try:
                    evening.sit_down()
                    evening.sleep_and_be_left_behind()
                    evening.come_back()
                    evening.send_zoe_away()
                    evening.pause_and_restart_the_lender()
                finally:
                    evening.keep("last")
        finally:
            lan.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Whole games on the sealed LAN, with guests who only tap and to whom everything happens.

`python -m tests.web.evening GAME [HANDS]` plays one. With no number of hands it is the whole game.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.lan.network import Lan
from tests.processes import verdict
from tests.web.browser import Site, Tapper, chromium, play_until, playwright, seat_a_guest

LENDER, CONSOLE, PHONES = 1, 2, (3, 4)


def play(lan, running, rules, hands=1000):
    """Play a game, and return its verdict and how many seconds the first guest took to sit down.

    At Gin, a guest plays the lender's desktop page. Otherwise two guests play a console.
    """
    is_gin = rules == "gin"
    site = lan.start(LENDER, "--guests", "--pace", 0, kind=Site, name="Ann")
    ann = Tapper(chromium(running, lan.prefix(LENDER), lan.folder), "desktop").opens(site.url)
    if is_gin:
        ann.chooses("New table")
        ann.sets(Game="Gin Rummy", Deals=str(hands) if hands < 7 else "the whole game")
        ann.chooses("Open the table")
    else:
        table = "--rules", rules, "--hands", hands, "--players", 3, "--give-up-after", 600
        console = lan.start(CONSOLE, "new", *table)
    guests, seated_s = [], []
    for host, name in zip(PHONES[: 2 - is_gin], ("Gran", "<img src=x>"), strict=False):
        guest, began = Tapper(chromium(running, lan.prefix(host), lan.folder)), time.monotonic()
        seat_a_guest(guest, site.guest_url, name, lambda: ann.chooses("^Lend .* a seat"))
        guest.chooses("^Join")
        guest.sees("on Ann's computer")
        guests.append(guest)
        seated_s.append(time.monotonic() - began)
    tappers, gran = [*guests, *[ann] * is_gin], guests[0]

    def play_to_grans_turn():
        play_until(lambda: gran.asked in ("turn", "end"), tappers, pausing=gran)

    def hand():
        gran.page.locator("#room:not([inert]) .held-card").first.wait_for()
        return Counter(
            gran.page.locator("#hand .card").evaluate_all("(a) => a.map(c => c.dataset.card)")
        )

    play_to_grans_turn()
    # A tap that was meant for a May I may have drawn a card, which can still be on its way.
    held = hand()
    gran.set_locked(True)
    tappers[1].sees("not looking")
    gran.set_locked(False)
    gran.page.reload()
    assert hand() >= held
    lan.plug(PHONES[0], False)
    gran.sees("Out of reach")
    lan.plug(PHONES[0], True)
    assert hand() >= held
    gran.plays()
    play_to_grans_turn()
    site.kill()
    gran.sees("Out of reach")
    site.start()
    play_until(lambda: all(tapper.asked == "end" for tapper in tappers), tappers)
    assert not any(tapper.errors for tapper in (ann, *guests))
    assert not (lan.folder / f"home{LENDER}" / "errors.log").exists()
    logs = sorted((lan.folder / f"home{LENDER}").rglob("log.jsonl"))
    logs += [] if is_gin else [console.wait_for("game_over")["log"]]
    assert len(logs) == 3 - is_gin
    return verdict(*logs), seated_s[0]


def main(rules, hands=1000):
    with tempfile.TemporaryDirectory() as folder, playwright() as running:
        lan = Lan(4, Path(folder))
        try:
            result, seated_s = play(lan, running, rules, int(hands))
        finally:
            lan.close()
    print(json.dumps(result), f"\nThe first guest was at the table after {seated_s:.1f} s.")
    return result["verdict"] != "fair"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

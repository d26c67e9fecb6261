"""Plays a real game in Chromium until it is worth a look: python -m docs.page_picture"""

import base64
import tempfile
from pathlib import Path

from tests.web.browser import Site, Tapper, chromium, play_until, playwright, seat_a_guest

_SIDE_BY_SIDE = """
<body style="margin: 0; padding: 16px; display: flex; gap: 24px; align-items: end">
<img src="{}" style="height: 512px; border: 8px solid #222; border-radius: 22px">
<img src="{}" style="height: 512px; border: 8px solid #222; border-radius: 10px">"""


def main() -> None:
    with tempfile.TemporaryDirectory() as home, playwright() as running:
        options = "--home", home, "--interface", "127.0.0.1", "--web-port", 0, "--pace", 0
        site, browser = Site("--guests", "--name", "Ann", *options), chromium(running)
        try:
            ann, gran = Tapper(browser, "desktop").opens(site.url), Tapper(browser)
            ann.taps("New table")
            ann.sets(Bots="2")
            ann.taps("Open the table")
            seat_a_guest(gran, site.guest_url, "Gran", lambda: ann.taps("Lend Gran"))
            gran.taps("^Join")

            def is_worth_a_look() -> bool:
                melds, cards = (gran.page.locator(each).count() for each in (".meld", ".held-card"))
                return melds > 3 and cards > 6 and gran.page.locator(".stock.lit").count() > 0

            play_until(is_worth_a_look, [ann, gran])
            gran.page.wait_for_timeout(600)
            shots = (base64.b64encode(tapper.page.screenshot()).decode() for tapper in (gran, ann))
            both = browser.new_page(viewport={"width": 1196, "height": 560})
            both.set_content(_SIDE_BY_SIDE.format(*(f"data:image/png;base64,{s}" for s in shots)))
            both.screenshot(path=Path(__file__).with_name("page.png"), omit_background=True)
        finally:
            site.kill()


if __name__ == "__main__":
    main()

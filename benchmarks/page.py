"""The page: its first load, the answer to a tap, and the memory of a lender with seven guests.

The lender and six guests let their stand-ins play, while the seventh guest taps in Chromium.
"""

import re
import tempfile
from pathlib import Path

from benchmarks.measure import percentile, report, unit_s
from tests.web.browser import Site, Tapper, chromium, playwright, seat_a_guest

_GUESTS, _TAPS = 7, 200
# This times each tap, from the finger's lifting until the program's answer has been drawn.
_STOPWATCH = """
window.waits = [];
const {send} = WebSocket.prototype;
const sent = new WeakMap();
let tappedAt = 0, awaited = 0;
addEventListener("pointerup", (event) => { tappedAt = event.timeStamp; }, true);
WebSocket.prototype.send = function (text) {
    if (!sent.has(this)) this.addEventListener("message", ({data}) => {
        if (!awaited || JSON.parse(data).heard < awaited) return;
        const began = tappedAt;
        awaited = 0;
        requestAnimationFrame(() => waits.push(performance.now() - began));
    });
    sent.set(this, (sent.get(this) ?? 0) + 1);
    const isTap = JSON.parse(text).kind !== "look" && performance.now() - tappedAt < 500;
    if (isTap) awaited = sent.get(this);
    send.call(this, text);
};
"""
_LOADED = """() => performance.getEntries()
    .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""


def _peak_mb(site: Site) -> float:
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1000


def _steps_away(tapper: Tapper) -> None:
    tapper.page.locator(".held-card").first.wait_for(timeout=120_000)
    tapper.taps("^Menu$", "^Away$")
    tapper.sees("YOU ARE AWAY")
    tapper.context.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as home, playwright() as running:
        options = "--home", home, "--interface", "127.0.0.1", "--web-port", 0, "--port", 0
        site, browser = Site("--guests", "--name", "Ann", *options), chromium(running)
        try:
            ann = Tapper(browser, "desktop").opens(site.url)
            ann.taps("New table")
            ann.sets(Players=str(_GUESTS + 1))
            ann.taps("Open the table", "I'm ready")
            *others, gran = guests = [Tapper(browser) for _ in range(_GUESTS)]
            gran.page.add_init_script(_STOPWATCH)
            for number, guest in enumerate(guests):
                seat_a_guest(guest, site.guest_url, f"G{number}", lambda: ann.taps("^Lend G"))
                guest.taps("^Join", "I'm ready")
            loaded_kb = gran.page.evaluate(_LOADED) / 1000
            for tapper in (ann, *others):
                _steps_away(tapper)
            gran.page.evaluate("waits.length = 0")
            for _ in range(20 * _TAPS):
                if not gran.plays() and (cards := gran.page.locator(".held-card")).count():
                    gran.touch(cards.first)
                gran.page.wait_for_timeout(250)
                if len(waits := gran.page.evaluate("waits")) >= _TAPS:
                    break
            peak_mb = _peak_mb(site)
        finally:
            site.kill()
    middle, slow = percentile(waits, 50), percentile(waits, 95)
    figure = f"{slow:.0f} ms, {slow / 1000 / unit_s():,.0f} M; median {middle:.0f} ms"
    report(f"A tap is answered, 95th percentile of {len(waits)}", figure)
    report("The first load", f"{loaded_kb:.0f} kB")
    report("Peak memory, lending seven seats", f"{peak_mb:.0f} MB")


if __name__ == "__main__":
    main()

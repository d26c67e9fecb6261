"""The browser draws a frame of each kind of state that the storms and the walk have reached."""

from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from p2p_rummy.web.frames.shapes import PageFrame
from tests.people import reach
from tests.people.walk_home import page_frames
from tests.web.browser import SIZES
from tests.web.screens import Viewer

_READ = """() => {
    const {scrollWidth, clientWidth} = document.documentElement;
    const shown = (part) => part.checkVisibility();
    const buttons = [...document.querySelectorAll("[data-line]")].filter(shown);
    return {
        text: document.body.textContent,
        lines: buttons.map((button) => button.dataset.line),
        cells: [...document.querySelectorAll("#page tr")].map((row) => row.cells.length),
        isTooWide: scrollWidth > clientWidth,
    };
}"""


def faults_in(frame, drawn):
    box, listed = frame.get("box"), frame.get("list")
    words = [box["title"], *(s["text"] for s in box["text"] if "card" not in s)] if box else []
    words += [listed["title"], listed["text"]] if listed else []
    sheets = [block for block in frame["page"] if isinstance(block, dict)]
    rows = [row for sheet in sheets for row in (sheet["headings"], *sheet["rows"])]
    yield from ["its sheets have other columns"] * (list(map(len, rows)) != drawn["cells"])
    offered = box["buttons"] if box else [row for row in listed["rows"] if "answers" not in row]
    yield from (f"it lacks '{text}'" for text in words if text not in drawn["text"])
    yield from (f"no button for {b['line']}" for b in offered if b["line"] not in drawn["lines"])
    yield from ["it is too wide"] * drawn["isTooWide"]


@pytest.mark.slow
@pytest.mark.timeout(900)  # Nearly a thousand drawings, perhaps on a busy machine
def test_each_frame_is_drawn_with_its_words_and_its_buttons(chromium, make_site, tmp_path):
    with ThreadPoolExecutor(1) as apart:  # Playwright has this thread's event loop.
        frames = reach.kept() | apart.submit(page_frames, tmp_path / "walk").result()
    url, found = make_site().url, []
    for size in SIZES:
        viewer = Viewer(chromium, url, size)
        for kind, frame in frames.items():
            viewer.shows(frame)
            faults = faults_in(frame, viewer.page.evaluate(_READ))
            found += [f"{kind}, on a {size}: {fault}" for fault in faults]
        assert not viewer.errors and all(sent["kind"] != "drawn" for sent in viewer.sent)
    assert len(frames) > 150 and found == []


def test_each_kept_frame_is_of_the_type_that_the_page_is_sent():
    """If not, convert the file, or delete it and run the storms with --keep."""
    kept = msgspec.json.decode(msgspec.json.encode(reach.kept()), type=dict[str, PageFrame])
    assert len(kept) > 150

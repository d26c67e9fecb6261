"""The browser draws a frame of each kind of state that the storms and the walk have reached."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.people import reach
from tests.people.storm import weather
from tests.people.walk_home import page_frames
from tests.web.browser import SIZES
from tests.web.screens import Viewer

pytestmark = pytest.mark.slow
_READ = """() => {
    const {scrollWidth, clientWidth} = document.documentElement;
    const shown = (part) => part.checkVisibility();
    const buttons = [...document.querySelectorAll("[data-line]")].filter(shown);
    return {
        text: document.body.textContent,
        lines: buttons.map((button) => button.dataset.line),
        isTooWide: scrollWidth > clientWidth,
    };
}"""


def faults_in(frame, drawn):
    box, listed = frame.get("box"), frame.get("list")
    words = [box["title"], *(s["text"] for s in box["text"] if "card" not in s)] if box else []
    words += [listed["title"], listed["text"]] if listed else []
    offered = box["buttons"] if box else [row for row in listed["rows"] if "answers" not in row]
    yield from (f"it lacks '{text}'" for text in words if text not in drawn["text"])
    yield from (f"no button for {b['line']}" for b in offered if b["line"] not in drawn["lines"])
    yield from ["it is too wide"] * drawn["isTooWide"]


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


def fields_of(part, path=""):
    if isinstance(part, dict):
        return {
            path,
            *(f for key, value in part.items() for f in fields_of(value, f"{path}.{key}")),
        }
    return {f for item in part for f in fields_of(item, path)} if isinstance(part, list) else {path}


def test_the_kept_frames_have_every_field_that_fresh_ones_have():
    """If not, make them again: delete the file, and run the storms with --keep."""
    for seed in range(1, 6):
        weather(seed)
    assert fields_of(list(reach.frames.values())) <= fields_of(list(reach.kept().values()))

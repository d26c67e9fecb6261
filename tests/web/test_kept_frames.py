"""The browser draws a frame of each kind of state that the storms and the walk have reached."""

import pytest

from tests.people import reach
from tests.people.storm import weather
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


@pytest.mark.parametrize("size", SIZES)
def test_each_kept_frame_is_drawn_with_its_words_and_its_buttons(chromium, make_site, size):
    viewer, found = Viewer(chromium, make_site().url, size), []
    for kind, frame in (frames := reach.kept()).items():
        viewer.shows(frame)
        found += [f"{kind}: {fault}" for fault in faults_in(frame, viewer.page.evaluate(_READ))]
    assert len(frames) > 100 and not viewer.errors and found == []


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

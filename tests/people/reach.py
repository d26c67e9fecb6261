"""Which kinds of question and notice the storms have reached, and a frame of each kind of state.

A kind of question is a place in the source that makes one, and a kind of notice is its class. So a
new one is on the list as soon as it is written.
"""

import ast
import json
import re
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import p2p_rummy
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.notices import Notice, Trouble
from p2p_rummy.player.company.reminders import Reminder
from p2p_rummy.player.questions.question import Question
from p2p_rummy.words.viewer import ENGLISH, viewer
from tests.people.fronts import Page
from tests.words.test_catalogue import kinds_of

KEPT = Path(__file__).with_name("frames.jsonl")
_SOURCE = Path(p2p_rummy.__file__).parent
_MAKERS = Question, Reminder
# The storms have no disk or network. The walk goes to the menus, and tests/node has the rest.
_OUTSIDE = "player/evening/", "node/", "net/", "web/", "cli/"

reached = set()
noticed = set()
frames = {}


def places():
    """Return each place in the source that makes a question or a reminder."""
    found, names = set(), {"ask", *(maker.__name__ for maker in _MAKERS)}
    for path in _SOURCE.rglob("*.py"):
        if not (name := path.relative_to(_SOURCE).as_posix()).startswith(_OUTSIDE):
            functions = (n for n in ast.walk(ast.parse(path.read_bytes())) if hasattr(n, "returns"))
            calls = (n for f in functions for n in ast.walk(f) if isinstance(n, ast.Call))
            found |= {(name, c.lineno) for c in calls if getattr(c.func, "id", "") in names}
    return found


def never_reached():
    seen = {(Path(path).relative_to(_SOURCE).as_posix(), line) for path, line in reached}
    kinds = sorted(kind.__name__ for kind in set(kinds_of(Notice)) - noticed - {Trouble})
    return [*(f"{name}:{line}" for name, line in sorted(places() - seen)), *kinds]


@contextmanager
def watching():
    def noting(make):
        def new(cls, *args, **values):
            for frame in (caller := sys._getframe(1), caller.f_back):  # `ask` makes one for others
                if frame.f_code.co_filename.startswith(str(_SOURCE)):
                    reached.add((frame.f_code.co_filename, frame.f_lineno))
            return make(cls, *args, **values)

        return staticmethod(new)

    def take(effects, take=Effects.take):
        noticed.update(map(type, effects.notices))
        return take(effects)

    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(Effects, "take", take))
        for maker in _MAKERS:
            stack.enter_context(mock.patch.object(maker, "__new__", noting(maker.__new__)))
        yield


def note(front):
    if isinstance(front, Page) and viewer().language == ENGLISH:
        frames.setdefault(kind_of(front.seen), front.seen)


def kind_of(frame):
    """Name a state by what decides its look: the parts on the felt, the box, and what covers it."""
    box, table = frame["box"], frame["table"]
    parts = [part for part in ("lobby", "scores", "seats", "hand") if part in table]
    if frame["page"]:
        first = next(filter(None, frame["page"]))
        heading = first["headings"][0] if isinstance(first, dict) else first
        return f"page: {_shape(heading[0]['text'])}"
    title = re.sub(r"^.* (IS BACK|HAS ARRIVED)$|:.*", r"\1", box["title"])
    is_a_turn = box["kind"] in ("turn", "which", "doubt") or "LESSON" in title
    verbs = [] if is_a_turn else sorted({b["line"].split()[0] for b in box["buttons"][:2]})
    extras = {"spread": table.get("piles", {}).get("isSpread") and is_a_turn, "note": box["note"]}
    extras["message"] = frame["message"] and is_a_turn
    marks = [name for name, has in extras.items() if has]
    return " ".join([f"{box['kind']}:", title, *verbs, "|", *parts, *marks])


def _shape(heading):
    return re.sub(r"\d.*|^(?:.* )?(?:Rummy|Rum|Rommé|Kalooki|Gin)$", "", heading).strip() or "rules"


def keep():
    """Add the frames of this run to the file of those that the browser's tests draw."""
    lines = (
        json.dumps([kind, f], ensure_ascii=False) for kind, f in sorted((kept() | frames).items())
    )
    KEPT.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def kept():
    return dict(map(json.loads, KEPT.read_bytes().splitlines())) if KEPT.exists() else {}

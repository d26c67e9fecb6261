"""What the walker walks: a home with some of everything stored, and tables nearby.

No game is played and nothing is sent. Where a menu would take a seat, its plan is noted instead.
"""

import asyncio
import json
import os
import re
import shutil
from contextlib import ExitStack, nullcontext
from pathlib import Path
from unittest import mock

from msgspec.structs import replace

from p2p_rummy.net.directory import Listing
from p2p_rummy.node.plans import LentBy, Options
from p2p_rummy.peer.messages import Advert
from p2p_rummy.player.evening import new_table
from p2p_rummy.player.evening.evening import evening
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.rules.house.build import preset
from p2p_rummy.store.addresses import Visit, remember_visit
from p2p_rummy.store.home import Home
from p2p_rummy.store.people import PEOPLE
from p2p_rummy.store.record import Namesakes, settle_names
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.words.messages import say
from p2p_rummy.words.viewer import ENGLISH, viewing
from tests.people.fronts import Page
from tests.people.walk import Walker
from tests.people.walk_rules import disagreement

_GAMES = Path(__file__).parents[1] / "fixtures" / "v3" / "ann" / "games"
_FINISHED, _UNFINISHED = _GAMES / "0045de378c417635-eef494", _GAMES / "aee2dbf64ed7348c-7565a0"
SAVED_RULES = ">", "back", "The rules that Grandmother brought from Shanghai"


def stock(home):
    # A game's folder is named for its table and its seat, so only the former may differ.
    for n, game in enumerate([_FINISHED, *[_UNFINISHED] * 4]):
        copy = home.games_path / (f"{n:02}{game.name[2:]}" if n else game.name)
        shutil.copytree(game, copy)
        os.utime(copy / "log.jsonl", (1e9 + 3600 * n,) * 2)
    for game in home.games():
        game.audit()
    for name in SAVED_RULES:
        Rulebook(home).save(replace(preset("gin"), name=name))
    (home.path / "rules" / "broken.toml").write_text("packs = ")
    (home.path / PEOPLE).write_text(json.dumps({"people": {"Ben": "1f2e 3d4c", "quit": "5b6a"}}))
    settle_names(home, Namesakes("1f2e 3d4c", "Ben", "Benny", True))
    if not home.is_lent:
        for port in (1, 2):
            remember_visit(home, Visit(f"127.0.0.1:{port}", "Ben's table"))


class _Nearby:
    """It stands in for the directory, which would also list the tables of other tests."""

    problems, stays_empty = (), False
    _open = Advert("a" * 16, bytes(32), "Kitchen", "500 Rum", ("Cy", "Di"), True, False, False, "")
    _playing = replace(_open, id="b" * 16, name="Porch", open=False, started=True, free=(3,))
    tables = Listing(_open, ()), Listing(_playing, ())

    def look_at(self, addresses):
        pass

    def look_again(self):
        pass


class Walk:
    def __init__(self, folder, kind, is_guest=False, hasty=False, language=ENGLISH):
        self.home, self._downloads = Home(folder / "home", is_guest), folder / "Downloads"
        self._downloads.mkdir(parents=True)
        stock(self.home)
        settings = replace(self.home.settings(), name="Ann")
        self.front = kind(Preferences(settings, self.home.save_settings, Rulebook(self.home).keep))
        viewer = self.front.manners.viewer._replace(language=language, is_guest=is_guest)
        self.front.manners = self.front.manners._replace(viewer=viewer)
        self._lender = LentBy("Zoe", Home(folder / "lender")) if is_guest else None
        self.plans, self.frames, self._draft = [], {}, None
        self.walker = Walker(self.front, self._evening, self._check_the_rules, self._keep, hasty)

    def run(self):
        stand_ins = {
            "platformdirs.user_downloads_path": lambda: self._downloads,
            "p2p_rummy.net.directory.Directory": lambda *_: nullcontext(_Nearby()),
            "p2p_rummy.node.finding.find_tables": lambda *_: asyncio.Event().wait(),
            "p2p_rummy.player.evening.evening.running_errands": lambda *_: nullcontext(),
            "p2p_rummy.player.evening.games.play_games": self._note_the_plan,
            "p2p_rummy.player.evening.new_table.fill_in": self._noting_the_draft(new_table.fill_in),
            "p2p_rummy.player.evening.past._GAMES_A_PAGE": 2,
        }
        if self.front.manners.viewer.language != ENGLISH:
            # "ASCII only" would leave nothing of the made-up language to read.
            stand_ins["p2p_rummy.console.front.plain.to_ascii"] = str
        with viewing(self.front.manners.viewer), ExitStack() as stack:
            for name, stand_in in stand_ins.items():
                stack.enter_context(mock.patch(name, stand_in))
            asyncio.run(self.walker.walk())
        return self

    def _evening(self):
        options = Options(self.home, self.front.preferences.settings.name, lender=self._lender)
        return evening(self.front, None, options, lambda _: None)

    async def _note_the_plan(self, front, plan, *_):
        self.plans.append(plan)
        return say("You have left that table.")

    def _noting_the_draft(self, fill_in):
        async def noting(front, draft):
            self._draft = draft
            await fill_in(front, draft)
            self._draft = None

        return noting

    def _check_the_rules(self, title, asks, answer):
        if self._draft and (played := disagreement(self._draft.unchecked, title, asks, answer)):
            name = self._draft.start.name
            self.walker.faults.append(f"{name}, {title}: '{asks}' reads '{answer}', but {played}")

    def _keep(self, kind):
        if isinstance(self.front, Page):
            name = "-".join(re.findall(r"\w+", kind.lower().replace(">", "arrow")))
            self.frames.setdefault(name, self.front.seen)


def page_frames(folder):
    """Return one frame of the page for each kind of screen that a walk reaches, by its name."""
    frames = {}
    for who in ("guest", "owner"):
        frames |= Walk(folder / who, Page, is_guest=who == "guest", hasty=True).run().frames
    return frames

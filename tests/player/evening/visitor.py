"""A front with no terminal: it reads the scene that is on show, and sends it lines."""

import asyncio
import os
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from p2p_rummy.console.sheets import read_out
from p2p_rummy.node.plans import Options
from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.player.evening.evening import evening
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.store.home import Home
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.words.lines import as_text
from tests.player.staging import MANNERS


def own_home(name=""):
    return Home(Path(os.environ["P2P_RUMMY_HOME"] + name))


class Visitor:
    def __init__(self, home, manners=MANNERS):
        self.home, self.manners, self.scene, self.farewells = home, manners, None, []
        self.preferences = Preferences(home.settings(), home.save_settings, Rulebook(home).keep)

    def show(self, scene):
        self.scene = scene

    def changed(self):
        pass

    @property
    def choices(self):
        return {as_text(c.label): c.command for c in self.scene.question().choices}

    @property
    def text(self):
        """All that a front could draw of the scene's question and its dialogue."""
        question, dialogue = self.scene.question(), self.scene.dialogue
        lines = map(as_text, [question.text, dialogue.message, *read_out(dialogue.page)])
        notes = map(as_text, self.scene.notes()) if self.scene.kind == "list" else ()
        return "\n".join([as_text(question.title), *lines, *self.choices, *notes])

    async def until(self, holds):
        for _ in range(3000):
            await asyncio.sleep(0.01)
            if self.flow.done():
                self.flow.result()
            if self.scene and holds():
                return
        raise AssertionError(f"it never came. On show is: {self.text}")

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def chooses(self, *labels):
        for label in labels:
            await self.until(lambda label=label: any(c.startswith(label) for c in self.choices))
            command = next(c for text, c in self.choices.items() if text.startswith(label))
            assert self.scene.enter(command), self.text

    async def types(self, asked, line):
        await self.sees(asked)
        self.scene.enter(line)


@asynccontextmanager
async def visit(name="Gran", plan=None, home=None, **manners):
    front = Visitor(home or own_home(), MANNERS._replace(**manners))
    options = Options(front.home, name, "127.0.0.1", port=0)
    front.flow = asyncio.create_task(evening(front, plan, options, front.farewells.append))
    try:
        yield front
    finally:
        front.flow.cancel()
        with suppress(asyncio.CancelledError, Quitting):
            await front.flow

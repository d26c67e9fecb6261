"""A walk through every menu and form, by someone who knows none of them.

The walker presses each row of each screen, gives each answer to each question, and types a word at
each prompt. It goes depth first, and comes up by Back. A row that leads up by itself, as "Delete"
or "Deal" does, unwinds the walk to there, and the walker comes down again for what is left.

On its first round it says no wherever it is asked whether it means something, so that all that is
stored is there to be reached. On the second it goes back to those places, and says yes.

It looks behind the front only to learn when the program has finished thinking, and whether a
scene is a list at all.
"""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress

from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.words.lines import in_english
from tests.people.walk_readers import READERS, Fault

WORD = "Exit"  # It is typed at every prompt, since it is also a command.
_MOST_PRESSES = 3000


class _LedUp(Exception):
    """The screen on show is no longer the one being walked, but one above it."""


def kind_of(menu):
    return re.sub(r"\d+", "N", menu.title) + (" (typed)" if menu.is_typed else "")


def _place_of(menu):
    return menu.title, menu.is_typed


class Walker:
    """`begin` makes the flow of an evening on the front. It is called again after each Quit.

    A `hasty` walker gives only one answer to each question.
    """

    def __init__(self, front, begin, on_answer, on_sight=lambda kind: None, hasty=False):
        self._front, self._begin, self._reader = front, begin, READERS[type(front)](front)
        self._on_answer, self._on_sight, self._hasty = on_answer, on_sight, hasty
        self.faults, self.kinds = [], set()
        self.rows_seen = defaultdict(set)  # by the kind of screen
        self._above = []  # the screens on the way down to the one being walked, and that one
        self._done, self._declined = set(), []  # paths, each the names of the rows that lead there
        self._leads_up = set()  # rows that are best left until last
        self._asked = {}  # whether each row that has been tried is a question
        self._answers, self._yet_to_walk_under = {}, {}  # lists of answers, by their question
        self._says_yes, self._presses = False, 0

    @property
    def latin(self):
        """Each word in Latin letters that has been shown, with the first line that had it."""
        return self._reader.latin

    async def walk(self):
        self._flow = asyncio.create_task(self._begin())
        try:
            await self._visit(await self._settle(), ())
            self._done -= {path[:n] for path in self._declined for n in range(len(path) + 1)}
            self._says_yes = True
            await self._visit(await self._settle(), ())
        finally:
            self._flow.cancel()
            with suppress(asyncio.CancelledError, Quitting):
                await self._flow

    async def _settle(self):
        """Wait for a list that asks something. Read and leave whatever else comes on the way."""
        front, waited_at = self._front, None
        async with asyncio.timeout(120):
            while True:
                await asyncio.sleep(0.001)
                scene = front.scene
                if self._flow.done():
                    with suppress(Quitting):
                        self._flow.result()
                    self._flow = asyncio.create_task(self._begin())
                elif scene and scene.kind != "list":
                    if scene is not waited_at:
                        self._glance(scene.kind)
                        front.type("quit")
                    waited_at = scene
                elif scene and not scene.is_answered:
                    if in_english(scene.text).startswith("One moment"):
                        if scene is not waited_at:
                            self._glance("waiting")
                        waited_at = scene
                    elif scene.dialogue.page:
                        self._glance(f"{in_english(scene.title)} (page)").bright.press()
                    else:
                        return self._read()

    def _glance(self, kind):
        sight = self._front.look()
        self._reader.understand(sight.text)
        self.kinds.add(kind)
        self._on_sight(kind)
        return sight

    def _read(self):
        menu = self._reader.read()
        names = [row.name for row in menu.rows]
        if len(set(names)) < len(names):
            raise Fault(f"{menu.title} has rows that can't be told apart: {names}")
        self.kinds.add(kind := kind_of(menu))
        self.rows_seen[kind].update(names)
        self._on_sight(kind)
        return menu

    async def _visit(self, menu, path):
        """Do all that can be done on this screen and below it, and end on it."""
        self._above.append(menu)
        try:
            if menu.is_typed:
                await self._type(menu, path)
            elif self._is_to_be_declined(menu):
                self._declined.append(path)
            else:
                await self._fill_in(menu, path)
        finally:
            self._above.pop()

    def _is_to_be_declined(self, menu):
        """Within a form, nothing that is stored is at stake."""
        asks = menu.title.endswith("?") and menu.rows[0].name == "Back"
        return asks and not self._says_yes and not any(above.is_form for above in self._above)

    async def _type(self, menu, path):
        if (*path, WORD) not in self._done:
            self._done.add((*path, WORD))
            self._front.type(WORD)
            if WORD not in (then := await self._settle()).text:
                self.faults.append(f"{menu.title}: '{WORD}' was typed, and is not shown")
            await self._go_on(menu, then, (*path, WORD))

    async def _fill_in(self, menu, path):
        questions = self._answer_all(menu, path)
        # A first question with words for answers, such as the game, may change all that is below.
        first = next(iter(questions), None)
        answers = self._answers.get((kind_of(menu), first), [])
        if not self._hasty and not any(map(str.isdecimal, answers)):
            waiting = self._yet_to_walk_under.setdefault(first, answers.copy())
            while answers and waiting:
                self._reader.give(first, waiting[0])
                await self._press_all((*path, waiting[0]), questions)
                del waiting[0]
        await self._press_all(path, questions)
        # One answer is left changed, for the sake of the rows above that come only with a change.
        if first and (row := self._read().row(first)):
            with suppress(Fault):  # It has been noted already.
                next(self._reader.each_answer(row, every=False))

    def _answer_all(self, menu, path):
        """Return the names of the rows that are questions."""
        questions = []
        for name in [row.name for row in menu.rows if menu.is_form]:
            # Of pages that are alike and side by side, such as the deals, one will do.
            asked = (*path[:-1], kind_of(menu), name)
            try:
                if asked not in self._asked and (row := self._reader.read().row(name)):
                    self._asked[asked] = True  # So it stays, should trying it end in a fault.
                    self._asked[asked] = self._reader.is_question(row)
                    if self._asked[asked]:
                        self._answer(menu, row)
            except Fault as fault:
                self.faults.append(f"{' > '.join(path)}: {fault}")
            questions += [name] * self._asked.get(asked, False)
        return questions

    def _answer(self, menu, row):
        key, given = (kind_of(menu), row.name), []
        for answer in self._reader.each_answer(row, not self._hasty and key not in self._answers):
            self._on_answer(menu.title, row.name, answer)
            given.append(answer)
        self._answers.setdefault(key, given)

    async def _press_all(self, path, questions):
        turned = set()
        while True:
            menu = self._read()
            rows = {
                row.name.partition(": ")[0]: row for row in menu.rows if row.name not in questions
            }
            # A row that turns the page is pressed again on each new page.
            page = tuple(rows)
            left = [name for name in rows if (*path, name) not in self._done]
            left = [name for name in left if (name, page) not in turned]
            if not left:
                return
            name = min(left, key=lambda name: (kind_of(menu), name.split()[0]) in self._leads_up)
            if menu.is_form and self._reader.is_question(rows[name]):
                questions = [*questions, name]  # It has come with another answer.
                continue
            self._presses += 1
            assert self._presses < _MOST_PRESSES, f"The walk goes round in circles at {path}."
            self._reader.press(rows[name])
            then = await self._settle()
            if _place_of(then) == _place_of(menu):
                turned.add((name, page))
            elif self._is_above(then):
                self._leads_up.add((kind_of(menu), name.split()[0]))
                self._done.add((*path, name))
            await self._go_on(menu, then, (*path, name))

    def _is_above(self, menu):
        return _place_of(menu) in map(_place_of, self._above[:-1])

    async def _go_on(self, menu, then, path):
        """Walk whatever new screen has come, and come back to `menu`."""
        if _place_of(then) != _place_of(menu) and not self._is_above(then):
            with suppress(_LedUp):
                await self._visit(then, path)
                self._done.add(path)
                self._front.back()
                if _place_of(await self._settle()) not in map(_place_of, self._above):
                    raise Fault(f"Back does not lead up from {' > '.join(path)}")
            then = self._read()
        if _place_of(then) != _place_of(menu):
            raise _LedUp

"""What a table needs from outside itself: looking back, a form, and the lending page."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from p2p_rummy.errors import RummyError
from p2p_rummy.node.plans import Options
from p2p_rummy.peer.requests import ChangeRules, SetReady
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.evening.layers import Layers
from p2p_rummy.player.evening.lending import Lending
from p2p_rummy.player.evening.looking_back import check_game, replay_game, save_game_page
from p2p_rummy.player.evening.tallying import tally_page
from p2p_rummy.player.front import Front
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.table import TableScene
from p2p_rummy.report.review import Review, headline, paragraphs
from p2p_rummy.rules.catalogue import FullRules
from p2p_rummy.words.lines import Line, Part, line, styled
from p2p_rummy.words.messages import say

_DEEDS = {"check": check_game, "replay": replay_game, "savepage": save_game_page}


class TableWithRecords(TableScene):
    """A table that can also run the commands that need the disk, or a scene of their own."""

    def __init__(
        self,
        player: LocalPlayer,
        log: Path,
        options: Options,
        layers: Layers,
        lending: Lending | None,
    ) -> None:
        super().__init__(player)
        player.log = "" if options.lender else str(log)
        self._path, self._options, self._home = log, options, options.home
        self._layers, self._changed, self._lending = layers, layers.bottom.changed, lending
        self._fetching: asyncio.Task[None] | None = None

    @property
    def saved_game(self) -> str:
        return "" if self.player.snapshot.done else self._path.parent.name

    def enter(self, text: str) -> bool:
        is_taken = super().enter(text)
        self._fetch_what_is_wanted()
        return is_taken

    def follow(self, snapshot: Snapshot) -> bool:
        if is_new := super().follow(snapshot):
            self._fetch_what_is_wanted()
            self._changed()
        return is_new

    def _fetch_what_is_wanted(self) -> None:
        if self._lending and "lending" in self.player.wanted_pages:
            self.player.wanted_pages.remove("lending")
            self._lending.show_page()
        if "rules form" in self.player.wanted_pages:
            self.player.wanted_pages.remove("rules form")
            self._layers.cover("rules form", self._change_the_rules)
        for wanted in [page for page in self.player.wanted_pages if page in _DEEDS]:
            self.player.wanted_pages.remove(wanted)
            self._layers.cover(wanted, partial(self._look_back, wanted))
        if self.player.wanted_pages and not self._fetching:
            self._fetching = asyncio.create_task(self._fetch())

    async def _look_back(self, deed: str, front: Front) -> None:
        self.dialogue.show(await _DEEDS[deed](front, self._home, self._path))

    async def _change_the_rules(self, front: Front) -> None:
        from p2p_rummy.player.evening.new_table import NewTableForm

        if charter := self.player.snapshot.charter:
            self.player.request(SetReady(False))  # There must be no deal behind the form.
            form = NewTableForm(front, self._options, solo=False)
            if plan := await form.change(
                charter.rules, charter.hands, lambda: self.player.snapshot.charter
            ):
                assert isinstance(plan.rules, FullRules)
                self.player.request(ChangeRules(plan.rules, plan.hands))

    async def _fetch(self) -> None:
        def tell(text: Part) -> None:
            self.dialogue.tell(text)
            self._changed()

        try:
            if self.player.wanted_pages[0] == "tally":
                self.dialogue.show(await tally_page(self._home, tell))
            else:
                self.dialogue.show(await review_page(self._path, self.player.snapshot.seat, tell))
            self.dialogue.clear_message()
        except RummyError as error:
            self.dialogue.refuse(error.fact)
        finally:
            del self.player.wanted_pages[0]
            self._fetching = None
        self._fetch_what_is_wanted()
        self._changed()


class _ReviewUnwanted(Exception):
    """A thread can't be cancelled, so this is raised in it to stop a review that nobody awaits."""


async def review_page(log: Path, seat: int, tell: Callable[[Part], None]) -> list[Line]:
    """Return the review of a seat's play, and report its progress to `tell` meanwhile.

    Raise RummyError if the game can't be reviewed.
    """
    loop, size = asyncio.get_running_loop(), max(log.stat().st_size if log.is_file() else 0, 1)
    read, is_wanted = 0, True

    def on_read(more: int) -> None:
        nonlocal read
        if not is_wanted:
            raise _ReviewUnwanted
        before, read = read, read + more
        # Progress is told at the first line, and then after each fifth of the file.
        if not before or (5 * read // size > 5 * before // size and read < size):
            progress = say("Going over the game: {percent}%", percent=5 * read // size * 20)
            loop.call_soon_threadsafe(tell, progress)

    try:
        review = await asyncio.to_thread(Review, log, seat, on_read)
    finally:
        is_wanted = False
    (coverage,), *mistakes = paragraphs(review)
    page = [styled(headline(review), "title"), line(coverage)]
    for first, *rest in mistakes:
        page += [[], styled(first, "title"), *(line("  ", text) for text in rest)]
    return page

"""The pages that come from the disk: a game's review, and the tally."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from p2p_rummy.errors import RummyError
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.evening.lending import Lending
from p2p_rummy.player.lines import Line, line, styled
from p2p_rummy.player.player import Player
from p2p_rummy.player.table import TableScene
from p2p_rummy.report.review import Review, headline, paragraphs
from p2p_rummy.report.tally import tally, tally_lines
from p2p_rummy.store.home import Home


class TableWithRecords(TableScene):
    """A table that can also run the commands that need more than a table: review, tally, lend."""

    def __init__(
        self,
        player: Player,
        log: Path,
        home: Home,
        changed: Callable[[], None],
        lending: Lending | None = None,
    ) -> None:
        super().__init__(player, str(log))
        self._lending = lending
        self._path, self._home, self._changed = log, home, changed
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
        if self.player.wanted_pages and not self._fetching:
            self._fetching = asyncio.create_task(self._fetch())

    async def _fetch(self) -> None:
        def tell(text: str) -> None:
            self.dialogue.tell(text)
            self._changed()

        try:
            if self.player.wanted_pages[0] == "tally":
                self.dialogue.show(await tally_page(self._home))
            else:
                self.dialogue.show(await review_page(self._path, self.player.snapshot.seat, tell))
            self.dialogue.clear_message()
        except RummyError as error:
            self.dialogue.refuse(str(error))
        finally:
            del self.player.wanted_pages[0]
            self._fetching = None
        self._fetch_what_is_wanted()
        self._changed()


async def tally_page(home: Home) -> list[Line]:
    """Return the page of games and wins for each person.

    The counting is done in a thread, since the referee may have to go over a doubtful game.
    """
    try:
        totals = await asyncio.to_thread(lambda: tally(home.games()))
    except RummyError as error:
        return [line(str(error))]
    return [styled("Tally", "title"), *map(line, tally_lines(totals))]


class _Abandoned(Exception):
    """A thread can't be cancelled, so this is raised in it to stop a review that nobody awaits."""


async def review_page(log: Path, seat: int, tell: Callable[[str], None]) -> list[Line]:
    """Return the review of a seat's play, and report its progress to `tell` meanwhile.

    Raise RummyError if the game can't be reviewed.
    """
    loop, size = asyncio.get_running_loop(), max(log.stat().st_size if log.is_file() else 0, 1)
    read, is_wanted = 0, True

    def on_read(more: int) -> None:
        nonlocal read
        if not is_wanted:
            raise _Abandoned
        before, read = read, read + more
        # Progress is told at the first line, and then after each fifth of the file.
        if not before or (5 * read // size > 5 * before // size and read < size):
            loop.call_soon_threadsafe(tell, f"Going over the game: {5 * read // size * 20}%")

    try:
        review = await asyncio.to_thread(Review, log, seat, on_read)
    finally:
        is_wanted = False
    (coverage,), *mistakes = paragraphs(review)
    page = [styled(headline(review), "title"), line(coverage)]
    for first, *rest in mistakes:
        page += [[], styled(first, "title"), *(line("  ", text) for text in rest)]
    return page

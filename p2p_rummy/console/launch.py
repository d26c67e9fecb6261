"""An evening at the console: from the way in to a table, and on to the next."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from p2p_rummy.console import way_in
from p2p_rummy.console.chooser import Chooser, Quit
from p2p_rummy.console.fronts import make_front
from p2p_rummy.console.return_match import ReturnMatch
from p2p_rummy.console.scene import Front
from p2p_rummy.console.table_scene import TableScene
from p2p_rummy.errors import RummyError
from p2p_rummy.node.opening import (
    Errand,
    FindTable,
    NewTable,
    Resume,
    join_table,
    open_table,
    resume_game,
)
from p2p_rummy.node.pump import Node
from p2p_rummy.node.sitting import Options, Sitting
from p2p_rummy.peer.guest import TurnedAway


async def play(errand: Errand | None, options: Options, plain: bool, ascii_only: bool) -> None:
    options.home.prepare()
    evening = _Evening(make_front(options.home, plain, ascii_only), options)
    # A saved game that can't be opened is reported before the screen is taken over.
    first = resume_game(errand, options) if isinstance(errand, Resume) else errand
    with suppress(Quit):
        await evening.front.run(evening.run(first))
    if evening.farewell:
        print(evening.farewell)


class _Evening:
    def __init__(self, front: Front, options: Options) -> None:
        self.front, self._options = front, options
        self.farewell = ""
        self._return_match: ReturnMatch | None = None

    async def run(self, wanted: Errand | Sitting | None) -> None:
        front, news = self.front, ""
        from_menu = wanted is None
        if not self._options.name and not isinstance(wanted, Sitting):
            self._options = replace(self._options, name=await way_in.remember_name(front))
        while True:
            try:
                if wanted is None:
                    wanted, news, from_menu = await self._menu(news), "", True
                elif not isinstance(wanted, Sitting):
                    wanted = await self._take_place(wanted)
                elif (wanted := await self._sit(wanted)) is None:
                    return
            except RummyError as error:
                table_closed = isinstance(error, TurnedAway) and error.reason in (
                    "closed",
                    "silent",
                )
                if not from_menu and not (table_closed and front.interactive):
                    raise
                wanted, news = None, str(error)

    async def _menu(self, news: str) -> Errand | Sitting | None:
        self._return_match, saved = None, self.front.settings.name
        name = self._options.name or saved or await way_in.remember_name(self.front)
        self._options = replace(self._options, name=name)
        wanted = await way_in.menu(self.front, self._options, news)
        if self.front.settings.name != saved:
            self._options = replace(self._options, name=self.front.settings.name)
        return wanted

    async def _take_place(self, errand: Errand) -> Sitting | None:
        if isinstance(errand, NewTable):
            return open_table(errand, self._options)
        if isinstance(errand, FindTable):
            return await way_in.find(self.front, errand, self._options)
        return resume_game(errand, self._options)

    async def _sit(self, sitting: Sitting) -> Errand | Sitting | None:
        """Play at one table. Returns the next, if there is one."""
        scene = TableScene(sitting, self.front)
        self.front.show(scene)
        try:
            if other_table := await self._stay(scene.node):
                return other_table
        except TurnedAway as error:
            if error.reason != "name taken" or not self.front.interactive:
                raise
            why = "Someone at that table already has your name. What should they call you there?"
            self._options = replace(self._options, name=await way_in.ask_name(self.front, why))
            link, addresses = next(iter(sitting.peers.items()))
            return join_table(sitting.id, link, addresses, self._options, watch=False)
        snapshot = scene.snapshot
        if snapshot.state:
            saved = snapshot.seat and not snapshot.done
            self.farewell = (
                "Your game is saved. Take your seat again with: p2p-rummy resume"
                if saved
                else f"The log of the game is {snapshot.log}\nCheck it with: p2p-rummy verify"
            )
        if scene.again and snapshot.state:
            self._return_match = ReturnMatch(sitting, snapshot.state)
            self.front.show(Chooser("Play again", "Setting the table again."))
            return await self._return_match.take_place()
        return None

    async def _stay(self, node: Node) -> Sitting | None:
        """Until the node stops. Returns a table to move to, if that is why."""
        if not self._return_match:
            await node.run()
            return None
        merging = asyncio.create_task(self._return_match.merge(node))
        try:
            await node.run()
        finally:
            merging.cancel()
            await asyncio.wait([merging])
        return None if merging.cancelled() else merging.result()

"""What the two fronts share: the scene on show, and ending without harm to the terminal."""

import asyncio
import errno
import sys
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from typing import Any

from p2p_rummy.console.picture import Picture
from p2p_rummy.console.pictures import picture_of
from p2p_rummy.player.front import Manners, Scene
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.store.home import Home, Settings
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.words.viewer import viewing


class Terminal(ABC):
    """A front in a terminal, which is either the full screen or plain lines."""

    def __init__(self, home: Home, ascii_only: bool, manners: Manners) -> None:
        self.preferences = Preferences(home.settings(), home.save_settings, Rulebook(home).keep)
        self.manners = manners._replace(scripted=not sys.stdin.isatty())
        self.picture: Picture | None = None
        encoding = getattr(sys.stdout, "encoding", None) or "ascii"
        self._ascii_flag = ascii_only or not encoding.lower().startswith("utf")

    @property
    def scene(self) -> Scene | None:
        return self.picture.scene if self.picture else None

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def ascii_only(self) -> bool:
        return self._ascii_flag or self.settings.ascii

    async def run(self, flow: Coroutine[Any, Any, None]) -> None:
        """Run the flow of scenes, and take input for it until it ends.

        Whatever ends the flow, the terminal is restored before that is reported.
        """
        with viewing(self.manners.viewer):
            task = asyncio.create_task(flow)
        failures: list[BaseException] = []

        def fail(_: object, context: dict[str, Any]) -> None:
            # A listening socket that briefly runs out of file descriptors is reported here too. It
            # recovers, so that is no failure.
            if (error := context.get("exception")) and "socket" not in context:
                failures.append(error)
                task.cancel()

        asyncio.get_running_loop().set_exception_handler(fail)
        try:
            with viewing(self.manners.viewer):
                await self.take_input(task)
        finally:
            task.cancel()
            await asyncio.wait([task])
        for failure in failures:
            # EIO means that the terminal has gone.
            if getattr(failure, "errno", None) != errno.EIO:
                raise failure
        if not task.cancelled():
            task.result()

    @abstractmethod
    async def take_input(self, flow: asyncio.Task[None]) -> None:
        """Pass the person's input to the scene on show, for as long as the flow lasts."""

    def changed(self) -> None:
        if self.picture:
            # The caller may be a guest's task, which has a viewer of its own.
            with viewing(self.manners.viewer):
                self._refresh(self.picture)

    @abstractmethod
    def _refresh(self, picture: Picture) -> None:
        """Show whatever is new in the scene."""

    def show(self, scene: Scene) -> None:
        self.picture = picture_of(scene)
        self.changed()

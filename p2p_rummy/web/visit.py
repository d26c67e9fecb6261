"""A person's stay on the page: their front, the windows open on it, and the flow of its scenes."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from aiohttp import web

from p2p_rummy.node.plans import Resume
from p2p_rummy.player.front import Scene
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.store.web import Visitor
from p2p_rummy.web.front import PageFront
from p2p_rummy.web.window import Closing, Window

MAX_WINDOWS = 3


def preferences_of(home: Home) -> Preferences:
    return Preferences(home.settings(), home.save_settings, Rulebook(home).keep)


def first_plan(visitor: Visitor, home: Home) -> Resume | None:
    """Return the plan that takes the visitor back to the table at which the last run left them."""
    return Resume(game) if (game := visitor.game_to_resume(home)) else None


class Visit:
    def __init__(self, preferences: Preferences) -> None:
        self.front = PageFront(preferences)
        self.flow: asyncio.Task[None] | None = None
        self.seen_at = time.monotonic()
        self._windows: list[Window] = []

    @property
    def is_open(self) -> bool:
        return bool(self._windows)

    @property
    def is_looking(self) -> bool:
        return any(window.is_looking for window in self._windows)

    def begin(
        self, flow: Coroutine[Any, Any, None], on_bug: Callable[[BaseException], None]
    ) -> None:
        def ended(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                on_bug(error)
            self.close_windows(Closing.COME_AGAIN)

        self.flow = asyncio.create_task(flow)
        self.flow.add_done_callback(ended)

    def note_games(
        self, visitor: Visitor, scene: Callable[[], Scene | None], save: Callable[[], None]
    ) -> None:
        """Keep the visitor's record up to date with the table at which `scene` finds them."""

        def note() -> None:
            if (shown := scene()) and shown.saved_game != visitor.game and visitor.secret:
                visitor.game = shown.saved_game
                # Without this record, the person only has to resume their game from the menu.
                with suppress(StorageError):
                    save()

        self.front.listeners.add(note)

    async def serve(self, socket: web.WebSocketResponse) -> None:
        for oldest in self._windows[: 1 - MAX_WINDOWS]:
            oldest.close(Closing.OPENED_ELSEWHERE)
            self._windows.remove(oldest)
        self._windows.append(window := Window(socket, self.front))
        try:
            await window.run()
        finally:
            self.seen_at = time.monotonic()
            if window in self._windows:
                self._windows.remove(window)

    def close_windows(self, why: Closing) -> None:
        for window in self._windows:
            window.close(why)

    def stop(self, why: Closing) -> None:
        self.close_windows(why)
        if self.flow:
            self.flow.cancel()

    async def end(self, why: Closing) -> None:
        """Stop, and wait until the person's table has been left in good order."""
        self.stop(why)
        if self.flow:
            await asyncio.wait([self.flow])

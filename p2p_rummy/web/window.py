"""One open socket between a page and its front.

Each window has a writer of its own, which sends only the latest frame. So a slow phone gets fewer
frames, and holds up nobody.
"""

import asyncio
import time
from contextlib import suppress
from enum import IntEnum

import msgspec
from aiohttp import WSMessage, WSMsgType, web

from p2p_rummy.web.frames.shapes import Dispatch, PageFrame
from p2p_rummy.web.messages import read_message
from p2p_rummy.web.pane import Pane

MESSAGES_A_SECOND, _BURST = 20, 60
_SILENCE_S = 5.0  # A page that has said nothing for this long is taken to be asleep.
_BETWEEN_FRAMES_S = 0.02
_GOODBYE_S = 1.0
_REST = 4  # After a message, its socket rests for this many times as long as the work took.


class CloseCode(IntEnum):
    """Why a socket is closed, as `page/connection.js` knows it."""

    REFUSED = 1008
    COME_AGAIN = 4000
    OPENED_ELSEWHERE = 4001
    ENDED = 4002


class Window:
    def __init__(self, socket: web.WebSocketResponse, pane: Pane) -> None:
        self._socket, self.pane, self._front = socket, pane, pane.front
        self._is_due = asyncio.Event()
        self._closing: CloseCode | None = None
        self._heard = 0
        self._allowance, self._heard_at = float(_BURST), time.monotonic()

    @property
    def is_looking(self) -> bool:
        return self.pane.is_looking and time.monotonic() - self._heard_at < _SILENCE_S

    def close(self, why: CloseCode) -> None:
        self._closing = self._closing or why
        self._is_due.set()

    async def run(self) -> None:
        self._front.listeners.add(self._is_due.set)
        self._is_due.set()
        halves = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        try:
            done, _ = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._front.listeners.discard(self._is_due.set)
            for half in halves:
                half.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(_GOODBYE_S):
                await self._socket.close(code=self._closing or CloseCode.COME_AGAIN)

    async def _read(self) -> None:
        with suppress(ConnectionError):
            async for received in self._socket:
                if self._closing or not self._is_allowed():
                    break
                if received.type is WSMsgType.PING:
                    await self._socket.pong(received.data)
                elif received.type is not WSMsgType.PONG and not await self._take(received):
                    break
        self.close(CloseCode.REFUSED)

    async def _take(self, received: WSMessage) -> bool:
        """Act on a message, or return False if it is not one that a page may send."""
        try:
            message = read_message(received.data) if received.type is WSMsgType.TEXT else None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return False
        began = time.thread_time()
        if message:
            self.pane.hear(message)
        self._heard += 1
        self._is_due.set()
        # All seats share this thread, so one that asks for much work has to wait its turn.
        await asyncio.sleep(_REST * (time.thread_time() - began))
        return bool(message)

    def _is_allowed(self) -> bool:
        now = time.monotonic()
        earned = (now - self._heard_at) * MESSAGES_A_SECOND
        self._allowance, self._heard_at = min(self._allowance + earned, _BURST) - 1, now
        return self._allowance >= 0

    async def _write(self) -> None:
        sent: PageFrame | None = None
        told: object = None
        with suppress(ConnectionError):
            while await self._is_due.wait() and not self._closing:
                self._is_due.clear()
                frame, news = self.pane.frame(), (self._heard, self.pane.trouble())
                if frame != sent or news != told:
                    dispatch = Dispatch(*news, frame if frame != sent else None)
                    sent, told = frame, news
                    await self._socket.send_str(msgspec.json.encode(dispatch).decode())
                    await asyncio.sleep(_BETWEEN_FRAMES_S)

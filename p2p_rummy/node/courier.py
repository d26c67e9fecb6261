"""Bringing a finished game to a seat of it that is still looking for the others.

A machine that resumes a game announces the table's id and its own link. That is its request. If
this home has the game with its signed result, the courier calls that link and offers the log. Only
the holder of the link's key can answer the call, so nobody else gets the log that way.
"""

import asyncio
import secrets
from collections import Counter
from contextlib import suppress
from pathlib import Path

from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.entries import Step
from p2p_rummy.log.reader import CutShort, Damaged, LogReader, Unreadable
from p2p_rummy.net.discovery import Announcement
from p2p_rummy.net.links import Links
from p2p_rummy.net.lookout import Lookout
from p2p_rummy.net.sockets import OutOfSockets
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.messages import Fetch, pack, unpack
from p2p_rummy.peer.sync import handover
from p2p_rummy.store.auditor import audit_all
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.logfile import read_lines

_ROUND_S = 0.5
# A call waits this long for a fetch, since a machine takes an offer only once it has missed the
# others for some seconds.
_PATIENCE_S = 8.0
_LONGEST_CALL_S = 600.0
_MAX_CALLS = 4  # At most this many calls are made at a time.
_MAX_TRIES = 5  # An announcement is tried only this often, since it may outlive its program.
# A lender's guests each have a courier, and often the same game. They take turns to call.
_calling: set[Announcement] = set()


class Courier:
    def __init__(self, home: Home, interface: str | None) -> None:
        self._home, self._interface, self._tasks = home, interface, Tasks()
        self._tries: Counter[Announcement] = Counter()

    async def run(self) -> None:
        """Serve finished games until cancelled. If this home has none, do not even listen."""
        if not await asyncio.to_thread(lambda: any(g.may_be_finished for g in self._home.games())):
            return
        lookout = Lookout(self._interface)
        try:
            while True:
                await asyncio.sleep(2 * _ROUND_S)
                lookout.tend(searching=False)
                self._tasks.check()
                self._tries = Counter({r: self._tries[r] for r in lookout.discovery.found.values()})
                for record, tries in self._tries.items():
                    if tries < _MAX_TRIES and _is_free(record):
                        self._tries[record] += 1
                        await self._look_up(record)
        finally:
            try:
                await self._tasks.close()
            finally:
                await lookout.close()

    async def _look_up(self, record: Announcement) -> None:
        with suppress(StorageError, Unreadable, Damaged, CutShort):
            log = await self._finished_log(record)
            if log and _is_free(record):
                _calling.add(record)
                serving = self._tasks.start(self._serve(record, log))
                serving.add_done_callback(lambda _: _calling.remove(record))

    async def _serve(self, record: Announcement, log: Path) -> None:
        with suppress(TimeoutError, OutOfSockets, StorageError, Unreadable, Damaged, CutShort):
            async with asyncio.timeout(_LONGEST_CALL_S):
                await self._call(record, log)

    async def _finished_log(self, record: Announcement) -> Path | None:
        own = self._home.folder_for(record.table, record.link)
        games = await asyncio.to_thread(self._home.games, record.table)
        games = [game for game in games if game.folder != own and game.may_be_finished]
        await audit_all(games)
        for game in games:
            charter = game.charter_with_latecomers if game.is_finished else None
            if charter and record.link in charter.links:
                return game.log
        return None

    async def _call(self, record: Announcement, log: Path) -> None:
        """Offer the log, and send each page that is asked for, until no more are."""
        frames: asyncio.Queue[bytes] = asyncio.Queue(maxsize=4)

        def hear(link: bytes, frame: bytes) -> None:
            if link == record.link and not frames.full():
                frames.put_nowait(frame)

        clock, tasks = asyncio.get_running_loop().time, Tasks()
        links = Links(Keyring(secrets.token_bytes(32)), self._interface, tasks, hear)
        steps: list[Step] = []
        try:
            links.want(record.link, record.addresses)
            asked_at = clock()
            while clock() - asked_at < _PATIENCE_S:
                links.tend()
                try:
                    frame = await asyncio.wait_for(frames.get(), _ROUND_S)
                except TimeoutError:
                    if steps:
                        links.send(record.link, pack(handover.offer(steps)))
                    continue
                steps = steps or await asyncio.to_thread(_steps_of, log)
                with suppress(Malformed):
                    if isinstance(fetch := unpack(frame), Fetch):
                        links.send(record.link, pack(handover.answer(steps, fetch)))
                        asked_at = clock()
        finally:
            await links.close()
            await tasks.close()


def _is_free(record: Announcement) -> bool:
    return record not in _calling and len(_calling) < _MAX_CALLS


def _steps_of(log: Path) -> list[Step]:
    return [step for _, step in LogReader(read_lines(log)).steps()]

"""The page of the person whose computer this is, from its link to the end of their evening."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from p2p_rummy.net.interfaces import LOOPBACK
from p2p_rummy.node.plans import Options
from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.player.evening.evening import lenders_evening
from p2p_rummy.player.evening.lending import Lending
from p2p_rummy.store.web import Visitor, is_secret, new_secret
from p2p_rummy.web.desk import GuestDesk
from p2p_rummy.web.site import Site
from p2p_rummy.web.visit import Visit, first_plan, preferences_of
from p2p_rummy.web.window import Closing


class Links(NamedTuple):
    own: str
    # This opens the page only once. Other users of a computer can read a browser's command line.
    once: str
    guests: str  # This is "" if no seats are being lent.


class _OwnDoor:
    is_for_the_lan = False

    def __init__(self, owner: Visitor, visit: Visit) -> None:
        self._owner, self._visit = owner, visit
        self.ticket = new_secret()

    def admit(self, secret: str, cookie: str) -> str:
        if is_secret(secret, self.ticket):
            self.ticket, secret = "", self._owner.secret
        return secret if self.knows(secret) else ""

    def knows(self, cookie: str) -> bool:
        return is_secret(cookie, self._owner.secret)

    def visit(self, cookie: str) -> Visit:
        return self._visit


async def serve(
    options: Options, port: int | None, lends: bool, announce: Callable[[Links], None]
) -> None:
    """Serve the page until its person quits. `announce` is given the links once they work."""
    options.home.prepare()
    site, visit = Site(options.home, port), Visit(preferences_of(options.home))
    lending = Lending(visit.front, partial(GuestDesk, site, options), options.name)
    try:
        await site.open()
        owner = site.pages.owner
        site.server.doors[owner.id] = door = _OwnDoor(owner, visit)
        if lends:
            await lending.desk.open()
        page = f"http://{LOOPBACK}:{site.port}/{owner.id}/"
        announce(Links(page + owner.secret, page + door.ticket, lending.desk.link))
        plan = first_plan(owner, options.home)
        visit.note_games(owner, lambda: lending.front.scene, site.save)
        with suppress(Quitting):
            await lenders_evening(lending, plan, options, lambda _: None)
        visit.close_windows(Closing.ENDED)
        await asyncio.sleep(0.1)  # The page is told that it need not wait for a restart.
    finally:
        visit.close_windows(Closing.COME_AGAIN)
        await lending.close()
        await site.close()

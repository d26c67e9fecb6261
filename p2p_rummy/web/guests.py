"""Those to whom the lender has said yes. Each has a home and an evening of their own."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.node.plans import Lender, Options, Plan
from p2p_rummy.player.evening.chooser import Chooser, Quitting, Row
from p2p_rummy.player.evening.evening import evening
from p2p_rummy.player.evening.lending import Borrower, Lending
from p2p_rummy.player.front import Front
from p2p_rummy.store.web import Visitor, home_of, is_secret
from p2p_rummy.text import same_name
from p2p_rummy.web.site import Site
from p2p_rummy.web.visit import Visit, first_plan, preferences_of
from p2p_rummy.web.window import Closing

MAX_GUESTS, MAX_HOMES = 8, 100
_IDLE_S = 60.0  # The evening of a guest with no table and no open page ends after this long.


class Guests:
    def __init__(self, site: Site, options: Options, lending: Lending) -> None:
        self._site, self._options, self._lending = site, options, lending
        self._visits: dict[str, Visit] = {}  # These go by the ids of their guests.

    @property
    def _known(self) -> list[Visitor]:
        """These are all who have a home here. Those with a secret have a seat."""
        return self._site.pages.guests

    @property
    def borrowers(self) -> list[Borrower]:
        visits = ((guest, self._visits.get(guest.id)) for guest in self._known if guest.secret)
        return [
            Borrower(guest.name, bool(visit and visit.is_looking), bool(visit and guest.game))
            for guest, visit in visits
        ]

    def has_had(self, name: str) -> bool:
        return bool(self._called(name))

    def with_secret(self, cookie: str) -> Visitor | None:
        return next((guest for guest in self._known if is_secret(cookie, guest.secret)), None)

    def check_room(self, name: str) -> None:
        guest = self._called(name)
        if not guest and len(self._known) >= MAX_HOMES:
            raise RummyError(f"This computer has had {MAX_HOMES} guests, and takes no new one.")
        if len(self._visits) >= MAX_GUESTS and not (guest and guest.id in self._visits):
            raise RummyError(f"This computer is lending {MAX_GUESTS} seats, and can lend no more.")

    def seat(self, name: str, secret: str) -> None:
        """Give the seat of this name to the phone with this secret, and take it from any other."""
        self.check_room(name)
        if not (guest := self._called(name)):
            self._known.append(guest := Visitor(name=name))
        if on_another_phone := self._visits.get(guest.id):
            on_another_phone.close_windows(Closing.COME_AGAIN)
        guest.secret, self._site.pages.owner.name = secret, self._lending.name
        self.visit(guest)
        # Someone who was here on an earlier evening makes room, and has to be let in again.
        absent = [other for other in self._known if other.secret and other.id not in self._visits]
        for other in absent[MAX_GUESTS - len(self._visits) :]:
            other.secret = other.game = ""
        self._site.save()

    def visit(self, guest: Visitor) -> Visit:
        """Return the guest's visit, and begin their evening if it is not going on."""
        visit = self._visits.get(guest.id)
        if visit and visit.flow and not visit.flow.done():
            return visit
        home, site = home_of(guest, self._options.home), self._site
        notice, plan = home.set_damaged_settings_aside(piped=False), first_plan(guest, home)
        self._visits[guest.id] = visit = Visit(preferences_of(home))
        options = replace(
            self._options,
            home=home,
            name=guest.name,
            port=None if self._options.port is None else 0,
            notice=notice,
            lender=Lender(self._lending.name, self._options.home),
        )
        visit.note_games(guest, lambda: visit.front.scene, site.save)
        visit.begin(_endless_evening(visit.front, plan, options), site.report_bug)
        return visit

    def resume_games(self) -> None:
        for guest in self._known:
            if guest.game_to_resume(home_of(guest, self._options.home)):
                self.visit(guest)

    def send_away(self, name: str) -> None:
        if guest := self._called(name):
            guest.secret = guest.game = ""
            if visit := self._visits.pop(guest.id, None):
                visit.stop(Closing.COME_AGAIN)

    async def close(self) -> None:
        """End every evening, but keep the record of who had which seat."""
        visits, self._visits = self._visits.values(), {}
        await asyncio.gather(*(visit.end(Closing.COME_AGAIN) for visit in visits))

    def tend(self) -> None:
        for guest in self._known:
            if visit := self._visits.get(guest.id):
                visit.front.set_looking(visit.is_looking)
                is_idle = not visit.is_open and time.monotonic() - visit.seen_at > _IDLE_S
                if is_idle and not guest.game:
                    self._visits.pop(guest.id).stop(Closing.COME_AGAIN)

    def _called(self, name: str) -> Visitor | None:
        return next((guest for guest in self._known if same_name(guest.name, name)), None)


async def _endless_evening(front: Front, plan: Plan | None, options: Options) -> None:
    """A guest has no program to quit, so whatever would end theirs leads to the first menu."""
    while True:
        with suppress(Quitting):
            try:
                options.home.prepare()
                await evening(front, plan, options, lambda _: None)
            except RummyError as error:
                if (task := asyncio.current_task()) and task.cancelling():
                    return
                await Chooser("Sorry", str(error), [Row("again", "Try again", None)].copy).ask(
                    front
                )
        plan = None

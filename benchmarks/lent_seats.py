"""The process that `lender.py` measures: a lender and seven guests, at Rommé with four packs.

Each seat has its home, its node and a page's front, as under `web --guests`, and a bot plays it. No
page is open. Only names that release 3 has too may be used here.

It prints a line once every seat has seen a new step, and again whenever all have scored a hand.
"""

import asyncio
import json
import random
import resource
import secrets
import sys
import time
from pathlib import Path

from p2p_rummy import load_rules
from p2p_rummy.net.tasks import run_loop
from p2p_rummy.node.plans import JoinTable, LentBy, NewTable, Options, Resume
from p2p_rummy.player.evening.games import play_games
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.player.table import TableScene
from p2p_rummy.store.home import Home
from p2p_rummy.web.front import PageFront

_RULES = "based_on = 'romme'\npacks = 4\ntarget_score = 100000\n"
_GUESTS, _HANDS = 7, 12


class Seat:
    def __init__(self, home, name, plan, lender=None):
        home.prepare()
        options = Options(home, name, "127.0.0.1", 0, "steady", autoplay=True, lender=lender)
        self._front = PageFront(Preferences(home.settings(), home.save_settings, lambda *_: None))
        self._front.listeners.add(self._note_the_first_step)
        self._first_step = 0
        self.task = asyncio.create_task(play_games(self._front, plan, options, print))

    @property
    def snapshot(self):
        scene = self._front.scene
        return scene.player.snapshot if isinstance(scene, TableScene) else None

    @property
    def state(self):
        return self.snapshot and self.snapshot.state

    @property
    def has_moved_on(self):
        return self.state and self.state.step > self._first_step

    def _note_the_first_step(self):
        if self.state and not self._first_step:
            self._first_step = self.state.step


async def until(seats, condition):
    async with asyncio.timeout(600):
        while not all(map(condition, seats)):
            for seat in seats:
                if seat.task.done():
                    raise SystemExit(f"A seat has stopped: {seat.task.result()}")
            await asyncio.sleep(0.05)


async def main(folder, errand):
    home, is_new = Home(folder), errand == "open"
    (folder / "rules.toml").write_text(_RULES)
    table = NewTable(load_rules(folder / "rules.toml"), _GUESTS + 1, hands=_HANDS)
    seats = [Seat(home, "Ann", table if is_new else Resume(None))]
    plan = Resume(None)
    for number in range(_GUESTS):
        if is_new:
            await until(seats, lambda seat: seat.snapshot and seat.snapshot.seat)
            await until(seats[:1], lambda seat: seat.snapshot.address)
            lobby = seats[0].snapshot
            plan = JoinTable(lobby.advert.id, lobby.advert.link, (lobby.address,), watch=False)
        lent = Home(folder / "guests" / str(number), is_lent=True)
        seats.append(Seat(lent, f"Guest {number}", plan, LentBy("Ann", home)))
    await until(seats, lambda seat: seat.has_moved_on)
    # After a kill, some logs are a few steps behind. Catching up is not yet playing on.
    furthest = max(seat._first_step for seat in seats)
    await until(seats, lambda seat: seat.state.step > furthest)
    for hands in range(seats[0].state.standing.hands, _HANDS):
        await until(seats, lambda seat, hands=hands: seat.state.standing.hands >= hands)
        peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        told = {"hands": hands, "step": seats[0].state.step, "peak_mb": peak_mb}
        print(json.dumps(told | {"cpu_s": time.process_time()}), flush=True)


if __name__ == "__main__":
    # With the same keys, both releases are dealt the same cards for as long as they play alike.
    keys = random.Random(sys.argv[2])
    secrets.token_bytes = lambda size: (keys if size == 32 else random).randbytes(size)
    run_loop(main(Path(sys.argv[1]), sys.argv[2]))

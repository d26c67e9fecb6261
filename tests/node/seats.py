"""Several real nodes in this process, as a lender has them."""

import asyncio

from p2p_rummy import load_rules
from p2p_rummy.node.plans import JoinTable, LentBy, NewTable, Options
from p2p_rummy.node.starting import join_table, open_table
from p2p_rummy.peer.requests import Quit
from p2p_rummy.store.home import Home

NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"


def options_of(tmp_path, name="Ann", **how):
    home = Home(tmp_path / name)
    home.prepare()
    return Options(home, name, "127.0.0.1", port=0, **how)


def lender_and_guests(tmp_path, seats, **how):
    own = options_of(tmp_path, lends=True, **how)
    lender = LentBy(own.name, own.home)
    return [own, *(options_of(tmp_path, name, lender=lender, **how) for name in NAMES[1:seats])]


async def running(node, until, on_update=lambda _: None):
    def update(snapshot):
        on_update(snapshot)
        if until(snapshot):
            node.request(Quit(5.0 if snapshot.done else 0.0))

    await asyncio.wait_for(node.run(update), 120)
    return node.snapshot


async def play_together(everyone, until, on_update=lambda node, snapshot: None, watchers=0):
    """The first opens a table for one hand, and the last may watch. Returns the stopped nodes."""
    rules, players = (
        load_rules("contract" if len(everyone) > 4 else "basic"),
        len(everyone) - watchers,
    )
    opener, listening = open_table(NewTable(rules, players, hands=1), everyone[0]), asyncio.Event()

    def run(node):
        return running(node, until, lambda snapshot: (listening.set(), on_update(node, snapshot)))

    opening = asyncio.create_task(run(opener))
    await listening.wait()
    advert, at = opener.snapshot.advert, (f"127.0.0.1:{opener.port}",)
    guests = [
        join_table(JoinTable(advert.id, advert.link, at, watch=number >= players), options)
        for number, options in enumerate(everyone[1:], 1)
    ]
    await asyncio.gather(opening, *map(run, guests))
    return [opener, *guests]

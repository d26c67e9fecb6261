"""Starting the program in a terminal: on the full screen if it can be, or else in plain lines."""

import sys
from contextlib import suppress

from p2p_rummy.console.front.terminal import Terminal
from p2p_rummy.node.plans import Options, Plan
from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.player.evening.evening import evening
from p2p_rummy.store.home import Home


def make_front(home: Home, plain: bool, ascii_only: bool) -> Terminal:
    if not plain and all(stream.isatty() for stream in (sys.stdin, sys.stdout)):
        from p2p_rummy.console.front.screen import Screen, can_draw

        if can_draw():
            return Screen(home, ascii_only)
    from p2p_rummy.console.front.plain import Plain

    return Plain(home, ascii_only)


async def play(plan: Plan | None, options: Options, plain: bool, ascii_only: bool) -> None:
    options.home.prepare()
    front = make_front(options.home, plain, ascii_only)
    farewells: list[str] = []
    with suppress(Quitting):
        await front.run(evening(front, plan, options, farewells.append))
    if farewells:
        print(options.home.in_advice(farewells[-1]))

"""Starting the program in a terminal: on the full screen if it can be, or else in plain lines."""

import sys
from collections.abc import Callable
from dataclasses import replace

from p2p_rummy.console.front.terminal import Terminal
from p2p_rummy.node.plans import Options, Plan
from p2p_rummy.player.evening.lending import Desk, Lending
from p2p_rummy.player.evening.outlasting import own_evening
from p2p_rummy.store.home import Home
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import sentences


def make_front(home: Home, plain: bool, ascii_only: bool) -> Terminal:
    if not plain and all(stream.isatty() for stream in (sys.stdin, sys.stdout)):
        from p2p_rummy.console.front.screen import Screen, can_draw

        if can_draw():
            return Screen(home, ascii_only)
    from p2p_rummy.console.front.plain import Plain

    return Plain(home, ascii_only)


async def play(
    plan: Plan | None,
    options: Options,
    plain: bool,
    ascii_only: bool,
    make_desk: Callable[[Lending], Desk],
    lends: bool,
) -> None:
    """Spend an evening in the terminal. If `lends` is set, seats are lent from its start."""
    options.home.prepare()
    front = make_front(options.home, plain, ascii_only)
    lending = Lending(front, make_desk, options.name)
    farewells: list[Part] = []

    async def flow() -> None:
        try:
            news = await lending.resume() if lends else ""
            own = replace(options, notice=sentences(options.notice, news))
            await own_evening(lending, plan, own, farewells.append)
        finally:
            await lending.close()

    await front.run(flow())
    if farewells:
        print(options.home.in_advice(farewells[-1]))

"""An evening at the console: from the menu to a table, and back if that table closes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from p2p_rummy.console.front.choose import make_front
from p2p_rummy.console.front.front import Front
from p2p_rummy.console.menu.chooser import Quit
from p2p_rummy.console.menu.name import remember_name
from p2p_rummy.console.menu.tables import find, menu
from p2p_rummy.errors import RummyError
from p2p_rummy.node.errands import running_errands
from p2p_rummy.node.plans import FindTable, Learn, LookBack, Options, Plan, Resume

_AFTER_LEARNING = "Now try Play the computer. In any turn of yours, Hint says what to do and why."


async def play(plan: Plan | None, options: Options, plain: bool, ascii_only: bool) -> None:
    options.home.prepare()
    front = make_front(options.home, plain, ascii_only)
    farewells: list[str] = []
    with suppress(Quit):
        await front.run(_evening(front, plan, options, farewells.append))
    if farewells:
        print(options.home.in_advice(farewells[-1]))


async def _evening(
    front: Front, plan: Plan | None, options: Options, on_leaving: Callable[[str], None]
) -> None:
    """An error in what the command line asked for ends the program. Others show in the menu."""
    news, from_menu = options.notice, False
    while True:
        if not options.name and not isinstance(plan, Resume | Learn):
            options = replace(options, name=await remember_name(front))
        try:
            if plan is None:
                saved, from_menu = front.settings.name, True
                async with running_errands(options.home, options.interface):
                    plan, news = await menu(front, options, news), ""
                options = replace(options, notice="")
                if front.settings.name != saved:
                    options = replace(options, name=front.settings.name)
            elif isinstance(plan, FindTable):
                async with running_errands(options.home, options.interface):
                    plan = await find(front, plan, options)
            elif isinstance(plan, LookBack):
                from p2p_rummy.console.past import look_back

                async with running_errands(options.home, options.interface):
                    await look_back(front, options.home, plan.at_tally)
                plan = None
            elif isinstance(plan, Learn):
                from p2p_rummy.console.learn import learn

                plays_on = await learn(front, plan.game, options.name or "You", options.pace_s)
                if not plays_on and not from_menu:
                    return
                plan, news = None, _AFTER_LEARNING if plays_on else ""
            else:
                from p2p_rummy.console.games import play_games  # the menu needs none of it

                news = await play_games(front, plan, options, on_leaving)
                if not news:
                    return
                plan = None
        except RummyError as error:
            task = asyncio.current_task()
            is_ending = task and task.cancelling()  # and the error came of closing up
            if not from_menu or plan is None or is_ending:
                raise
            plan, news = None, str(error)

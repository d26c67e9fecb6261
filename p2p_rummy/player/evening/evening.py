"""A whole evening: from the first menu to a table, and back to it if that table closes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.node.errands import running_errands
from p2p_rummy.node.plans import FindTable, Learn, LookBack, Options, Plan, Resume
from p2p_rummy.player.evening.broken_off import BrokenOff, is_beyond_the_menu
from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.player.evening.lending import Lending
from p2p_rummy.player.evening.name import remember_name
from p2p_rummy.player.evening.tables import find, menu
from p2p_rummy.player.front import Front
from p2p_rummy.words.lines import Part, as_text
from p2p_rummy.words.messages import say, say_as

_AFTER_LEARNING = say(
    "Now try Play the computer. In any turn of yours, Hint says what to do and why."
)


async def lenders_evening(
    lending: Lending, plan: Plan | None, options: Options, on_leaving: Callable[[Part], None]
) -> None:
    """Spend an evening on one's own computer. If guests are playing, its end must be confirmed."""
    while True:
        with suppress(Quitting):
            await evening(lending.front, plan, options, on_leaving, lending)
        if await lending.may_quit():
            return
        plan, options = None, replace(options, name=lending.name, notice="")


async def evening(
    front: Front,
    plan: Plan | None,
    options: Options,
    on_leaving: Callable[[Part], None],
    lending: Lending | None = None,
    before_the_menu: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Lead the person from scene to scene until they are done, starting with `plan` or the menu.

    An error in what the command line asked for ends the program. Other errors show in the menu.
    """
    news, from_menu = options.notice, False
    while True:
        if not options.name and not isinstance(plan, Resume | Learn):
            options = replace(options, name=await remember_name(front))
        if lending:
            lending.name = options.name or lending.name
        try:
            if plan is None:
                if before_the_menu:
                    await before_the_menu()
                saved, from_menu = front.preferences.settings.name, True
                async with running_errands(options.home, options.interface):
                    plan, news = await menu(front, options, news, lending), ""
                options = replace(options, notice="")
                if front.preferences.settings.name != saved:
                    options = replace(options, name=front.preferences.settings.name)
            elif isinstance(plan, FindTable):
                async with running_errands(options.home, options.interface):
                    plan = await find(front, plan, options)
            elif isinstance(plan, LookBack):
                from p2p_rummy.player.evening.past import past_games
                from p2p_rummy.player.evening.tallying import browse_the_tally

                async with running_errands(options.home, options.interface):
                    await (browse_the_tally if plan.at_tally else past_games)(front, options.home)
                plan = None
            elif isinstance(plan, Learn):
                from p2p_rummy.player.evening.learning import learn

                name = options.name or as_text(say_as("the name of a learner who gave none", "You"))
                plays_on = await learn(front, plan.game, name, options.pace_s)
                if not plays_on and not from_menu:
                    return
                plan, news = None, _AFTER_LEARNING if plays_on else ""
            else:
                # Imported late, since the first menu needs none of it.
                from p2p_rummy.player.evening.games import play_games

                news = await play_games(front, plan, options, on_leaving, lending)
                if not news:
                    return
                plan = None
        except RummyError as error:
            task = asyncio.current_task()
            is_ending = task and task.cancelling()  # If so, the error came from shutting down.
            if not (from_menu or front.manners.stays_open) or plan is None or is_ending:
                raise
            if front.manners.stays_open and is_beyond_the_menu(error, options):
                raise BrokenOff(error, plan) from error
            plan, news = None, error.fact

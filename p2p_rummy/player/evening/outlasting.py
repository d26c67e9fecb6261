"""Evenings that outlast their errors: a guest's, and that of anyone on whom guests depend."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from p2p_rummy.node.plans import Options, Plan, Resume
from p2p_rummy.player.evening.borrowing import NameTaken
from p2p_rummy.player.evening.broken_off import BrokenOff
from p2p_rummy.player.evening.chooser import Quitting
from p2p_rummy.player.evening.evening import evening, lenders_evening
from p2p_rummy.player.evening.layers import Layer, Layers
from p2p_rummy.player.evening.lending import Lending
from p2p_rummy.player.evening.name import WHAT_NAME, ask_name
from p2p_rummy.player.front import Front
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import sentences
from p2p_rummy.words.viewer import viewing

if TYPE_CHECKING:
    from p2p_rummy.player.evening.mishaps import Mishaps


async def own_evening(
    lending: Lending, plan: Plan | None, options: Options, on_leaving: Callable[[Part], None]
) -> None:
    """Spend the evening of the person whose computer this is.

    An error ends the program only in a terminal, where it can be read, and with no guest playing.
    """
    manners = lending.front.manners

    async def spend(plan: Plan | None) -> None:
        nonlocal options
        try:
            await lenders_evening(lending, plan, options, on_leaving)
        finally:
            options = replace(options, name=lending.name, notice="")

    def mishaps() -> "Mishaps | None":
        from p2p_rummy.player.evening.mishaps import Mishaps  # The first menu needs none of it.

        if not manners.stays_open and (manners.scripted or not lending.playing):
            return None
        return Mishaps(lending.front, options, options.home.write_down)

    while True:
        try:
            return await _outlast(lending.front, plan, spend, mishaps)
        except Quitting:
            if await lending.may_quit():
                return None
        plan = None


async def guests_evening(
    real_front: Front,
    plan: Plan | None,
    options: Options,
    name: Callable[[], str],
    on_bug: Callable[[BaseException], None],
    tell_lender: Callable[[Part], None],
) -> None:
    """A guest has no program to quit, so whatever would end theirs leads to the first menu."""
    from p2p_rummy.player.evening.mishaps import Mishaps

    guest = real_front.manners.viewer._replace(is_guest=True)
    real_front.manners = real_front.manners._replace(viewer=guest)
    front = Layers(real_front).bottom

    def mishaps() -> Mishaps:
        return Mishaps(front, replace(options, name=name()), on_bug, tell_lender)

    async def set_damage_aside() -> None:
        await mishaps().set_damage_aside("")

    async def spend(plan: Plan | None) -> None:
        nonlocal options
        if isinstance(plan, Resume):
            await mishaps().set_damage_aside(plan.wanted or "")
        own, options = replace(options, name=name()), replace(options, notice="")
        try:
            await evening(front, plan, own, lambda _: None, None, set_damage_aside)
        except NameTaken as taken:
            await _try_other_names(front, taken, name())

    while True:
        with viewing(guest), suppress(Quitting):
            await _outlast(front, plan, spend, mishaps)
        plan = None


async def _try_other_names(front: Front, taken: NameTaken, own: str) -> None:
    while True:
        name = await ask_name(front, sentences(taken.fact, WHAT_NAME), own)
        try:
            return front.preferences.change(name=name)
        except NameTaken as error:
            taken = error


async def _outlast(
    front: Layer,
    plan: Plan | None,
    spend: Callable[[Plan | None], Awaitable[None]],
    mishaps: Callable[[], "Mishaps | None"],
) -> None:
    """Spend the evening, and after each error go on as the person chooses."""
    failed: tuple[Exception, Plan | None] | None = None
    while True:
        before = front.scene
        try:
            if failed and (way_out := mishaps()):
                plan = await way_out.get_round(*failed, before.saved_game if before else "")
            failed = None
            return await spend(plan)
        except Quitting:
            raise
        except Exception as error:
            task = asyncio.current_task()
            if (task and task.cancelling()) or not mishaps():
                raise
            if failed and front.scene is before:
                raise  # Not even the error could be shown.
            failed = (error.error, error.plan) if isinstance(error, BrokenOff) else (error, None)

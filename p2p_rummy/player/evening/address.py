"""Joining by address: those that have worked before, or one that is typed."""

import asyncio
from collections.abc import Sequence

from p2p_rummy.errors import NetworkError
from p2p_rummy.node.plans import FindTable
from p2p_rummy.player.evening.chooser import BACK, BACK_ROW, Chooser, Prompt, Row, confirm
from p2p_rummy.player.front import Front
from p2p_rummy.store.addresses import Visit, forget_visit, visits_of
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.text import clean
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as

_TITLE = say("Join by address")


def known_addresses(home: Home) -> tuple[list[Visit], Part]:
    """Return the addresses that have worked before, and a message if they can't be read."""
    try:
        return visits_of(home), ""
    except StorageError as error:
        return [], error.fact


async def ask_address(front: Front, home: Home, visits: Sequence[Visit]) -> FindTable | None:
    if not visits:
        return await _type_one(front)
    while visits:
        rows = [*map(_row, visits), Row("other", say("Another address…")), BACK_ROW]
        rows.append(Row("forget", say("Forget an address…")))
        chosen = await Chooser(_TITLE, say_as("addresses", "These have worked."), rows.copy).ask(
            front
        )
        if chosen == "forget":
            await _forget_one(front, home, visits)
            visits, _ = await asyncio.to_thread(known_addresses, home)
        elif chosen != "other":
            return None if chosen == BACK else FindTable(chosen, watch=False)
        elif plan := await _type_one(front):
            return plan
    return None


def _row(visit: Visit) -> Row:
    about = say("last time: {table}", table=clean(visit.table))
    return Row(visit.address, clean(visit.address), about)


async def _forget_one(front: Front, home: Home, visits: Sequence[Visit]) -> None:
    rows = [*map(_row, visits), BACK_ROW]
    chooser = Chooser(say("Forget an address"), say_as("address", "Which?"), rows.copy)
    while (address := await chooser.ask(front)) != BACK:
        loss = say(
            "To join a table at {address} again, you may have to type that.", address=clean(address)
        )
        if await confirm(front, say("Forget this address"), loss):
            try:
                await asyncio.to_thread(forget_visit, home, address)
                return
            except StorageError as error:
                chooser.dialogue.refuse(error.fact)


async def _type_one(front: Front) -> FindTable | None:
    from p2p_rummy.net.addresses import read_address

    text: Part = say("Type the address that your friend's lobby shows, such as 192.168.1.20:47800.")
    while (typed := await Prompt(_TITLE, text).read(front)) is not None:
        if typed == BACK and front.manners.scripted:  # Scripts have always left in this way.
            break
        try:
            return FindTable(str(read_address(typed) or typed.strip()), watch=False)
        except NetworkError as error:
            text = error.fact
    return None

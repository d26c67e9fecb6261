"""Joining by address: those that have worked before, or one that is typed."""

import asyncio
from collections.abc import Sequence

from p2p_rummy.errors import NetworkError
from p2p_rummy.node.plans import FindTable
from p2p_rummy.player.evening.chooser import BACK, Chooser, Prompt, Row, confirm
from p2p_rummy.player.front import Front
from p2p_rummy.store.addresses import Visit, forget_visit, visits_of
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.text import clean

_TITLE = "Join by address"


def known_addresses(home: Home) -> tuple[list[Visit], str]:
    """Return the addresses that have worked before, and a message if they can't be read."""
    try:
        return visits_of(home), ""
    except StorageError as error:
        return [], str(error)


async def ask_address(front: Front, home: Home, visits: Sequence[Visit]) -> FindTable | None:
    if not visits:
        return await _type_one(front)
    while visits:
        rows = [*map(_row, visits), Row("other", "Another address…"), Row(BACK, "Back")]
        rows.append(Row("forget", "Forget an address…"))
        chosen = await Chooser(_TITLE, "These have worked.", rows.copy).ask(front)
        if chosen == "forget":
            await _forget_one(front, home, visits)
            visits, _ = await asyncio.to_thread(known_addresses, home)
        elif chosen != "other":
            return None if chosen == BACK else FindTable(chosen, watch=False)
        elif plan := await _type_one(front):
            return plan
    return None


def _row(visit: Visit) -> Row:
    return Row(visit.address, clean(visit.address), f"last time: {clean(visit.table)}")


async def _forget_one(front: Front, home: Home, visits: Sequence[Visit]) -> None:
    chooser = Chooser("Forget an address", "Which?", [*map(_row, visits), Row(BACK, "Back")].copy)
    while (address := await chooser.ask(front)) != BACK:
        loss = f"To join a table at {clean(address)} again, you may have to type that."
        if await confirm(front, "Forget this address", loss):
            try:
                await asyncio.to_thread(forget_visit, home, address)
                return
            except StorageError as error:
                chooser.dialogue.refuse(error.phrase)


async def _type_one(front: Front) -> FindTable | None:
    from p2p_rummy.net.addresses import read_address

    text = "Type the address that your friend's lobby shows, such as 192.168.1.20:47800."
    while (typed := await Prompt(_TITLE, text).read(front)) is not None:
        if typed == BACK and front.manners.scripted:  # Scripts have always left in this way.
            break
        try:
            return FindTable(str(read_address(typed) or typed.strip()), watch=False)
        except NetworkError as error:
            text = str(error)
    return None

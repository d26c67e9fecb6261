"""Waiting for the table that someone has asked for, by name, id or address."""

import asyncio
from collections.abc import Callable

from p2p_rummy.net.addresses import addresses_of, reachable, read_address
from p2p_rummy.net.directory import Directory, Listing
from p2p_rummy.started import PROGRAM
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say
from p2p_rummy.words.viewer import viewer

# A second table has this long to show itself, before the first is taken as the only one.
_SETTLE_S = 0.6
_CALL_BACK_AFTER_S = 3.0
_LOOK_UP_AFTER_S = 1.5


async def search(
    directory: Directory, wanted: str | None, watch: bool, on_wait: Callable[[], None]
) -> list[Listing]:
    """Wait until a table fits `wanted`, and return all that do.

    With no `wanted`, any table that has a place fits. Raise `NetworkError` for an address that
    leads nowhere.
    """
    address = read_address(wanted) if wanted else None
    clock = asyncio.get_running_loop().time
    began, told = clock(), False
    addresses: list[str] | None = None
    while True:
        waited = clock() - began
        # A word may be a table or a host. The resolver is asked only if no table has that name.
        if address and addresses is None and (address.is_certain or waited > _LOOK_UP_AFTER_S):
            addresses = await addresses_of(address)
        # A slow table is given time to answer, and a firewalled one can't call a watcher back.
        may_call_back = not watch and waited > _CALL_BACK_AFTER_S
        tables = [table for table in directory.tables if table.takes_calls or may_call_back]
        if wanted:
            fitting = directory.at(addresses or []) or [t for t in tables if t.answers_to(wanted)]
            if not fitting:
                directory.check_version(wanted)
                if address and address.is_certain and waited > _SETTLE_S:
                    reachable(wanted, addresses or [], directory.interface)
            fitting = [table for table in fitting if watch or table.advert.open] or fitting
        else:
            fitting = [table for table in tables if watch or table.advert.open]
        if fitting and (addresses or waited > _SETTLE_S):
            return fitting
        if waited > _LOOK_UP_AFTER_S and not told:
            told = True
            on_wait()
        await directory.changed(0.2)


def if_it_does_not_show(wanted: str | None) -> Part:
    if not viewer().types:
        return say("If it does not show up, check that it is open, and on this network.")
    if wanted and (address := read_address(wanted)) and address.is_certain:
        return say(
            "If it does not answer, find out why with: {program} doctor {address}",
            program=PROGRAM,
            address=str(address),
        )
    return say(
        "If it does not show up, type the address from its lobby, or try '{program} doctor'.",
        program=PROGRAM,
    )

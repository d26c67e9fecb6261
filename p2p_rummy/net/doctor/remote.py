"""The way to a friend's table, step by step, as far as it goes."""

import asyncio
import sys
from collections.abc import AsyncIterator
from ipaddress import IPv4Address

from p2p_rummy.errors import NetworkError
from p2p_rummy.net.addresses import look_up
from p2p_rummy.net.doctor.probes import Diagnosis, listen, shakes_hands, why_a_call_fails
from p2p_rummy.net.interfaces import adapters, source_for
from p2p_rummy.net.listener import read_advert
from p2p_rummy.peer.messages import Advert, OtherVersion
from p2p_rummy.started import PROGRAM
from p2p_rummy.text import clean, listing


async def examine_the_way(text: str, interface: str | None) -> AsyncIterator[Diagnosis]:
    try:
        addresses = await look_up(text, interface)
    except NetworkError as error:
        yield Diagnosis("problem", "Address", str(error))
        return
    yield (route := _route(addresses[0].partition(":")[0]))
    if route.level == "problem":
        return
    failures = await asyncio.gather(*map(why_a_call_fails, addresses))
    taken = [address for address, failure in zip(addresses, failures, strict=True) if not failure]
    if not taken:
        yield Diagnosis("problem", "Call", _why_no_call(addresses[0], failures[0]))
        return
    yield Diagnosis("ok", "Call", f"{listing(taken)} {'take' if taken[1:] else 'takes'} a call.")
    async for finding in _table(taken, interface):
        yield finding


def _route(host: str) -> Diagnosis:
    if not (source := source_for(host, 9)):
        text = f"No network of this machine leads to {host}. Join the same Wi-Fi as your friend."
        return Diagnosis("problem", "Network", text)
    if any(IPv4Address(host) in own.network for own in adapters()):
        return Diagnosis("ok", "Network", f"{host} belongs to a network of this machine, {source}.")
    text = f"{host} is outside the networks of this machine, {source}. Is it the same Wi-Fi?"
    return Diagnosis("note", "Network", text)


def _why_no_call(address: str, failure: OSError | None) -> str:
    if isinstance(failure, ConnectionRefusedError):
        return f"The machine is there, but refuses {address}. Is the table open, and at that port?"
    if isinstance(failure, TimeoutError):
        return (
            f"{address} does not answer. That machine is off or asleep, its firewall drops the "
            "call, or the Wi-Fi keeps devices apart."
        )
    blocked = " or this terminal may not use the local network" if sys.platform == "darwin" else ""
    return f"The call does not get to {address}. No machine has that address{blocked}."


async def _table(addresses: list[str], interface: str | None) -> AsyncIterator[Diagnosis]:
    answers = await asyncio.gather(*map(read_advert, addresses), return_exceptions=True)
    tables = [pair for pair in zip(addresses, answers, strict=True) if isinstance(pair[1], Advert)]
    if not tables:
        other = next((str(answer) for answer in answers if isinstance(answer, OtherVersion)), "")
        text = "What answers there is no table, or its game is over. Check the port in its lobby."
        yield Diagnosis("problem", "Table", other or text)
        return
    address, advert = tables[0]
    assert isinstance(advert, Advert)
    players = listing(map(clean, advert.players))
    yield Diagnosis("ok", "Table", f"{clean(advert.name)}, with {players}.")
    if not await shakes_hands(advert.link, address, interface):
        yield Diagnosis("problem", "Encryption", "The table answers, but no link comes up to it.")
        return
    yield Diagnosis("ok", "Encryption", f"A link comes up. Join with: {PROGRAM} join {address}")
    listener = await listen(interface, lambda record: record.table == advert.id)
    if any(record.table == advert.id for record in listener.found.values()):
        yield Diagnosis("ok", "mDNS", "That table is heard here, so it shows in the list too.")
    else:
        yield Diagnosis("note", "mDNS", "That table is not heard here, so join it by its address.")

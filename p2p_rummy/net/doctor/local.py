"""This machine's addresses, its port, its encryption and its mDNS, one by one."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from ipaddress import IPv4Address

from p2p_rummy.errors import NetworkError
from p2p_rummy.log.charter import table_id
from p2p_rummy.net.addresses import DEFAULT_PORT, dialable
from p2p_rummy.net.discovery import Announcement, Discovery
from p2p_rummy.net.doctor.probes import (
    ENCRYPTION,
    MDNS,
    TABLE,
    Diagnosis,
    listen,
    shakes_hands,
    why_a_call_fails,
)
from p2p_rummy.net.interfaces import adapters, is_virtual, own_addresses, why_offline
from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import Listener
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.text import clean
from p2p_rummy.words.lines import Part, line
from p2p_rummy.words.messages import all_of, one_of, say, say_as, say_n, sentences

_ADDRESSES_SHOWN = 4
_TABLES_CALLED = 8
# The doctor listens this much longer for other machines, since one that has just answered waits a
# second before it does so again.
_FOR_OTHERS_S = 1.2
_ADDRESSES = say_as("what the doctor has checked", "Addresses")
_PORT = say_as("what the doctor has checked", "Port")
_FIREWALL = say_as("what the doctor has checked", "Firewall")


async def examine_this_machine(interface: str | None, port: int | None) -> AsyncIterator[Diagnosis]:
    yield _addresses(interface)
    tasks, keyring = Tasks(), Keyring(secrets.token_bytes(32))
    try:
        links = Links(keyring, interface, tasks, lambda link, frame: None)
    except NetworkError as error:
        yield Diagnosis("problem", ENCRYPTION, error.fact)
        return
    listener = Listener(links.switchboard.put_through, lambda: None, tasks)
    try:
        try:
            opened = listener.open(interface, port)
        except NetworkError as error:
            yield Diagnosis("problem", _PORT, error.fact)
            opened = listener.open(interface, 0)
        else:
            yield _port(opened, port)
        host = own_addresses(interface)[0]
        yield await _curve(keyring.link, f"{host}:{opened}", interface)
        heard = await _heard_by_mdns(keyring.link, opened, interface)
        elsewhere = _elsewhere(heard)
        yield _mdns(keyring.link, heard, elsewhere)
        tables = [(record.name, dialable(record.addresses, interface)) for record in elsewhere]
        calls = (_call(name, at) for name, at in tables[:_TABLES_CALLED] if at)
        for finding in await asyncio.gather(*calls):
            yield finding
        if not IPv4Address(host).is_loopback:
            trial = say(
                "Only another machine can test it. With a table open here, run this on a "
                "friend's: p2p-rummy doctor {address}",
                address=host,
            )
            yield Diagnosis("note", _FIREWALL, trial)
    finally:
        listener.close()
        await links.close()
        await tasks.close()


def _addresses(interface: str | None) -> Diagnosis:
    names = {str(own.ip): clean(name, 60) for own, name in adapters().items()}
    hosts = own_addresses(interface)
    local = say_as("an address that no network adapter has", "local")
    shown = [line(host, " (", names.get(host, local), ")") for host in hosts[:_ADDRESSES_SHOWN]]
    if more := len(hosts) - len(shown):
        # Translators: The last item of a list of addresses.
        shown.append(line(say_n("{count} more", "{count} more", more)))
    text = say("{addresses}.", addresses=all_of(shown))
    first = IPv4Address(hosts[0])
    doubt: Part
    if first.is_loopback:
        cure = say("Leave out --interface for others.") if interface else why_offline()
        doubt = sentences(say("Only this machine can join."), cure)
    elif is_virtual(names.get(hosts[0], "")):
        doubt = say("That looks like a VPN, a container or a virtual machine only.")
    elif first.is_link_local:
        doubt = say("The router has given this machine no address. Connect again.")
    else:
        return Diagnosis("ok", _ADDRESSES, text)
    return Diagnosis("note", _ADDRESSES, sentences(text, doubt))


def _port(opened: int, wanted: int | None) -> Diagnosis:
    if wanted is not None or opened == DEFAULT_PORT:
        return Diagnosis("ok", _PORT, say("TCP port {port} is free.", port=opened))
    text = say(
        "Port {usual} is in use, perhaps by another table. A new one will take {port}.",
        usual=DEFAULT_PORT,
        port=opened,
    )
    return Diagnosis("note", _PORT, text)


async def _curve(link: bytes, address: str, interface: str | None) -> Diagnosis:
    if await shakes_hands(link, address, interface):
        text = say("A CURVE connection to {address} works from here.", address=address)
        return Diagnosis("ok", ENCRYPTION, text)
    text = say(
        "This machine can't connect to itself at {address}. A firewall may be in the way.",
        address=address,
    )
    return Diagnosis("problem", ENCRYPTION, text)


async def _heard_by_mdns(link: bytes, port: int, interface: str | None) -> Discovery:
    speaker = Discovery(interface, lambda _: None)
    speaker.announce(table_id(link), link, "", port)
    listener = await listen(interface, lambda record: record.link == link, _FOR_OTHERS_S)
    await speaker.close()
    return listener


def _elsewhere(heard: Discovery) -> list[Announcement]:
    """Return one record for each table on another machine: its opener's, if that was heard."""
    own = {str(own.ip) for own in adapters()}
    # Many machines have the same address on a virtual network, so one that differs is enough.
    records = (
        record
        for record in heard.found.values()
        if any(address.partition(":")[0] not in own for address in record.addresses)
    )
    return list({r.table: r for r in sorted(records, key=lambda r: r.is_openers)}.values())


def _mdns(link: bytes, heard: Discovery, elsewhere: list[Announcement]) -> Diagnosis:
    if not any(record.link == link for record in heard.found.values()):
        text = say("This machine does not hear itself. Allow UDP port 5353, or join by address.")
        return Diagnosis("problem", MDNS, heard.problem or text)
    if elsewhere:
        text = say_n(
            "This machine hears itself, and {count} table elsewhere.",
            "This machine hears itself, and {count} tables elsewhere.",
            len(elsewhere),
        )
        return Diagnosis("ok", MDNS, text)
    text = say(
        "This machine hears itself, but no other machine. If a table is open on one, multicast "
        "does not get here: join it by address."
    )
    return Diagnosis("note", MDNS, text)


async def _call(name: str, addresses: list[str]) -> Diagnosis:
    table = name or say_as("stands for a table's name at the start of a sentence", "A table")
    if not all(await asyncio.gather(*map(why_a_call_fails, addresses))):
        return Diagnosis("ok", TABLE, say("{table} takes a call.", table=table))
    text = say(
        "{table} is heard, but takes no call at {addresses}: its firewall is in the way. If you "
        "join it, it calls you back, which works unless yours is in the way too.",
        table=table,
        addresses=one_of(addresses),
    )
    return Diagnosis("note", TABLE, text)

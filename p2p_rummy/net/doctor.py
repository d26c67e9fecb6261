"""The usual reasons why a table can't be seen, checked one by one."""

import asyncio
import ipaddress
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Literal, NamedTuple

from p2p_rummy.log.charter import table_id
from p2p_rummy.net.addresses import DEFAULT_PORT, NetworkError, adapters, is_virtual, own_addresses
from p2p_rummy.net.discovery import Announcement, Discovery
from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import Listener
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.text import count, listing

_PATIENCE_S = 3.0

NEXT_STEPS = """\
If friends still can't see your table:
  1. Check that you are all on one network. Guest Wi-Fi often keeps devices apart; a phone's
     hotspot is an easy way round that.
  2. Join by address. The lobby shows what to type: p2p-rummy join ADDRESS:PORT
  3. Let Python, or TCP port {port} and UDP port 5353, through the firewall. Or let someone else
     open the table: one machine that takes calls is enough.
  4. Switch off a VPN, or choose the right address with --interface."""


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    topic: str
    text: str


async def examine(interface: str | None, port: int | None) -> AsyncIterator[Finding]:
    yield _addresses(interface)
    tasks, keyring = Tasks(), Keyring(secrets.token_bytes(32))
    try:
        links = Links(keyring, interface, tasks, lambda link, frame: None)
    except NetworkError as error:
        yield Finding("problem", "Encryption", str(error))
        return
    listener = Listener(links.inner_port, lambda: None, tasks)
    try:
        try:
            opened = await listener.open(interface, port)
        except NetworkError as error:
            yield Finding("problem", "Port", str(error))
            opened = await listener.open(interface, 0)
        else:
            yield _port(opened, port)
        yield await _curve(keyring.link, opened, interface, tasks)
        yield await _mdns(keyring.link, opened, interface, tasks)
    finally:
        listener.close()
        await links.close()
        await tasks.close()


def _addresses(interface: str | None) -> Finding:
    names, hosts = adapters(), own_addresses(interface)
    real = [host for host in hosts if not is_virtual(names.get(host, ""))]
    text = listing(f"{host} ({names.get(host, 'local')})" for host in hosts) + "."
    if all(ipaddress.IPv4Address(host).is_loopback for host in hosts):
        cure = "Leave out --interface" if interface else "Connect to Wi-Fi or plug in a cable"
        return Finding(
            "note", "Addresses", f"{text} Only this machine can join. {cure} for others."
        )
    if not real:
        return Finding("note", "Addresses", f"{text} That looks like a VPN or a container only.")
    return Finding("ok", "Addresses", text)


def _port(opened: int, wanted: int | None) -> Finding:
    if wanted is not None or opened == DEFAULT_PORT:
        return Finding("ok", "Port", f"TCP port {opened} is free.")
    text = f"Port {DEFAULT_PORT} is in use, perhaps by another table. A new one will take {opened}."
    return Finding("note", "Port", text)


async def _curve(link: bytes, port: int, interface: str | None, tasks: Tasks) -> Finding:
    heard, address = asyncio.Event(), f"{own_addresses(interface)[0]}:{port}"
    caller = Links(Keyring(secrets.token_bytes(32)), interface, tasks, lambda *_: heard.set())
    caller.want(link, [address])
    await _wait(heard)
    await caller.close()
    if heard.is_set():
        return Finding("ok", "Encryption", f"A CURVE connection to {address} works from here.")
    text = f"This machine can't connect to itself at {address}. A firewall may be in the way."
    return Finding("problem", "Encryption", text)


async def _mdns(link: bytes, port: int, interface: str | None, tasks: Tasks) -> Finding:
    heard = asyncio.Event()

    def found(record: Announcement) -> None:
        if record.link == link:
            heard.set()

    speaker, listener = (
        Discovery(interface, tasks, lambda _: None),
        Discovery(interface, tasks, found),
    )
    speaker.announce(table_id(link), link, "", port)
    await _wait(heard)
    await asyncio.sleep(0.5)
    others = {record.table for record in listener.found.values() if record.link != link}
    await speaker.close()
    await listener.close()
    if heard.is_set():
        return Finding(
            "ok", "mDNS", f"This machine hears itself, and {count(len(others), 'table')}."
        )
    text = "This machine does not hear itself. Allow UDP port 5353, or join by address."
    return Finding("problem", "mDNS", listener.problem or text)


async def _wait(event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), _PATIENCE_S)

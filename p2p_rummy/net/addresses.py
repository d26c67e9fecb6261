"""IPv4 addresses: this machine's, and those that people type."""

import asyncio
import ipaddress
import socket
from collections.abc import Iterable

import ifaddr

from p2p_rummy.errors import RummyError
from p2p_rummy.text import clean, listing

DEFAULT_PORT = 47800
_PORTS_GUESSED = 8
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tap", "wg", "utun", "tailscale", "vethernet")


class NetworkError(RummyError):
    pass


def adapters() -> dict[str, str]:
    """Each local address, and the name of its interface."""
    found = ifaddr.get_adapters()
    return {
        ip.ip: adapter.nice_name
        for adapter in found
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }


def is_virtual(adapter: str) -> bool:
    return adapter.lower().startswith(_VIRTUAL)


def own_addresses(interface: str | None) -> list[str]:
    """Where others may reach this machine, the likeliest first. Loopback is the last resort."""
    if interface:
        return [interface]
    names = adapters()
    outer = [address for address in names if not ipaddress.IPv4Address(address).is_loopback]
    outer.sort(key=lambda a: (is_virtual(names[a]), ipaddress.IPv4Address(a).is_link_local))
    return outer or ["127.0.0.1"]


def check_interface(interface: str | None) -> None:
    if interface is None:
        return None
    try:
        if not ipaddress.IPv4Address(interface).is_unspecified:
            with socket.socket() as probe:
                return probe.bind((interface, 0))
    except (ValueError, OSError):
        pass
    raise NetworkError(
        f"'{clean(interface, 60)}' is not an IPv4 address of this machine. "
        f"Give --interface one of {listing(adapters(), 'or')}, or leave it out."
    )


def dialable(addresses: Iterable[str], interface: str | None) -> list[str]:
    """Those that are one host and a port. Pinned to loopback, this machine dials nothing else."""
    pinned = interface is not None and ipaddress.IPv4Address(interface).is_loopback
    usable = []
    for address in addresses:
        host, _, port = address.partition(":")
        try:
            ip = ipaddress.IPv4Address(host)
        except ValueError:
            continue
        single = not (ip.is_multicast or ip.is_unspecified or ip.is_reserved)
        if single and port.isdecimal() and 0 < int(port) < 65536 and (ip.is_loopback or not pinned):
            usable.append(address)
    return list(dict.fromkeys(usable))


def split_host(text: str) -> tuple[str, int | None]:
    host, colon, port = text.strip().rpartition(":")
    return (host, int(port)) if colon and port.isdecimal() else (text.strip(), None)


async def addresses_of(text: str) -> list[str]:
    """Where to look if `text` is HOST or HOST:PORT."""
    host, port = split_host(text)
    if port is not None and not 0 < port < 65536:
        raise NetworkError(f"{port} is not a port. The table's lobby shows what to type.")
    ports = [port] if port else range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_GUESSED)
    return [f"{ip}:{number}" for ip in await _resolve(host) for number in ports]


async def look_up(text: str, interface: str | None) -> list[str]:
    """The same for a text that can mean nothing else. Raises NetworkError if it leads nowhere."""
    check_interface(interface)
    addresses = dialable(await addresses_of(text), None)
    if not addresses:
        raise NetworkError(
            f"'{clean(text, 60)}' is not the name or IPv4 address of a machine. Give HOST or "
            "HOST:PORT, such as 192.168.1.20. On that machine, 'p2p-rummy doctor' shows it."
        )
    if usable := dialable(addresses, interface):
        return usable
    raise NetworkError(
        f"'{clean(text, 60)}' can't be reached from {interface}. Leave out --interface."
    )


async def _resolve(host: str) -> list[str]:
    """The addresses of a host, or none if the text names no host."""
    try:
        return [str(ipaddress.IPv4Address(host))]
    except ValueError:
        # The resolver would read a table's id, such as "1234", as a number.
        if not host or " " in host or host.replace(".", "").isdecimal():
            return []
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, family=socket.AF_INET)
    except (OSError, ValueError):
        return []
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))

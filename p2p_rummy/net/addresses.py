"""Where another machine is: as people type it, and as it may be dialled."""

import asyncio
import re
import socket
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from ipaddress import IPv4Address
from typing import NamedTuple
from unicodedata import normalize

from p2p_rummy.errors import NetworkError
from p2p_rummy.net.interfaces import check_interface
from p2p_rummy.text import clean
from p2p_rummy.words.messages import Message, say, sentences
from p2p_rummy.words.viewer import viewer

DEFAULT_PORT = 47800
_PORTS_GUESSED = 8
_RESOLVE_S = 4.0
_EXAMPLE = say("Type it as the table's lobby shows it, such as 192.168.1.20:47800.")

_WRAPPING = " \"'`“”‘’„«»<>(){}.,;!?/\\"
_LEAD = re.compile(r"^(?:.*p2p.rummy +)?(?:(?:join|watch|doctor) +)?([a-z][\w+.-]*://)?", re.I)
# A numeric keypad may type commas, and some programs write a dot before the port.
_QUAD = re.compile(
    r"(?<![0-9])(?<![0-9][.,])([0-9]+)[.,]([0-9]+)[.,]([0-9]+)[.,]([0-9]+)\]?"
    r"(?: ?: ?([^\s/\"'`”’)>\]]*)|(?:[.,;]? (?:port )?|[.,;])([0-9]{4,})\b|(?![.,]?[0-9]))"
)
_NAMED = re.compile(r"(?:[\w.-]+@)?([\w-]+(?:\.[\w-]+)*)\.?(?::([0-9]+))?(?:/.*)?")
_NUMERIC = re.compile(r"[0-9]*[.,][0-9.,]*[.,][0-9., ]*(:.*)?|[0-9.]*: ?[0-9]{4,}")
_IPV6 = re.compile(r"\[?[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*[0-9a-f](%\w+)?\]?(:[0-9]+)?", re.I)


class Address(NamedTuple):
    host: str
    port: int | None
    is_certain: bool = True  # If not, the text may just as well be a table's name.

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host


def read_address(text: str) -> Address | None:
    """Return the address in what a person has typed, or None if the text is no address.

    Raise `NetworkError` for an address that could never work.
    """
    plain = clean(normalize("NFKC", text[:400]).replace("。", ".")).lstrip(_WRAPPING)
    lead = _LEAD.match(plain)
    assert lead, "each of its parts may be missing"
    rest, has_scheme = plain[lead.end() :].strip(_WRAPPING), bool(lead[1])
    quads, typed = _QUAD.findall(rest), clean(text, 60)
    if len(quads) > 1:
        raise _refusal(say("'{typed}' has more than one address in it.", typed=typed))
    if quads:
        *numbers, after_colon, after_gap = quads[0]
        host = ".".join(str(int(number)) for number in numbers)
        if not _is_one_host(host):
            raise _refusal(say("'{typed}' is not the address of a machine.", typed=typed))
        return Address(host, _port(typed, after_colon.rstrip(_WRAPPING) or after_gap))
    if _IPV6.fullmatch(rest) and ("::" in rest or rest.count(":") > 6):
        raise _refusal(say("'{typed}' is an IPv6 address, and tables use IPv4.", typed=typed))
    if _NUMERIC.fullmatch(rest):
        raise _refusal(
            say(
                "'{typed}' is not a whole address: that has four numbers with dots between.",
                typed=typed,
            )
        )
    # The resolver would read a table's id, such as "1234", as a number.
    if (named := _NAMED.fullmatch(rest)) and not named[1].replace(".", "").isdecimal():
        is_certain = has_scheme or len(named[2] or "") > 3
        port = _port(typed, named[2]) if is_certain else int(named[2] or 0) or None
        return Address(named[1], port, is_certain)
    if has_scheme:
        raise _refusal(say("'{typed}' is not an address.", typed=typed))
    return None


def _port(typed: str, digits: str | None) -> int | None:
    if digits and not (digits.isascii() and digits.isdecimal() and 0 < int(digits) < 65536):
        raise _refusal(
            say("'{typed}' ends in {end}, which is not a port.", typed=typed, end=clean(digits, 12))
        )
    return int(digits) if digits else None


def _refusal(why: Message) -> NetworkError:
    return NetworkError(sentences(why, _EXAMPLE))


def _is_one_host(host: str) -> bool:
    try:
        ip = IPv4Address(host)
    except ValueError:
        return False
    return not (ip.is_multicast or ip.is_unspecified or ip.is_reserved)


def dialable(addresses: Iterable[str], interface: str | None) -> list[str]:
    """Return those of the addresses that name one host and a valid port.

    A machine that is pinned to loopback dials nothing but loopback.
    """
    pinned = interface is not None and IPv4Address(interface).is_loopback
    usable = []
    for address in addresses:
        host, _, port = address.partition(":")
        valid = _is_one_host(host) and port.isdecimal() and 0 < int(port) < 65536
        if valid and (not pinned or IPv4Address(host).is_loopback):
            usable.append(address)
    return list(dict.fromkeys(usable))


async def addresses_of(address: Address) -> list[str]:
    """Return each host and port at which to look, or none if no machine has that name."""
    ports = [address.port] if address.port else range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_GUESSED)
    return [f"{ip}:{port}" for ip in await _resolve(address.host) for port in ports]


async def look_up(text: str, interface: str | None) -> list[str]:
    """Return the addresses to dial for a text that can only be an address, not a table's name.

    Raise `NetworkError` if it leads nowhere.
    """
    check_interface(interface)
    address = read_address(text)
    return reachable(text, await addresses_of(address) if address else [], interface)


def reachable(text: str, addresses: list[str], interface: str | None) -> list[str]:
    """Return those of the text's `addresses` that can be dialled from this interface.

    Raise `NetworkError` if there are none.
    """
    if usable := dialable(addresses, interface):
        return usable
    typed = clean(text, 60)
    if dialable(addresses, None):
        cause = say("'{typed}' can't be reached from {address}.", typed=typed, address=interface)
        raise NetworkError(sentences(cause, viewer().types and say("Leave out --interface.")))
    cause = say("'{typed}' is not the name or IPv4 address of a machine.", typed=typed)
    cure = say(
        "Give HOST or HOST:PORT, such as 192.168.1.20. On that machine, 'p2p-rummy doctor' "
        "shows it."
    )
    raise NetworkError(sentences(cause, cure if viewer().types else _EXAMPLE))


async def _resolve(host: str) -> list[str]:
    if _is_one_host(host):
        return [host]
    answer: Future[list[str]] = Future()
    answer.set_running_or_notify_cancel()
    # The loop's own threads are waited for at exit, and a silent resolver holds one for long.
    threading.Thread(target=lambda: answer.set_result(_ask_resolver(host)), daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(answer), _RESOLVE_S)
    except TimeoutError:
        return []


def _ask_resolver(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, family=socket.AF_INET)
    except (OSError, ValueError):
        return []
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))

"""Where each of the other machines may be.

A machine's own word is not enough: behind a forwarded port it does not know the address that
reaches it. So the addresses at which it was found come first, and its word never displaces them.
"""

from collections.abc import Mapping

from p2p_rummy.peer.messages import MAX_ADDRESSES, Ping

AddressBook = dict[bytes, tuple[str, ...]]  # An address book gives the addresses of each link.

# Only this many earlier addresses are kept, as each is dialled every second while its machine is
# missing.
_KEPT = 3
_MAX_MACHINES = 32  # Until the charter is known, any key can claim to be at the table.


def with_found(known: AddressBook, link: bytes, address: str) -> AddressBook:
    addresses = known.get(link, ())
    if address in addresses[:_KEPT] or (link not in known and len(known) >= _MAX_MACHINES):
        return known
    return known | {link: _each_once(address, *addresses)}


def with_reported(known: AddressBook, pings: Mapping[bytes, Ping]) -> AddressBook:
    return known | {
        link: _each_once(*known.get(link, ())[:_KEPT], *ping.addresses)
        for link, ping in pings.items()
        if ping.addresses
    }


def _each_once(*addresses: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(addresses))[: _KEPT + MAX_ADDRESSES]

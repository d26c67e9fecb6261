"""This machine's own IPv4 addresses, and which of them a friend is likeliest to reach."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from p2p_rummy.errors import NetworkError
from p2p_rummy.text import clean
from p2p_rummy.words.messages import Message, one_of, say, sentences
from p2p_rummy.words.viewer import viewer

LOOPBACK = "127.0.0.1"
# Linux and macOS give an interface a short name, and Windows describes it.
_VPN = re.compile(
    r"^zt|^(u?tun|tap|wg|ppp|ipsec)\d*\b|tailscale|zerotier|wireguard|wintun|hamachi|vpn",
    re.IGNORECASE,
)
_INTERNAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]|incus|cni|cali|flannel|vbox|vmnet|vmenet)"
    r"|virtual|hyper-v|vmware|host-only|wsl|bluetooth",
    re.IGNORECASE,
)
_FAR_AWAY = "198.51.100.1", 9  # It is reserved for examples, and nothing is sent to it.


def adapters() -> dict[IPv4Interface, str]:
    """Return each local address with its network, mapped to the name of its interface."""
    return {
        IPv4Interface((ip.ip, ip.network_prefix)): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        # Windows gives a prefix length of 255 for an address that is not in use.
        if isinstance(ip.ip, str) and 0 <= ip.network_prefix <= 32
    }


def is_virtual(adapter: str) -> bool:
    return bool(_VPN.search(adapter) or _INTERNAL.search(adapter))


def vpn_addresses() -> set[str]:
    return {str(own.ip) for own, name in adapters().items() if _VPN.search(name)}


def why_offline() -> Message:
    """Say why a machine whose only IPv4 address is loopback can meet no other."""
    ipv6 = (
        ip.ip[0]
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if not isinstance(ip.ip, str) and not is_virtual(adapter.nice_name)
    )
    if any(address != "::1" for address in ipv6):
        return say(
            "No IPv4 address, and a table needs one. Try another network, or a phone's hotspot."
        )
    return say("No network, so no friend can join. Connect to Wi-Fi, or plug in a cable.")


def source_for(host: str, port: int) -> str | None:
    """Return the local address from which a call to the host would go, or None with no route."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((host, port))
        return str(probe.getsockname()[0])
    return None


def own_addresses(interface: str | None) -> list[str]:
    """Return the addresses at which others may reach this machine, the likeliest first.

    Loopback is the last resort.
    """
    if interface:
        return [interface]
    names, usual = {own.ip: name for own, name in adapters().items()}, source_for(*_FAR_AWAY)

    def doubt(ip: IPv4Address) -> tuple[bool, ...]:
        kind = is_virtual(names[ip]), is_virtual(names[ip]) and not _VPN.search(names[ip])
        # A network that this machine has made for its own guests has it as number 1.
        return *kind, ip.is_link_local, str(ip) != usual, ip.packed[3] == 1

    outer = sorted((ip for ip in names if not ip.is_loopback), key=doubt)
    return list(map(str, outer)) or [LOOPBACK]


def check_interface(interface: str | None) -> None:
    if interface is None:
        return None
    with suppress(ValueError, OSError):
        if not IPv4Address(interface).is_unspecified:
            with socket.socket() as probe:
                return probe.bind((interface, 0))
    own = list(dict.fromkeys([*own_addresses(None)[:8], LOOPBACK]))
    cause = say("'{typed}' is not an IPv4 address of this machine.", typed=clean(interface, 60))
    cure = say("Give --interface one of {addresses}, or leave it out.", addresses=one_of(own))
    raise NetworkError(sentences(cause, viewer().types and cure))

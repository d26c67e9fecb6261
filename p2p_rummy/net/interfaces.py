"""This machine's own IPv4 addresses, and which of them a friend is likeliest to reach."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from p2p_rummy.errors import NetworkError
from p2p_rummy.text import clean, listing

LOOPBACK = "127.0.0.1"
NO_NETWORK = "This machine has no network. Connect to Wi-Fi, or plug in a cable."
# Linux and macOS give an interface a short name, and Windows describes it.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]|incus|cni|cali|flannel|vbox|vmnet|vmenet|zt)"
    r"|^(u?tun|tap|wg|ppp|ipsec)\d*\b|tailscale|zerotier|wireguard|wintun|hamachi|vpn"
    r"|virtual|hyper-v|vmware|host-only|wsl|bluetooth",
    re.IGNORECASE,
)
_FAR_AWAY = "198.51.100.1", 9  # This address is reserved for examples. Nothing is sent to it.


def adapters() -> dict[IPv4Interface, str]:
    """Return each local address with its network, mapped to the name of its interface."""
    return {
        IPv4Interface((ip.ip, ip.network_prefix)): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }


def is_virtual(adapter: str) -> bool:
    return bool(_VIRTUAL.search(adapter))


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
        # A network that this machine has made for its own guests has it as number 1.
        return is_virtual(names[ip]), ip.is_link_local, str(ip) != usual, ip.packed[3] == 1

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
    raise NetworkError(
        f"'{clean(interface, 60)}' is not an IPv4 address of this machine. "
        f"Give --interface one of {listing(own, 'or')}, or leave it out."
    )

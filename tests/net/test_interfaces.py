"""Adapters as systems really report them, a clock that jumps, and a resolver that is silent."""

import asyncio
import socket
import threading
import time
from ipaddress import IPv4Interface

import ifaddr
import pytest

from p2p_rummy.net import addresses, discovery, interfaces
from p2p_rummy.net.tasks import run_loop


@pytest.fixture
def has(monkeypatch):
    def give(**ips):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(*ip, name)]) for name, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(interfaces, "source_for", lambda *_: None)

    return give


def test_an_adapter_with_an_impossible_prefix_is_passed_over(has):
    has(wlan0=("192.168.1.20", 24), unused=("169.254.3.4", 255))
    assert interfaces.adapters() == {IPv4Interface("192.168.1.20/24"): "wlan0"}


def test_a_vpn_ranks_after_the_wifi_and_before_a_container(has):
    has(docker0=("172.17.0.2", 16), tailscale0=("100.64.0.1", 32), wlan0=("192.168.1.20", 24))
    assert interfaces.own_addresses(None) == ["192.168.1.20", "100.64.0.1", "172.17.0.2"]
    assert interfaces.vpn_addresses() == {"100.64.0.1"}


def test_a_network_with_ipv6_alone_is_not_called_no_network(has):
    has(lo=(("::1", 0, 0), 128))
    assert "Connect to Wi-Fi" in str(interfaces.why_offline())
    has(lo=(("::1", 0, 0), 128), wlan0=(("2001:db8::7", 0, 0), 64))
    assert str(interfaces.why_offline()).startswith("No IPv4 address")


@pytest.mark.parametrize(("jump_s", "stations"), [(3, 1), (40, 2), (-40, 2)])
def test_mdns_starts_anew_after_a_jump_of_the_clock(jump_s, stations, monkeypatch):
    made, station, now = [], discovery.Station, time.time()
    monkeypatch.setattr(discovery, "Station", lambda *a: made.append(station(*a)) or made[-1])

    async def sleep_and_wake():
        looking = discovery.Discovery("127.0.0.1", lambda _: None)
        monkeypatch.setattr(time, "time", lambda: now + jump_s)
        await looking.tend()
        await looking.close()

    asyncio.run(sleep_and_wake())
    assert len(made) == stations


def test_the_loop_ends_without_waiting_for_a_silent_resolver(monkeypatch):
    asked, release, answered = threading.Event(), threading.Event(), threading.Event()

    def silent(*_, **__):
        asked.set()
        release.wait(30)
        answered.set()
        return []

    async def give_up():
        looking = asyncio.create_task(addresses.addresses_of(addresses.Address("kitchen", None)))
        await asyncio.to_thread(asked.wait, 30)
        looking.cancel()

    monkeypatch.setattr(socket, "getaddrinfo", silent)
    run_loop(give_up())
    assert asked.is_set() and not answered.is_set()
    release.set()

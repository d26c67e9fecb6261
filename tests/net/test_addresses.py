from ipaddress import IPv4Interface

import pytest

from p2p_rummy.errors import NetworkError
from p2p_rummy.net import interfaces
from p2p_rummy.net.addresses import read_address
from p2p_rummy.net.doctor.advice import next_steps
from tests.processes import Peer, run


@pytest.mark.parametrize(
    "text",
    [
        " 192.168.1.20:47800 ",
        "tcp://192.168.1.20:47800",
        "HTTP://192.168.1.20:47800/",
        "<192.168.1.20:47800>",
        "“192.168.1.20:47800”.",
        "(192.168.1.20:47800),",
        "`p2p-rummy join 192.168.1.20:47800`",
        "Friend can't see this table?  p2p-rummy join 192.168.1.20:47800",
        "Friends can also run: p2p-rummy join 192.168.1.20:47800",
        "192.168.1.20:47800 (Ann's table)",
        "192.168.1.20 : 47800",
        "192.168.1.20 47800",
        "192.168.1.20, port 47800",
        "192.168.1.20;47800",
        "192.168.1.20.47800",
        "[192.168.1.20]:47800",
        "192.168.001.020:47800",
        "192,168,1,20:47800",
        "１９２．１６８．１．２０：４７８００",
        "192。168。1。20:47800",
        "\u200b192.168.1.20:47800\u200e\r\n",
    ],
)
def test_any_reasonable_spelling_is_the_same_address(text):
    assert read_address(text) == ("192.168.1.20", 47800, True)


@pytest.mark.parametrize(
    "text", ["192.168.1.20", "192.168.1.20.", "192.168.1.20:", "192.168.1.20/24", r"\\192.168.1.20"]
)
def test_the_port_may_be_left_out(text):
    assert read_address(text) == ("192.168.1.20", None, True)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("tcp://anns-laptop.local:47801/", ("anns-laptop.local", 47801, True)),
        ("ann@laptop:47801", ("laptop", 47801, True)),
        ("Den", ("Den", None, False)),
        ("Room:2", ("Room", 2, False)),
        ("Ann's table", None),
        ("Friday 19:30", None),
        ("19:30", None),
        ("Release 1.2.3", None),
        ("12345678", None),
        ("", None),
    ],
)
def test_a_name_may_be_a_machine_s_or_a_table_s(text, address):
    assert read_address(text) == address


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("192.168.1", "four numbers"),
        ("192.168.1:47800", "four numbers"),
        ("192.168..20", "four numbers"),
        ("192.168.1.20.5", "four numbers"),
        (":47800", "four numbers"),
        ("192.168.1.300", "not the address of a machine"),
        ("0.0.0.0:47800", "not the address of a machine"),
        ("224.0.0.251", "not the address of a machine"),
        ("255.255.255.255", "not the address of a machine"),
        ("192.168.1.20:99999", "not a port"),
        ("192.168.1.20:0", "not a port"),
        ("192.168.1.20:478OO", "not a port"),
        ("192.168.1.20 192.168.1.21", "more than one"),
        ("[fe80::1%eth0]:47800", "IPv6"),
        ("::1", "IPv6"),
        ("tcp://", "not an address"),
        ("tcp://two words", "not an address"),
    ],
)
def test_an_address_that_could_never_work_is_refused_with_the_cause(text, why):
    with pytest.raises(NetworkError, match=why):
        read_address(text)


def test_the_commands_take_litter_and_refuse_nonsense_at_once():
    opener = Peer("new", "--players", 2, "--hands", 1, "--port", 0, "--pace", 99)
    port = opener.wait_for("table")["port"]
    guest = Peer("join", "p2p-rummy", "join", f"tcp://127.0.0.1:{port}/", "--pace", 99)
    try:
        assert guest.wait_for("started")["seat"] == 2
    finally:
        opener.kill()
        guest.kill()
    for command in (["join"], ["watch"], ["resume", "--at"], ["doctor"]):
        result = run(*command, "127.0.0.1:478000", input="")
        assert result.returncode == 1 and "not a port" in result.stdout + result.stderr


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter #2",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "Wintun Userspace Tunnel",
        "bridge100",
        "utun4",
        "br-3f2a",
    ],
)
def test_a_virtual_adapter_comes_after_the_real_one_even_if_the_route_is_its(virtual, monkeypatch):
    own = {"172.28.64.9/20": virtual, "192.168.1.20/24": "Intel(R) Wi-Fi 6 AX201 160MHz"}
    monkeypatch.setattr(
        interfaces, "adapters", lambda: {IPv4Interface(a): n for a, n in own.items()}
    )
    monkeypatch.setattr(interfaces, "source_for", lambda *_: "172.28.64.9")
    assert interfaces.own_addresses(None) == ["192.168.1.20", "172.28.64.9"]


def test_the_advice_fits_the_platform():
    windows, mac, linux = (
        " ".join(map(str, next_steps(name, 47801))) for name in ("win32", "darwin", "linux")
    )
    assert "Public network" in windows and "Local Network" in mac and "47801/tcp" in linux
    assert "ufw" not in windows + mac and "Windows" not in mac + linux

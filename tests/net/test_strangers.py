"""On loopback: what strangers send to a table's port never stops its game."""

import asyncio
import random
import socket
import threading
from contextlib import suppress

import pytest
import zmq
from zmq.utils import z85

from p2p_rummy.log.encoding import Malformed
from p2p_rummy.net.addresses import dialable
from p2p_rummy.net.listener import MAX_CONNECTIONS_PER_HOST
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.messages import Status, pack, unpack
from tests.net.callers import Caller
from tests.net.test_calls import MIB, play, until
from tests.processes import Peer, finish_together, run, wait_until

BASIC = ("--rules", "basic", "--port", 0)


@pytest.fixture
def start(tmp_path):
    peers = []

    def start(*args, home=None):
        peers.append(Peer(*args, "--home", tmp_path / f"home{home or len(peers)}"))
        return peers[-1]

    yield start
    for peer in peers:
        peer.kill()


def address(peer):
    return f"127.0.0.1:{peer.wait_for('table')['port']}"


def call(peer):
    return socket.create_connection(("127.0.0.1", peer.wait_for("table")["port"]), timeout=10)


def sign_of(peer):
    with call(peer) as line:
        line.sendall(b"?\x04")
        return unpack(line.makefile("rb").readline().strip())


def dial(context, peer, keyring):
    dealer = context.socket(zmq.DEALER)
    dealer.linger, dealer.sndtimeo = 0, 200
    dealer.curve_serverkey = z85.encode(sign_of(peer).link)
    dealer.curve_publickey = z85.encode(keyring.link)
    dealer.curve_secretkey = z85.encode(keyring.link_secret)
    dealer.connect(f"tcp://{address(peer)}")
    return dealer


@pytest.mark.slow
def test_stray_bytes_bad_messages_and_a_flood_do_not_stop_a_game(start):
    opener = start("new", *BASIC, "--players", 2, "--hands", 2, "--pace", 0.02)
    for junk in (b"GET / HTTP/1.1\r\n\r\n", b"\xff" + random.Random(0).randbytes(5000), b""):
        with call(opener) as line:
            line.sendall(junk)
    with zmq.Context() as context, dial(context, opener, Keyring(bytes(32))) as dealer:
        for frame in (b"junk", b"\x04{}", b'\x04{"kind":"join"}', b'\x63{"kind":"join"}'):
            dealer.send(frame)
        dealer.send_multipart([b"a", b"b"])
        wait_until(lambda: "different version" in opener.errors)
        guest = start("join", address(opener), "--port", 0)
        head = bytes(32)
        for _ in range(200_000):
            if guest.all("game_over"):
                break
            try:
                dealer.send(pack(Status(1, head, (), (), (), ())))
            except zmq.Again:
                continue
        assert finish_together([opener, guest])["verdict"] == "fair"


def test_connections_from_one_host_are_limited(start):
    opener = start("new", *BASIC)
    lines = [call(opener) for _ in range(MAX_CONNECTIONS_PER_HOST + 1)]
    assert lines[-1].recv(1) == b""
    for line in lines:
        line.close()

    def takes_a_call():
        with suppress(OSError, Malformed):
            return sign_of(opener).open

    wait_until(takes_a_call, 30)


def test_a_table_does_not_keep_forty_endless_messages_of_a_mebibyte(start):
    opener = start("new", *BASIC)
    port, link = opener.wait_for("table")["port"], sign_of(opener).link

    async def test(scene):
        frames = [bytes(MIB), *[b"x"] * 200]  # the small ones keep the line from falling idle
        keyrings = (Keyring(bytes([number]) * 32) for number in range(40))
        callers = [Caller(scene.context, keyring, link, frames, 0.5) for keyring in keyrings]
        for caller in callers:
            scene.tasks.start(caller.call(port))
        async with asyncio.timeout(60):
            await until(lambda: sum(not caller.is_cut for caller in callers) <= 32)

    play(test)
    assert sign_of(opener).open


@pytest.mark.slow
def test_a_taken_name_and_a_started_game_are_explained_and_a_watcher_may_come_late(start):
    opener = start("new", *BASIC, "--players", 2, "--hands", 2, "--name", "Ann", "--pace", 0.05)
    namesake = start("join", address(opener), "--name", "ANN", "--port", 0)
    assert namesake.exit_code() == 1 and "--name" in namesake.errors
    guest = start("join", address(opener), "--port", 0, "--pace", 0.1)
    guest.wait_for("turn", 2)
    guest.kill()  # so that the game stays in its middle, however slowly the others start
    watcher, late = start("watch", address(opener)), start("join", address(opener), "--port", 0)
    assert late.exit_code() == 1 and "has started" in late.errors
    watcher.wait_for("turn")
    guest = start("resume", "--port", 0, home=2)
    assert finish_together([opener, guest, watcher])["verdict"] == "fair"
    assert not any(event.get("cards") for event in watcher.events)


def test_a_table_of_another_version_says_to_upgrade():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)

        def answer():
            with server.accept()[0] as line:
                line.recv(2)
                line.sendall(b'\x63{"kind":"sign"}\n')

        thread = threading.Thread(target=answer)
        thread.start()
        result = run("join", f"127.0.0.1:{server.getsockname()[1]}", "--autoplay")
        thread.join()
    assert result.returncode == 1 and "Upgrade this one" in result.stderr


def test_a_port_in_use_and_a_foreign_interface_are_explained():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert "is in use" in run("new", "--autoplay", "--port", server.getsockname()[1]).stderr
    assert "not an IPv4 address of this machine" in run("tables", "--interface", "eth9").stderr


def test_only_single_hosts_are_dialled_and_loopback_stays_on_loopback():
    offered = [
        "10.0.0.2:1",
        "224.0.0.251:53",
        "0.0.0.0:1",
        "999.1.1.1:1",
        "127.0.0.1:0",
        "127.0.0.1:9",
    ]
    assert dialable(offered, None) == ["10.0.0.2:1", "127.0.0.1:9"]
    assert dialable(offered, "127.0.0.1") == ["127.0.0.1:9"]

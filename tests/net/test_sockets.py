"""On loopback: all the links and ports of a process draw on one budget of sockets."""

import asyncio
import os
import socket
import sys
from contextlib import ExitStack

import pytest

from p2p_rummy.net import links
from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import MAX_CONNECTIONS_PER_HOST, Listener
from p2p_rummy.peer.keyring import Keyring
from tests.net.test_calls import play, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it counts open files")
WINDOWS_SELECTS_ON = 512


def open_files():
    return len(os.listdir("/proc/self/fd"))


def test_eight_seats_that_keep_calling_sleepers_on_two_adapters_fit_windows(monkeypatch):
    monkeypatch.setattr(links, "_DIAL_EVERY_S", 0.0)

    async def test(scene):
        with ExitStack() as stack:
            # The system answers a call for a program that is asleep, and then nothing is said.
            ports = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(6)]
            addresses = [f"127.0.0.1:{port.getsockname()[1]}" for port in ports]
            before, most = open_files(), 0
            keyrings = (Keyring(bytes([10 + number]) * 32) for number in range(8))
            seats = [Links(keyring, "127.0.0.1", scene.tasks, print) for keyring in keyrings]
            for seat in seats:
                for sleeper in range(3):
                    seat.want(Keyring(bytes([30 + sleeper]) * 32).link, addresses[sleeper::3])
            for turn in range(200):
                for seat in seats if turn % 20 == 0 else ():
                    seat.tend()
                await asyncio.sleep(0.001)
                most = max(most, open_files() - before)
            await asyncio.gather(*(seat.close() for seat in seats))
        assert 200 < most < WINDOWS_SELECTS_ON

    play(test)


def test_callers_at_eight_ports_fit_windows_and_leave_room_to_call_out():
    async def test(scene):
        with ExitStack() as stack:
            before, lines = open_files(), []
            for _ in range(8):
                listener = Listener(scene.links.switchboard.put_through, lambda: None, scene.tasks)
                scene.servers.append(listener)
                port = listener.open("127.0.0.1", 0)
                for _ in range(MAX_CONNECTIONS_PER_HOST):
                    reader, writer = await asyncio.open_connection("127.0.0.1", port)
                    stack.callback(writer.close)
                    writer.write(b"\xff")
                    lines.append(reader)
            # Each is either greeted by ZeroMQ or hung up on.
            await asyncio.gather(*(line.read(1) for line in lines), return_exceptions=True)
            ours = sum(line.exception() is None for line in lines)
            assert open_files() - before - ours < WINDOWS_SELECTS_ON
            callee = await scene.dial()
            await callee.router.send_multipart([await callee.caller(), b""])
            await until(lambda: scene.links.is_up(callee.link))

    play(test)

"""On loopback: what a machine that we dial can make us hold, and what reaches it."""

import asyncio
import socket
from contextlib import suppress

import pytest
import zmq
import zmq.asyncio
from zmq.utils import z85

from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import Listener
from p2p_rummy.net.relay import relay
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.messages import MAX_MESSAGE_BYTES

MIB = 1024 * 1024
WE, THEY = Keyring(bytes(32)), Keyring(bytes([1]) * 32)


class Callee:
    """A real ROUTER with CURVE, behind a port that counts its calls and their bytes."""

    def __init__(self, context, keyring):
        self.router = context.socket(zmq.ROUTER)
        self.router.sndhwm = 0
        self.router.curve_server = True
        self.router.curve_secretkey = z85.encode(keyring.link_secret)
        self.port = self.router.bind_to_random_port("tcp://127.0.0.1")
        self.link = keyring.link
        self.open_calls = self.ended_calls = self.accepted_bytes = 0

    async def listen(self):
        server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return f"127.0.0.1:{server.sockets[0].getsockname()[1]}", server

    async def _serve(self, reader, writer):
        # So that the bytes counted are at the caller's end, and not waiting at this one.
        writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
        self.open_calls += 1
        replies, inner = await asyncio.open_connection("127.0.0.1", self.port)
        answering = asyncio.create_task(self._answer(replies, writer))
        with suppress(OSError, asyncio.CancelledError):
            while data := await reader.read(65536):
                inner.write(data)
        self.open_calls -= 1
        self.ended_calls += 1
        answering.cancel()
        inner.close()
        writer.transport.abort()

    async def _answer(self, replies, writer):
        with suppress(OSError):
            while data := await replies.read(65536):
                writer.write(data)
                await writer.drain()
                self.accepted_bytes += len(data)

    async def caller(self):
        return (await self.router.recv_multipart())[0]


class Scene:
    def __init__(self):
        self.tasks, self.frames, self.servers = Tasks(), [], []
        self.context = zmq.asyncio.Context()
        self.links = Links(WE, "127.0.0.1", self.tasks, lambda _, frame: self.frames.append(frame))
        self._closed = False

    async def dial(self, keyring=THEY, addresses=1):
        callee = Callee(self.context, keyring)
        for _ in range(addresses):
            address, server = await callee.listen()
            self.servers.append(server)
            self.links.want(callee.link, [address])
        return callee

    async def hang_up(self):
        if not self._closed:
            self._closed = True
            await self.links.close()
            await self.tasks.close()


def play(test):
    async def run():
        scene = Scene()
        try:
            async with asyncio.timeout(120):
                await test(scene)
            scene.tasks.check()
        finally:
            await scene.hang_up()
            for server in scene.servers:
                server.close()
            scene.context.destroy(0)

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(run())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_only_the_beginning_of_an_endless_message_is_accepted(monkeypatch):
    monkeypatch.setattr("p2p_rummy.net.relay.IDLE_S", 3.0)
    monkeypatch.setattr("p2p_rummy.net.relay.PARTING_S", 0.0)

    async def test(scene):
        callee = await scene.dial()
        caller = await callee.caller()
        # Whole messages come first, to show that they earn no credit for later.
        for _ in range(16):
            await callee.router.send_multipart([caller, bytes(MIB)])
        await until(lambda: len(scene.frames) == 17)
        await callee.router.send_multipart([caller, *[bytes(MIB // 16)] * 1024])
        await until(lambda: scene.links.backlog.held_bytes)
        await until(lambda: callee.ended_calls)  # It is hung up on for getting no further.
        assert callee.accepted_bytes - 16 * MIB < 4 * MIB  # of 64, with the system's buffers

    play(test)


@pytest.mark.slow
def test_the_largest_messages_and_very_many_small_ones_keep_coming():
    async def test(scene):
        callee = await scene.dial()
        caller = await callee.caller()
        for _ in range(70_000):  # their framing alone is more than a message
            await callee.router.send_multipart([caller, b""])
        for _ in range(3):
            await callee.router.send_multipart([caller, bytes(MAX_MESSAGE_BYTES)])
        await until(lambda: len(scene.frames) == 4)

    play(test)


def test_a_route_that_sends_a_message_of_two_frames_is_dropped():
    async def test(scene):
        callee = await scene.dial()
        caller = await callee.caller()
        await callee.router.send_multipart([caller, b""])
        await callee.router.send_multipart([caller, b"one", b"two"])
        await until(lambda: callee.open_calls == 0)
        assert scene.frames == [b""]

    play(test)


def test_routes_are_limited_and_a_machine_with_many_does_not_displace_another():
    async def test(scene):
        quiet = await scene.dial()
        await quiet.caller()
        crowd = [await scene.dial(Keyring(bytes([n]) * 32), addresses=8) for n in range(2, 7)]
        await until(lambda: sum(callee.ended_calls for callee in crowd) >= 40 - 23)
        await until(lambda: sum(callee.open_calls + callee.ended_calls for callee in crowd) == 40)
        assert sum(callee.open_calls for callee in crowd) == 23 and quiet.open_calls == 1

    play(test)


def test_the_last_frames_leave_on_closing_though_the_other_is_still_talking():
    async def test(scene):
        callee = Callee(scene.context, THEY)

        async def put_through(outer, first):
            inner = await asyncio.open_connection("127.0.0.1", callee.port)
            inner[1].write(first)
            await relay(outer, inner, lambda: outer[0].read(65536))

        gate = Listener(put_through, lambda: None, Tasks())
        scene.servers.append(gate)
        scene.links.want(callee.link, [f"127.0.0.1:{gate.open('127.0.0.1', 0)}"])
        caller = await callee.caller()
        await callee.router.send_multipart([caller, b""])
        await until(lambda: scene.links.is_up(callee.link))

        async def talk():
            for _ in range(1000):
                await callee.router.send_multipart([caller, b"status"])
                await asyncio.sleep(0.001)

        talking = asyncio.create_task(talk())
        last = [bytes([number]) * 10_000 for number in range(20)]
        for frame in last:
            scene.links.send(callee.link, frame)
        await scene.hang_up()
        talking.cancel()
        assert [(await callee.router.recv_multipart())[1] for _ in last] == last

    play(test)

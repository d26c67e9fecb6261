"""On loopback: what callers can make a machine hold, and that honest ones are still heard."""

import asyncio

import pytest
import zmq
from zmq.utils import z85

from p2p_rummy.net.backlog import BACKLOG_BYTES, FRAMES_AHEAD
from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import Listener
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.messages import MAX_MESSAGE_BYTES
from tests.net.callers import Caller
from tests.net.test_calls import MIB, THEY, WE, play, until

LARGEST = bytes(MAX_MESSAGE_BYTES)
CURVE_BYTES = 33  # what it adds to a frame


def open_port(scene):
    listener = Listener(scene.links.switchboard.put_through, lambda: None, scene.tasks)
    scene.servers.append(listener)
    return listener.open("127.0.0.1", 0)


def crowd(scene, port, keyrings, frames):
    callers = [Caller(scene.context, keyring, WE.link, frames) for keyring in keyrings]
    for caller in callers:
        scene.tasks.start(caller.call(port))
    return callers


def strangers(count):
    return [Keyring(bytes([10 + number]) * 32) for number in range(count)]


async def honest(scene, port):
    """A plain DEALER that never dials again, so that being cut would show."""
    dealer = scene.context.socket(zmq.DEALER)
    dealer.reconnect_ivl = -1
    dealer.curve_serverkey = z85.encode(WE.link)
    dealer.curve_publickey = z85.encode(THEY.link)
    dealer.curve_secretkey = z85.encode(THEY.link_secret)
    dealer.connect(f"tcp://127.0.0.1:{port}")
    await dealer.send(b"")
    return dealer


async def fill_the_backlog(scene, port, keyrings):
    callers = crowd(scene, port, keyrings, [bytes(MIB), b""])
    fit = BACKLOG_BYTES // (MIB + CURVE_BYTES)
    await until(lambda: sum(caller.is_cut for caller in callers) >= len(callers) - fit)
    assert scene.links.backlog.held_bytes == fit * (MIB + CURVE_BYTES)


@pytest.mark.parametrize("keys", ["strangers", "one player"])
def test_a_crowd_is_cut_down_to_the_budget_and_a_players_largest_message_still_comes(keys):
    async def test(scene):
        port, keyrings = open_port(scene), strangers(40)
        scene.links.set_players(
            {THEY.link, keyrings[0].link} if keys != "strangers" else {THEY.link}
        )
        dealer = await honest(scene, port)
        await fill_the_backlog(scene, port, keyrings if keys == "strangers" else keyrings[:1] * 40)
        await dealer.send(LARGEST)
        await until(lambda: LARGEST in scene.frames)

    play(test)


def test_a_stranger_with_an_ordinary_message_is_heard_through_a_crowd():
    async def test(scene):
        port, shuffle = open_port(scene), bytes(48_000)
        await fill_the_backlog(scene, port, strangers(40))
        dealer = await honest(scene, port)
        for _ in range(50):
            await dealer.send(shuffle)
        await until(lambda: scene.frames.count(shuffle) == 50)

    play(test)


def test_calls_in_and_out_share_the_budget():
    async def test(scene):
        await fill_the_backlog(scene, open_port(scene), strangers(40))
        scene.links.set_players({THEY.link})
        callee, backlog = await scene.dial(), scene.links.backlog
        caller = await callee.caller()
        await callee.router.send_multipart([caller, b""])
        await callee.router.send_multipart([caller, LARGEST, b""])
        await until(lambda: any(intake.held_bytes > 2 * MIB for intake in backlog.intakes))
        assert sum(intake.held_bytes for intake in backlog.intakes) == backlog.held_bytes
        assert backlog.held_bytes <= BACKLOG_BYTES

    play(test)


def test_only_a_few_tiny_frames_of_an_endless_message_are_let_in_and_then_it_is_cut(monkeypatch):
    async def test(scene):
        backlog = scene.links.backlog
        (caller,) = crowd(scene, open_port(scene), strangers(1), [b"x"] * 1000)
        held = set()
        await until(lambda: held.add(backlog.held_bytes) or caller.is_cut)
        assert max(held) == FRAMES_AHEAD * (1 + CURVE_BYTES)
        await until(lambda: not backlog.intakes)
        assert backlog.held_bytes == 0

    monkeypatch.setattr("p2p_rummy.net.relay.IDLE_S", 3.0)
    play(test)


def test_a_long_evening_on_one_connection_is_never_cut_and_leaves_nothing_charged(monkeypatch):
    async def test(scene):
        dealer, frame = await honest(scene, open_port(scene)), bytes(MIB)
        for number in range(1, 2 * BACKLOG_BYTES // MIB):
            await dealer.send(frame)
            await until(lambda number=number: len(scene.frames) > number)
        assert scene.links.backlog.held_bytes == 0

    monkeypatch.setattr("p2p_rummy.net.switchboard._BYTES_PER_S", 1024 * MIB)
    play(test)


@pytest.mark.parametrize("size", [2000, 2**62])
def test_an_outsize_handshake_is_cut_before_its_bytes_come(monkeypatch, size):
    async def test(scene):
        answers, line = await asyncio.open_connection("127.0.0.1", open_port(scene))
        greeting = b"\xff" + bytes(8) + b"\x7f\x03\x01CURVE"
        line.write(greeting.ljust(64, b"\0") + b"\x06" + size.to_bytes(8))
        async with asyncio.timeout(20):  # ZeroMQ would wait 30 s for the handshake
            await answers.read()
        line.close()

    monkeypatch.setattr("p2p_rummy.net.relay.IDLE_S", 1000.0)
    play(test)


def test_the_last_frames_of_a_machine_that_closes_all_pass_the_intake():
    async def test(scene):
        other = Links(THEY, "127.0.0.1", tasks := Tasks(), lambda link, frame: None)
        other.want(WE.link, [f"127.0.0.1:{open_port(scene)}"])
        await until(lambda: other.is_up(WE.link))
        last = [bytes([number]) * 10_000 for number in range(20)]
        for frame in last:
            other.send(WE.link, frame)
        await other.close()
        await tasks.close()
        await until(lambda: scene.frames[1:] == last)

    play(test)

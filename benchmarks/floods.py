"""The most memory that 128 callers can make an open table take. It runs on Linux's loopback."""

import asyncio
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import zmq.asyncio

from benchmarks.measure import report
from p2p_rummy.net.listener import MAX_CONNECTIONS, read_advert
from p2p_rummy.net.tasks import run_loop
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.messages import MAX_MESSAGE_BYTES
from tests.net.callers import Caller
from tests.processes import Peer

_FLOOD_S = 20
_MAX_CALLS = 200  # by each caller, which calls again when it is cut
# The frames of a message whose last never comes, and the pause after each.
_FLOODS = {
    "the largest frames": ([bytes(MAX_MESSAGE_BYTES)] * 3, 0.0),
    "frames that just fit the budget": ([bytes(250_000)] * 12, 0.0),
    "tiny frames": ([b"x"] * 5000, 0.0),
    "tiny frames, one to a packet": ([b"x"] * 2000, 0.005),
}


def peak_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


async def flood(port: int, frames: list[bytes], pause_s: float) -> None:
    advert = await read_advert(f"127.0.0.1:{port}")
    context = zmq.asyncio.Context()

    async def keep_calling(source: str) -> None:
        for _ in range(_MAX_CALLS):
            caller = Caller(context, Keyring(os.urandom(32)), advert.link, frames, pause_s)
            await caller.call(port, source)
            await asyncio.sleep(0.1)

    with suppress(TimeoutError):
        async with asyncio.timeout(_FLOOD_S), asyncio.TaskGroup() as callers:
            for number in range(MAX_CONNECTIONS):
                callers.create_task(keep_calling(f"127.0.0.{1 + number % 4}"))
    context.destroy(0)


def main() -> None:
    for what, (frames, pause_s) in _FLOODS.items():
        with tempfile.TemporaryDirectory() as home:
            table = Peer("new", "--port", 0, "--interface", "127.0.0.1", "--home", home)
            try:
                run_loop(flood(table.wait_for("table")["port"], frames, pause_s))
                peak = peak_mb(table.process.pid)
            finally:
                table.kill()
        report(f"128 endless messages of {what}", f"{peak:.0f} MB")


if __name__ == "__main__":
    main()

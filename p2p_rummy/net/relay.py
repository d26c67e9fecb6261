"""Bytes between the network and a ZeroMQ socket on loopback, so that they can be counted."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]

CHUNK_BYTES = 64 * 1024
IDLE_S = 10.0
PARTING_S = 0.3
_SYSTEM_BUFFER_BYTES = 64 * 1024  # Left alone, Linux may let a receive buffer grow to 32 MiB.


async def relay(outer: Stream, inner: Stream, read: Callable[[], Awaitable[bytes]]) -> None:
    """Copy bytes both ways until either end closes or stalls, and then close both.

    `read` gives each piece from the network. It may hold one back, or give none to end the relay.
    """

    async def inward() -> None:
        with suppress(OSError):
            while True:
                async with asyncio.timeout(IDLE_S):
                    data = await read()
                if not data:
                    return
                await _write(inner[1], data)

    async def outward() -> None:
        with suppress(OSError):
            while data := await inner[0].read(CHUNK_BYTES):
                await _write(outer[1], data)

    line = outer[1].get_extra_info("socket")
    with suppress(OSError):  # The other end may have gone already.
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SYSTEM_BUFFER_BYTES)
    # Closing gently would wait for ever on a peer that does not read. With no buffer of our own,
    # all that has been written is with the system, and aborting loses none of it.
    for _, writer in (outer, inner):
        writer.transport.set_write_buffer_limits(0)
    ways = asyncio.create_task(inward()), asyncio.create_task(outward())
    try:
        ended, going = await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        for way in going:
            way.cancel()
        for way in ended:
            way.result()
        await asyncio.wait(ways)
        await asyncio.gather(_part(*outer), _part(*inner))
    finally:
        for way in ways:
            way.cancel()
        for _, writer in (outer, inner):
            writer.transport.abort()


async def _part(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Stop writing, and give the other end a moment to stop as well.

    Closing while it is still talking would reset the line, and lose what it has not yet read.
    """
    with suppress(OSError):
        writer.write_eof()
        async with asyncio.timeout(PARTING_S):
            while await reader.read(CHUNK_BYTES):
                pass


async def _write(writer: asyncio.StreamWriter, data: bytes) -> None:
    writer.write(data)
    if writer.transport.get_write_buffer_size():
        async with asyncio.timeout(IDLE_S):
            await writer.drain()

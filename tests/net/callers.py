"""A caller that leaves a message unfinished.

A real ZeroMQ socket sends nothing of a message until it has the last frame. This one lets a DEALER
make the frames, and passes on all but the last of them.
"""

import asyncio
from contextlib import suppress

import zmq
from zmq.utils import z85


class Caller:
    """Its first frame is a whole message. Of `frames`, which make one message, the last stays."""

    def __init__(self, context, keyring, server_link, frames, pause_s=0.0):
        self._frames, self._pause_s = frames, pause_s
        self._dealer = context.socket(zmq.DEALER)
        self._dealer.linger, self._dealer.reconnect_ivl = 0, -1
        self._dealer.curve_serverkey = z85.encode(server_link)
        self._dealer.curve_publickey = z85.encode(keyring.link)
        self._dealer.curve_secretkey = z85.encode(keyring.link_secret)
        self.is_cut = False

    async def call(self, port, source="127.0.0.1"):
        """Until the other end hangs up."""
        met = asyncio.Queue()
        server = await asyncio.start_server(lambda *ends: met.put_nowait(ends), "127.0.0.1", 0)
        self._dealer.connect(f"tcp://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        made, to_dealer = await met.get()
        server.close()
        answers, line = await asyncio.open_connection("127.0.0.1", port, local_addr=(source, 0))
        await self._dealer.send(b"")
        await self._dealer.send_multipart(self._frames, copy=False)
        sending = asyncio.create_task(self._send(made, line))
        try:
            with suppress(OSError):
                while data := await answers.read(65536):
                    to_dealer.write(data)
            self.is_cut = True
        finally:
            sending.cancel()
            line.transport.abort()
            # ZeroMQ aborts the process if a socket closes, and then loses its line, in mid-message.
            await asyncio.wait([sending])
            with suppress(OSError):
                to_dealer.write_eof()
                await made.read()
            to_dealer.close()
            self._dealer.close()

    async def _send(self, made, line):
        with suppress(OSError, asyncio.IncompleteReadError):
            for size in (10, 1, 53):  # each part of the greeting waits for the other side's
                line.write(await made.readexactly(size))
            # They are two frames of the handshake, the empty one, and the message less its last.
            for _ in range(2 + len(self._frames)):
                header = await made.readexactly(2)
                header += await made.readexactly(7 if header[0] & 2 else 0)
                line.write(header + await made.readexactly(int.from_bytes(header[1:])))
                await line.drain()
                await asyncio.sleep(self._pause_s)

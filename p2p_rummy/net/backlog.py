"""One budget for all that has come from the network and is not yet a whole message.

ZeroMQ limits a frame but not a message, and holds a message until its last frame has come. Under
CURVE nobody else can see which frame is the last. But each frame's size is in the clear, and every
message of ours is one frame. So a connection's `Intake` charges each frame to the `Backlog` before
ZeroMQ sees it, and takes the charge off when ZeroMQ delivers it. Two limits follow:

- A connection gets only a few frames ahead of what has been delivered, and then has to wait. Sizes
  alone would not do, since a frame of 35 bytes can pin one of ZeroMQ's 18 KiB read buffers.
- When the sizes add up to more than the budget, the connection that holds most is cut. Each
  player's machine has room for one message of the largest size, which nobody else can take.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Collection

from p2p_rummy.net.relay import CHUNK_BYTES
from p2p_rummy.peer.messages import MAX_MESSAGE_BYTES

BACKLOG_BYTES = 32 * 1024 * 1024
MAX_FRAME_BYTES = MAX_MESSAGE_BYTES + 64  # with room for what CURVE adds.
FRAMES_AHEAD = 4
_PLAYER_BYTES = MAX_FRAME_BYTES + CHUNK_BYTES  # One connection can hold no more than this.

# ZMTP 3 opens with a greeting, and CURVE with two frames each way, which are never delivered.
GREETING_BYTES = 64
_HANDSHAKE_FRAMES = 2
# A handshake is kept small, since ZeroMQ holds its metadata for as long as the connection lasts.
_MAX_HANDSHAKE_BYTES = 1024
_LONG_SIZE = 0b10  # Set in a frame's first byte if its size takes eight bytes, not one.


class Backlog:
    """The backlog counts the bytes that all the connections hold, incoming and outgoing."""

    def __init__(self) -> None:
        self.held_bytes = 0
        self.players: Collection[bytes] = ()  # the links of the players' machines
        self.intakes: set[Intake] = set()

    def charge(self, size: int) -> None:
        """Count these bytes, and cut connections until all fits the budget again."""
        self.held_bytes += size
        while self.held_bytes > BACKLOG_BYTES:
            self._greediest().cut()

    def _greediest(self) -> "Intake":
        """Return the connection to cut: the fullest of whoever holds most beyond their own room.

        A key answers for all its connections, so that a player gains no room by opening more.
        """
        held = Counter(dict.fromkeys(self.players, -_PLAYER_BYTES))
        for intake in self.intakes:
            held[intake.link] += intake.held_bytes

        def greed(intake: Intake) -> tuple[int, int]:
            return held[intake.link] if intake.link else intake.held_bytes, intake.held_bytes

        return max(self.intakes, key=greed)


class Intake:
    """An intake passes the bytes of one connection on to ZeroMQ, frame by frame.

    `hang_up` ends the connection. `greeting_bytes` is how much of the greeting is still to come.
    """

    def __init__(
        self,
        backlog: Backlog,
        reader: asyncio.StreamReader,
        hang_up: Callable[[], object],
        greeting_bytes: int = GREETING_BYTES,
    ) -> None:
        self._backlog, self._reader, self._hang_up = backlog, reader, hang_up
        # What is still to be read of the greeting, and later of the current frame.
        self._unread_bytes = greeting_bytes
        self._handshake_frames = _HANDSHAKE_FRAMES
        self._undelivered: deque[int] = deque()  # the size of each frame
        self._delivery = asyncio.Event()
        self.link = b""  # the other machine's key, once a delivered frame has proved it
        backlog.intakes.add(self)

    @property
    def held_bytes(self) -> int:
        return sum(self._undelivered)

    @property
    def _is_open(self) -> bool:
        return self in self._backlog.intakes

    async def read(self) -> bytes:
        """Return the next piece for ZeroMQ once there is room, or b"" if the connection is over."""
        try:
            header = b"" if self._unread_bytes else await self._begin_frame()
        except asyncio.IncompleteReadError:
            return b""
        piece = await self._reader.read(min(self._unread_bytes, CHUNK_BYTES))
        self._unread_bytes -= len(piece)
        return header + piece if piece and self._is_open else b""

    def delivered(self, link: bytes, frames: int) -> None:
        """Take off the charge for a message that ZeroMQ has delivered.

        The message had this many frames, and came from the machine with the key `link`.
        """
        self.link = link
        for _ in range(min(frames, len(self._undelivered))):
            self._backlog.held_bytes -= self._undelivered.popleft()
        self._delivery.set()

    def cut(self) -> None:
        self.close()
        self._hang_up()

    def close(self) -> None:
        """Take off this connection's charge, since ZeroMQ drops an unfinished message with it."""
        self._backlog.held_bytes -= self.held_bytes
        self._backlog.intakes.discard(self)
        self._undelivered.clear()

    async def _begin_frame(self) -> bytes:
        """Read a frame's header and return it, once there is room for the frame.

        A frame that is refused is left with no bytes to read, which ends the connection.
        """
        header = await self._reader.readexactly(2)
        if header[0] & _LONG_SIZE:
            header += await self._reader.readexactly(7)
        size = int.from_bytes(header[1:])
        if self._handshake_frames:
            self._handshake_frames -= 1
            self._unread_bytes = size if size <= _MAX_HANDSHAKE_BYTES else 0
        elif size <= MAX_FRAME_BYTES:
            while self._must_wait():
                self._delivery.clear()
                await self._delivery.wait()
            if self._is_open:
                self._undelivered.append(size)
                self._backlog.charge(size)  # The charge may cut this very connection.
                self._unread_bytes = size if self._is_open else 0
        return header

    def _must_wait(self) -> bool:
        """Tell whether the next frame must wait until ZeroMQ has delivered an earlier one.

        The first frame goes alone, so that a player is known as one before its second is charged.
        """
        ahead = FRAMES_AHEAD if self.link else 1
        return len(self._undelivered) >= ahead or self.held_bytes > CHUNK_BYTES

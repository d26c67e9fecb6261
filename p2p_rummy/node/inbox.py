"""Frames that wait for the core. Each link has its own queue, so a flood delays only itself."""

from collections import deque

_MAX_QUEUED_BYTES = 4 * 1024 * 1024
_MAX_QUEUED_FRAMES = 512
_SHARE_BYTES = 16 * 1024
_SHARE_FRAMES = 16


class Inbox:
    def __init__(self) -> None:
        self._queues: dict[bytes, deque[bytes]] = {}

    def __bool__(self) -> bool:
        return bool(self._queues)

    def put(self, link: bytes, frame: bytes) -> None:
        """What does not fit is dropped. Peers compare their positions, and so ask for it again."""
        queue = self._queues.setdefault(link, deque())
        if len(queue) < _MAX_QUEUED_FRAMES and sum(map(len, queue)) < _MAX_QUEUED_BYTES:
            queue.append(frame)

    def take(self) -> list[tuple[bytes, bytes]]:
        """A fair share from each link."""
        taken = []
        for link, queue in list(self._queues.items()):
            size = 0
            for _ in range(min(len(queue), _SHARE_FRAMES)):
                if size < _SHARE_BYTES:
                    size += len(queue[0])
                    taken.append((link, queue.popleft()))
            if not queue:
                del self._queues[link]
        return taken

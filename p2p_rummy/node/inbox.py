"""Frames that wait for the core. Each link has its own queue, so a flood delays only itself."""

from collections import Counter, deque

_MAX_QUEUED_BYTES = 4 * 1024 * 1024
_MAX_TOTAL_BYTES = 16 * 1024 * 1024
_MAX_QUEUED_FRAMES = 512
_SHARE_BYTES = 16 * 1024
_SHARE_FRAMES = 16


class Inbox:
    def __init__(self) -> None:
        self._queues: dict[bytes, deque[bytes]] = {}
        self._sizes: Counter[bytes] = Counter()  # the bytes in each link's queue

    def __bool__(self) -> bool:
        return bool(self._queues)

    def put(self, link: bytes, frame: bytes) -> None:
        """Queue a frame from the link, or drop it if it does not fit.

        Peers compare their positions, so whatever is dropped is asked for again.
        """
        queue = self._queues.setdefault(link, deque())
        if len(queue) < _MAX_QUEUED_FRAMES and self._sizes[link] < _MAX_QUEUED_BYTES:
            queue.append(frame)
            self._sizes[link] += len(frame)
        # Keys cost nothing, so all links together have a limit too. The fullest queue gives way.
        while self._sizes.total() > _MAX_TOTAL_BYTES:
            fullest = max(self._sizes, key=self._sizes.__getitem__)
            self._sizes[fullest] -= len(self._queues[fullest].pop())

    def take(self, one_link: bool = False) -> list[tuple[bytes, bytes]]:
        """Remove and return a fair share of the frames from each link's queue, or from the next."""
        taken = []
        for link in list(self._queues)[: 1 if one_link else None]:
            queue = self._queues[link] = self._queues.pop(link)  # It goes to the back of the line.
            size = 0
            for _ in range(min(len(queue), _SHARE_FRAMES)):
                if size < _SHARE_BYTES:
                    size += len(queue[0])
                    taken.append((link, queue.popleft()))
            self._sizes[link] -= size
            if not queue:
                del self._queues[link], self._sizes[link]
        return taken

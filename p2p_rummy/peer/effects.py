"""What the core asks its shell to do, and the order in which that is safe."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.log.charter import Player
from p2p_rummy.log.state import State
from p2p_rummy.peer.addresses import AddressBook
from p2p_rummy.peer.finality import Marks
from p2p_rummy.peer.messages import Message, pack
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View

# A remark is a watcher's chat, and what is refused is a request of the person's.
NoticeKind = Literal["chat", "remark", "nudge", "news", "alert", "refused"]
# What becomes of the seed on closing. A former seat may ask to be dealt in again.
Fate = Literal["kept", "former", "forgotten"]


class Notice(NamedTuple):
    """Something to tell the person that is not in the log."""

    kind: NoticeKind
    text: str
    who: str = ""
    topic: Literal["", "version dropped", "lapsed"] = ""  # It is named if a player acts on it.


class Think(NamedTuple):
    """A bot's move to work out. It may take long, so the machine does not wait for it."""

    head: bytes
    seat: int
    view: View
    level: str

    def run(self) -> "Thought":
        return Thought(self, LEVELS[self.level]().move(self.view))


class Thought(NamedTuple):
    about: Think
    move: Move


class Disk(Protocol):
    def keep_seat(self, version: int, late: bool) -> None:
        """Make the seed durable, as part of a saved game of this version."""

    def keep_peers(self, peers: AddressBook) -> None: ...

    def keep_marks(self, marks: Marks) -> None: ...

    def cut_log(self, lines: int) -> None:
        """Keep only so many lines of the log, and set the others aside."""

    def append_log(self, lines: list[bytes]) -> None: ...

    def append_journal(self, lines: list[bytes]) -> None: ...

    def sync_log(self) -> None: ...

    def sync_journal(self) -> None: ...


@dataclass
class Effects:
    keep_seat: int = 0  # the version of the game for which to keep it
    late: bool = False  # that seat is not in the signed charter
    fate: Fate = "kept"
    peers: AddressBook = field(default_factory=dict)
    evidence: list[bytes] = field(default_factory=list)  # for the journal: what others showed
    marks: Marks | None = None  # if it has gone back
    cut_log: int | None = None
    log: list[bytes] = field(default_factory=list)
    journal: list[bytes] = field(default_factory=list)  # what this machine has just signed
    sync_log: bool = False  # even if nothing goes into the journal
    sync_journal: bool = False  # the log alone would not make this machine sign the same again
    sends: list[tuple[bytes, bytes]] = field(default_factory=list)  # link and frame
    steps: list[tuple[State, State]] = field(default_factory=list)  # before and after
    notices: list[Notice] = field(default_factory=list)
    met: tuple[Player, ...] = ()  # whom this machine's person is playing, if that is news
    thinking: list[Think] = field(default_factory=list)

    def send(self, message: Message, *links: bytes) -> None:
        if links:
            frame = pack(message)
            self.sends += [(link, frame) for link in links]

    def take(self) -> "Effects":
        """All that has gathered so far. This object starts again, empty."""
        taken = Effects(**vars(self))
        vars(self).update(vars(Effects()))
        return taken

    def store(self, disk: Disk) -> None:
        """Before any frame is sent: a seat that forgot what it had sent could sign again."""
        if self.keep_seat:
            disk.keep_seat(self.keep_seat, self.late)
        if self.peers:
            disk.keep_peers(self.peers)
        lines = self.evidence + self.journal
        if self.marks:
            # It has gone back. The reason, the moves that it takes away and what finality must
            # remember are stored before the log is cut, and what follows is stored after.
            if self.evidence:
                disk.append_journal(self.evidence)
            disk.sync_journal()
            disk.keep_marks(self.marks)
            if self.cut_log is not None:
                disk.cut_log(self.cut_log)
            lines = self.journal
        # The journal goes first: it may hold the vote that allowed the log to go on.
        if lines:
            disk.append_journal(lines)
        if self.sync_journal or self.evidence:
            disk.sync_journal()
        if self.log:
            disk.append_log(self.log)
        if lines or self.keep_seat or self.sync_log:
            disk.sync_log()

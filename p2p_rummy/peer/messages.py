"""What peers say to each other. A message is one frame: a version byte, then canonical JSON.

The byte is 1, unless the message carries a later charter. An older program drops what it does not
know in silence, but for a later byte it says that it must be upgraded.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from p2p_rummy.crypto.hashing import digest
from p2p_rummy.log.charter import Charter, Header
from p2p_rummy.log.encoding import (
    MAX_LINE_BYTES,
    VERSION,
    Bytes32,
    Malformed,
    Number,
    Record,
    SeatNumber,
    Signature,
    decode,
    encode,
)
from p2p_rummy.log.entries import Application, Ballot, Item, LogLine, Signed
from p2p_rummy.text import MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_TITLE_CHARS

MAX_MESSAGE_BYTES = MAX_LINE_BYTES + 64 * 1024
OLDEST_VERSION = 1
MAX_ITEMS = 128
MAX_DIGESTS = 4096
MAX_ADDRESSES = 8
MAX_MOTIONS = 16

_Name = Annotated[str, Meta(max_length=MAX_NAME_CHARS)]
_Title = Annotated[str, Meta(max_length=MAX_TITLE_CHARS)]
_Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=8)]
_Address = Annotated[str, Meta(pattern=r"\A([0-9]{1,3}\.){3}[0-9]{1,3}:[0-9]{1,5}\Z")]
_Motions = Annotated[tuple[Annotated[str, Meta(max_length=32)], ...], Meta(max_length=MAX_MOTIONS)]
TableId = Annotated[str, Meta(pattern=r"\A([0-9a-f]{16})?\Z")]
Reason = Literal["full", "name taken", "started", "sent away", "closed", "wait"]


class OtherVersion(Malformed):
    def __init__(self, version: int) -> None:
        who = "Upgrade this one" if version > VERSION else "Ask them to upgrade"
        super().__init__(
            f"Another machine runs a different version of p2p-rummy (protocol {version}, "
            f"where this is {VERSION}). {who} to play together."
        )


class _Message(Record, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Join(_Message, frozen=True):
    """All that a guest wants. It is repeated, so that a lost one does not matter."""

    name: _Name
    key: Bytes32
    watch: bool = False
    ready: bool = False
    signature: Signature = b""  # over the charter of the last roster


class Hello(_Message, frozen=True, omit_defaults=True):
    """It goes before each Join. A guest who sends none speaks version 1."""

    version: Annotated[int, Meta(ge=2, le=255)]  # the newest that it speaks
    identity: Annotated[bytes, Meta(max_length=32)] = b""
    voucher: Signature = b""


class Roster(_Message, frozen=True):
    charter: Charter
    size: Annotated[int, Meta(ge=0, le=8)]  # the seats to fill before the deal; 0 for any number
    ready: _Seats
    away: _Seats
    closing: bool  # all are ready: sign this charter


class Refusal(_Message, frozen=True):
    reason: Reason


class Leave(_Message, frozen=True):
    pass


class Chat(_Message, frozen=True):
    key: Bytes32
    count: Number
    text: Annotated[str, Meta(max_length=MAX_CHAT_CHARS)]  # empty for a nudge
    sig: Signature = b""
    watcher: _Name | UnsetType = UNSET  # the name of a speaker who has no seat


class Ping(Signed, frozen=True):
    """A machine's sign of life. Others pass it on, so it reaches those with no link to it."""

    count: Number
    step: Number
    head: Bytes32
    held: bool  # it has proof of a fork on this head
    removed: _Seats
    give_up: _Seats  # whom it would go on without
    addresses: Annotated[tuple[_Address, ...], Meta(max_length=MAX_ADDRESSES)]
    # From version 2 on
    ayes: _Motions | UnsetType = UNSET
    noes: _Motions | UnsetType = UNSET
    follows: bool | UnsetType = (
        UNSET  # no person is there, and it goes along with an end or a pause
    )
    away: bool | UnsetType = UNSET  # a bot is playing the person's seat

    def stands_on(self, motion: str) -> bool | None:
        return False if motion in (self.noes or ()) else motion in (self.ayes or ()) or None


class Objection(Signed, frozen=True):
    """This seat is being played already, so the run that sent the ping `count` must stop."""

    count: Number


class Status(_Message, frozen=True):
    """Where the sender stands. The answer is whatever it lacks."""

    step: Number
    head: Bytes32
    have: Annotated[tuple[Annotated[bytes, Meta(max_length=8)], ...], Meta(max_length=MAX_DIGESTS)]
    signed: _Seats  # whose entries it holds on that head
    direct: _Seats  # whom it hears at first hand
    pings: Annotated[tuple[Ping, ...], Meta(max_length=8)]


class Items(_Message, frozen=True):
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_ITEMS)]
    page: bool = False  # of old steps: ask again for more


class Ending(_Message, frozen=True):
    """Whole steps of a finished game: its last one as an offer, or a page that was asked for."""

    items: Annotated[tuple[LogLine, ...], Meta(max_length=MAX_ITEMS)]
    offer: bool


class Fetch(_Message, frozen=True):
    """The answer to an offer: send the page that begins with this step."""

    step: Annotated[int, Meta(ge=1, lt=2**53)]


class Advert(_Message, frozen=True, tag="sign"):
    """What a table says of itself to anyone who asks at its port. Nothing in it is trusted."""

    id: TableId
    link: Bytes32
    name: _Title
    rules: _Title
    players: Annotated[tuple[_Name, ...], Meta(max_length=8)]
    open: bool
    started: bool
    private: bool
    after: TableId  # the game of which this is the return match

    @classmethod
    def of(
        cls, charter: Charter, link: bytes, started: bool, room: bool = False, after: str = ""
    ) -> "Advert":
        about = charter.name, charter.rules.name, charter.names
        return cls(charter.id, link, *about, room, started, charter.private, after)


_InTheLobby = Hello | Join | Roster | Refusal | Leave | Header
_AtTheTable = Status | Items | Application | Ping | Objection | Ending | Fetch
Message = _InTheLobby | _AtTheTable | Chat | Advert


def bundle_digest(bundle: tuple[Item, ...]) -> bytes:
    """What a status lists in `have`, for items that travel together."""
    names = [encode(i if isinstance(i, Ballot) else replace(i, sig=b"")) for i in bundle]
    return digest("have", *names)[:8]


def _version(message: Message) -> int:
    return message.charter.version if isinstance(message, Roster | Header) else OLDEST_VERSION


def pack(message: Message) -> bytes:
    return bytes([_version(message)]) + encode(message)


def unpack(frame: bytes) -> Message:
    """Raises Malformed."""
    if not 2 < len(frame) <= MAX_MESSAGE_BYTES or frame[1:2] != b"{":
        raise Malformed("not a message")
    if not OLDEST_VERSION <= frame[0] <= VERSION:
        raise OtherVersion(frame[0])
    message: Message = decode(frame[1:], Message)
    if frame[0] != _version(message):
        raise Malformed("a message under the wrong version")
    return message

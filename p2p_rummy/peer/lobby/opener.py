"""Before the deal. The opener gathers the seats, and has no role once all have signed."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from p2p_rummy.crypto.signing import is_signed, is_weak
from p2p_rummy.log.charter import Charter, Header, Player, check_player
from p2p_rummy.log.encoding import VERSION, Malformed, encode
from p2p_rummy.peer.chat import Conversation
from p2p_rummy.peer.effects import Effects, Notice
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.knocks import Knocks
from p2p_rummy.peer.lobby.readiness import Readiness
from p2p_rummy.peer.messages import (
    OLDEST_VERSION,
    Advert,
    Chat,
    Hello,
    Join,
    Leave,
    Lent,
    Message,
    Reason,
    Refusal,
    Roster,
)
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.peer.sync.presence import OUT_OF_REACH_S
from p2p_rummy.rules.playable import table_sizes
from p2p_rummy.text import MAX_NAME_CHARS, clean, is_clean, same_name

REPEAT_S = 0.45
GONE_S = 20.0
_HELLO_LATE_S = 0.8
_MAX_WAITING = 64


@dataclass
class _Seated:
    player: Player
    join: Join
    heard_at: float
    version: int = OLDEST_VERSION


class Opener:
    """The opener seats the guests, sends them the roster, and collects their signatures.

    `draft` seats the opener and their bots, under the newest version on offer. `size` is the number
    of seats, or 0 for any.
    """

    def __init__(
        self,
        draft: Charter,
        size: int,
        after: str,
        keyring: Keyring,
        effects: Effects,
        now: float,
        epoch: int,
    ) -> None:
        self._draft, self._size, self._after = draft, size, after
        self._keyring, self._effects = keyring, effects
        self._guests: dict[bytes, _Seated] = {}
        self._hellos: dict[bytes, Hello] = {}
        self._too_old: deque[bytes] = deque(maxlen=_MAX_WAITING)
        self._waiting_since: dict[bytes, float] = {}
        self._chat = Conversation(keyring.signer(0), epoch, effects)
        self._sizes = table_sizes(draft.rules)
        self._sent_at = now
        self.knocks = Knocks(draft.private, effects)
        self._readiness = Readiness(effects)
        self._readiness.follow(draft)
        self.roster = Roster(draft, size, (), (), closing=False)
        self.header: Header | None = None

    @property
    def _room(self) -> int:
        return (self._size or self._sizes[-1]) - len(self._draft.players) - len(self._guests)

    def describe(self, snapshot: Snapshot) -> Snapshot:
        room = self._room > 0 or bool(self.roster.away)
        return replace(
            snapshot,
            seat=1,
            knocks=self.knocks.waiting(snapshot.now),
            advert=Advert.of(self.roster.charter, self._keyring.link, False, room, self._after),
            roster=self.roster,
            is_ready=self._readiness.is_ready,
            outdated=tuple(g.player.name for g in self._guests.values() if g.version < VERSION),
        )

    def set_ready(self, ready: bool) -> None:
        self._readiness.is_ready = ready

    def linked(self, link: bytes, now: float) -> None:
        """Do nothing when a route comes up, since the guest speaks first."""

    def receive(self, link: bytes, message: Message, now: float) -> None:
        match message:
            case Hello():
                self._hellos = dict([*self._hellos.items()][-_MAX_WAITING:]) | {link: message}
            case Lent(lender) if guest := self._guests.get(link):
                self._vouch(guest, replace(guest.player, lender=lender))
            case Join() if self.knocks.lets_in(link, message, now):
                self._hear_join(link, message, now)
            case Leave():
                self._unseat(link, "left")
            case Chat() if link in self._guests:
                self._chat.hear(message, self.roster.charter, set(self._guests) - {link}, now)

    def advance(self, now: float) -> None:
        for link, guest in list(self._guests.items()):
            if now - guest.heard_at > GONE_S:
                self._unseat(link, "is out of reach, and has lost their seat")
        guests = dict(enumerate(self._guests.values(), len(self._draft.players) + 1))
        players = (*self._draft.players, *(guest.player for guest in guests.values()))
        version = min([self._draft.version, *(guest.version for guest in guests.values())])
        players = tuple(player.in_version(version) for player in players)
        charter = replace(self._draft, version=version, players=players)
        self._readiness.follow(charter)
        away = tuple(s for s, guest in guests.items() if now - guest.heard_at > OUT_OF_REACH_S)
        own = self._draft.seats if self._readiness.is_ready else self._draft.seats[1:]
        ready = (*own, *(seat for seat, guest in guests.items() if guest.join.ready))
        enough = len(players) == self._size if self._size else len(players) in self._sizes
        closing = enough and len(ready) == len(players) and not away
        roster = Roster(charter, self._size, ready, away, closing)
        if roster != self.roster or now - self._sent_at >= REPEAT_S:
            self.roster, self._sent_at = roster, now
            self._effects.send(roster, *self._guests)
        if closing:
            self._close(charter)

    def say(self, text: str, now: float) -> None:
        self._chat.say(text, self.roster.charter, self._guests, now)

    def send_away(self, link: bytes) -> None:
        if link in self._guests:
            self._unseat(link, "was sent away")
            self.knocks.answer(link, yes=False)

    def close(self) -> None:
        self._effects.send(Refusal("closed"), *self._guests)
        self._guests.clear()

    def _hear_join(self, link: bytes, join: Join, now: float) -> None:
        if join.watch:
            self._effects.send(self.roster, link)
            return
        hello = self._hellos.get(link)
        version = hello.version if hello else OLDEST_VERSION
        if link not in self._guests and version < self._draft.rules.first_version:
            self._refuse_as_too_old(link, join, now)
        elif link not in self._guests:
            self._seat(link, join, now)
        if guest := self._guests.get(link):
            guest.join, guest.heard_at, guest.version = join, now, max(guest.version, version)
            if hello and hello.identity and not guest.player.identity:
                vouched = replace(guest.player, identity=hello.identity, voucher=hello.voucher)
                self._vouch(guest, vouched)

    def _vouch(self, guest: _Seated, vouched: Player) -> None:
        """Let the guest's seat show an identity or a lender, if their voucher holds."""
        if vouched != guest.player:
            with suppress(Malformed):
                check_player(vouched, self._draft)
                guest.player = vouched

    def _refuse_as_too_old(self, link: bytes, join: Join, now: float) -> None:
        """Send away a guest whose program is too old for these rules.

        The guest is first given a moment, since its `Hello` may only have been lost.
        """
        if now - self._asking_since(link, now) < _HELLO_LATE_S or link in self._too_old:
            return
        self._too_old.append(link)
        # A roster that it can't read makes its program say to upgrade.
        self._effects.send(self.roster, link)
        self._effects.send(Refusal("sent away"), link)
        name = clean(join.name, MAX_NAME_CHARS) or "Someone"
        text = f"{name} can't sit down: these rules need a newer p2p-rummy, so {name} must upgrade."
        self._effects.notices.append(Notice("alert", text))

    def _asking_since(self, link: bytes, now: float) -> float:
        if len(self._waiting_since) > _MAX_WAITING:
            self._waiting_since.clear()
        return self._waiting_since.setdefault(link, now)

    def _seat(self, link: bytes, join: Join, now: float) -> None:
        if not is_clean(join.name, MAX_NAME_CHARS) or is_weak(join.key):
            return
        players = (*self._draft.players, *(guest.player for guest in self._guests.values()))
        if any(player.key == join.key or player.link == link for player in players):
            return
        if namesakes := [p.link for p in players if same_name(p.name, join.name)]:
            self._contest(link, namesakes, "name taken", now)
        elif self._room <= 0:
            self._contest(link, list(self._guests), "full", now)
        else:
            self._guests[link] = _Seated(Player(join.name, join.key, link, bot=False), join, now)
            self._effects.notices.append(Notice("news", f"{join.name} sat down."))

    def _contest(self, link: bytes, rivals: list[bytes], reason: Reason, now: float) -> None:
        """Refuse a guest whose name or place is taken, unless a rival for it has fallen silent.

        A silent rival may be this very person's crashed program. It loses its seat once it is out
        of reach.
        """
        since = self._asking_since(link, now)
        silent = [r for r in rivals if r in self._guests and self._guests[r].heard_at <= since]
        if not silent:
            self._effects.send(Refusal(reason), link)
        elif now - self._guests[silent[0]].heard_at > OUT_OF_REACH_S:
            self._unseat(silent[0], "is out of reach, and has lost their seat")

    def _unseat(self, link: bytes, what: str) -> None:
        if guest := self._guests.pop(link, None):
            self._effects.notices.append(Notice("news", f"{guest.player.name} {what}."))

    def _close(self, charter: Charter) -> None:
        signed = charter.signed_bytes
        guests = self._guests.values()
        if not all(is_signed(guest.player.key, signed, guest.join.signature) for guest in guests):
            return
        own = [self._keyring.signer(n).sign(signed) for n in range(len(self._draft.players))]
        signatures = (*own, *(guest.join.signature for guest in guests))
        self.header = Header("p2p-rummy-log", charter.version, charter, signatures)
        self._effects.keep_seat = charter.version
        self._effects.log.append(encode(self.header))
        self._effects.send(self.header, *self._guests)

"""Before the deal, on the machine of someone who joins a table or watches it."""

from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import (
    Charter,
    Header,
    check_charter,
    check_draft,
    check_header,
    table_id,
)
from p2p_rummy.log.encoding import Malformed, encode
from p2p_rummy.peer.chat import Conversation
from p2p_rummy.peer.effects import Effects, Notice
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.lobby.opener import GONE_S, REPEAT_S
from p2p_rummy.peer.messages import Chat, Join, Leave, Message, Refusal, Roster

_EXPLANATIONS = {
    "full": "That table is full. Open another with 'p2p-rummy new', or follow it with 'watch'.",
    "name taken": "Someone at that table already has your name. Join again with another --name.",
    "started": "That game has started. Follow it with 'watch', or 'resume' if you had a seat.",
    "sent away": "That table did not let you in. Ask the people there, or open your own.",
    "closed": "The table closed: whoever opened it has left. Join another, or open your own.",
    "silent": "The table closed or is out of reach. Join another, or try 'p2p-rummy doctor'.",
}


class TurnedAway(RummyError):
    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(detail or _EXPLANATIONS[reason])
        self.reason = reason


class Guest:
    def __init__(
        self,
        table: str,
        name: str,
        watch: bool,
        keyring: Keyring,
        effects: Effects,
        now: float,
        epoch: int,
    ) -> None:
        self.table, self.watch, self._effects = table, watch, effects
        self._player, self._signer = keyring.player(0, name), keyring.signer(0)
        self._chat = Conversation(self._signer, epoch, effects)
        self._links: set[bytes] = set()
        self._signature = b""
        self._sent: Join | None = None
        self._sent_at = self.heard_at = now
        self.is_ready = False
        self.knocking = False
        self.roster: Roster | None = None
        self.header: Header | None = None

    def linked(self, link: bytes) -> None:
        self._links.add(link)
        self._sent = None

    def receive(self, link: bytes, message: Message, now: float) -> None:
        """Raises TurnedAway."""
        from_opener = table_id(link) == self.table
        if isinstance(message, Header):
            self._hear_header(message)
        elif isinstance(message, Refusal) and (from_opener or self.watch):
            if message.reason != "wait":
                raise TurnedAway(message.reason)
            self.knocking, self.heard_at = True, now
        elif isinstance(message, Roster) and from_opener:
            self._hear_roster(message)
            self.knocking, self.heard_at = False, now
        elif isinstance(message, Chat) and from_opener and self.roster:
            self._chat.hear(message, self.roster.charter, (), now)

    def advance(self, now: float) -> None:
        """Raises TurnedAway."""
        # Once it has signed, the game may have begun without this machine hearing of it.
        if now - self.heard_at > GONE_S * (6 if self._signature else 0.75):
            raise TurnedAway("silent")
        player = self._player
        join = Join(player.name, player.key, self.watch, self.is_ready, self._signature)
        if join != self._sent or now - self._sent_at >= REPEAT_S:
            self._sent, self._sent_at = join, now
            self._effects.send(join, *self._links)

    def say(self, text: str, now: float) -> None:
        if self.roster and not self.watch:
            self._chat.say(text, self.roster.charter, [self.roster.charter.players[0].link], now)

    def leave(self) -> None:
        self._effects.send(Leave(), *self._links)
        self._links.clear()

    def _is_ours(self, charter: Charter) -> bool:
        """This machine has its own seat and no other: nobody may ride on its link."""
        seats = [player for player in charter.players if player.link == self._player.link]
        if table_id(self._player.link) == self.table:
            seats = seats[:1]  # an opener who is fetching a lost log, and whose bots these are
        return charter.id == self.table and seats == ([] if self.watch else [self._player])

    def _hear_roster(self, roster: Roster) -> None:
        charter, before = roster.charter, self.roster.charter if self.roster else None
        if roster == self.roster or not self._is_ours(charter):
            return
        try:
            (check_charter if roster.closing else check_draft)(charter)
        except Malformed as error:
            raise TurnedAway("unplayable", f"That table can't be joined: {error}") from None
        if before:
            if (before.rules, before.hands) != (charter.rules, charter.hands):
                raise TurnedAway("changed", "The table changed its rules. Join again to read them.")
            came = [f"{name} sat down." for name in charter.names if name not in before.names]
            went = [f"{name} left." for name in before.names if name not in charter.names]
            self._effects.notices += [Notice("news", text) for text in came + went]
        self.roster = roster
        if roster.closing and self.is_ready and not self.watch:
            self._effects.keep_seat = True
            self._signature = self._signer.sign(charter.signed_bytes)

    def _hear_header(self, header: Header) -> None:
        try:
            check_header(header)
        except Malformed:
            return
        if self.header is None and self._is_ours(header.charter):
            self.header = header
            self._effects.keep_seat = True
            self._effects.log.append(encode(header))

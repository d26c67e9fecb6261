"""Chat. It is signed and passed on, but never stored."""

from collections import deque
from collections.abc import Collection

from msgspec.structs import replace

from p2p_rummy.crypto.hashing import frame
from p2p_rummy.crypto.signing import Signer, is_signed
from p2p_rummy.log.charter import Charter
from p2p_rummy.peer.effects import Effects, Notice
from p2p_rummy.peer.messages import Chat
from p2p_rummy.text import MAX_CHAT_CHARS, clean

_BURST, _BURST_S = 10, 5.0


class Conversation:
    """`epoch` is above every count that an earlier run of this program used."""

    def __init__(self, signer: Signer, epoch: int, effects: Effects) -> None:
        self._signer, self._count, self._effects = signer, epoch, effects
        self._seen: dict[bytes, deque[tuple[int, float]]] = {}

    def say(self, text: str, charter: Charter, links: Collection[bytes], now: float) -> None:
        self._count += 1
        chat = Chat(self._signer.public, self._count, clean(text, MAX_CHAT_CHARS))
        chat = replace(chat, sig=self._signer.sign(_signed_bytes(chat, charter)))
        if not self.hear(chat, charter, links, now):
            self._effects.notices.append(
                Notice("news", "Not sent: wait a moment, and say it again.")
            )

    def hear(self, chat: Chat, charter: Charter, links: Collection[bytes], now: float) -> bool:
        """Show it, and pass it on to `links`, unless it is old, forged or part of a flood."""
        name = next((player.name for player in charter.players if player.key == chat.key), None)
        if name is None:
            return False
        seen = self._seen.setdefault(chat.key, deque(maxlen=_BURST))
        counts = [count for count, _ in seen]
        if chat.count in counts:
            return False
        if len(seen) == _BURST and (chat.count < min(counts) or now - seen[0][1] < _BURST_S):
            return False
        if not is_signed(chat.key, _signed_bytes(chat, charter), chat.sig):
            return False
        seen.append((chat.count, now))
        text = clean(chat.text, MAX_CHAT_CHARS)
        self._effects.notices.append(Notice("chat" if text else "nudge", text, name))
        self._effects.send(chat, *links)
        return True


def _signed_bytes(chat: Chat, charter: Charter) -> bytes:
    return frame("sign/chat", charter.id.encode(), chat.key, chat.count, chat.text.encode())

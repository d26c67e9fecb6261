"""A machine's secrets for one table. Every key and random choice is derived from one seed."""

from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.signing import Signer, link_key
from p2p_rummy.log.charter import Player


class Keyring:
    """Local player 0 is the person, and 1 to 7 are the bots that they run."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.link_secret = Entropy(seed).fork("link").secret()
        self.link = link_key(self.link_secret)

    def entropy(self, local: int) -> Entropy:
        return Entropy(self.seed).fork("player", local)

    def signer(self, local: int) -> Signer:
        return Signer(self.entropy(local).fork("signing").secret())

    def player(self, local: int, name: str) -> Player:
        return Player(name, self.signer(local).public, self.link, bot=local > 0)

"""A machine's secrets for one table. Every key and random choice is derived from one seed."""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.signing import Signer, link_key
from p2p_rummy.log.charter import MAX_SEATS, Lender, Player
from p2p_rummy.text import clean, is_spelling_of


class Loan(NamedTuple):
    """A loan says who lends this machine to a guest. `identity` is the secret of their home."""

    name: str
    identity: bytes


class Keyring:
    """The keyring derives the keys of the person, local player 0, and of their bots, 1 to 7.

    `identity` is the secret of the home's long-lived key, unless that is switched off.
    """

    def __init__(self, seed: bytes, identity: bytes = b"", loan: Loan | None = None) -> None:
        self.loan = loan
        self._identity = Signer(identity) if identity else None
        self.seed = seed
        self.link_secret = Entropy(seed).fork("link").secret()
        self.link = link_key(self.link_secret)

    @cached_property
    def keys(self) -> tuple[bytes, ...]:
        """Each local player has this public key. A seat is known by its key, never by its place."""
        return tuple(self.signer(local).public for local in range(MAX_SEATS))

    def entropy(self, local: int) -> Entropy:
        return Entropy(self.seed).fork("player", local)

    def signer(self, local: int) -> Signer:
        return Signer(self.entropy(local).fork("signing").secret())

    def player(self, local: int, name: str, table: str = "") -> Player:
        """Return a local player as a charter names them.

        If the table's id is given, a person's identity vouches for their seat, and so does that of
        any lender.
        """
        player = Player(clean(name), self.signer(local).public, self.link, bot=local > 0)
        if is_spelling_of(name, player.name):
            player = replace(player, spelling=name)
        if player.bot or not table:
            return player
        if self.loan:
            lender, lender_name = Signer(self.loan.identity), clean(self.loan.name)
            voucher = lender.sign(player.lent_bytes(table, lender_name))
            player = replace(player, lender=Lender(lender_name, lender.public, voucher))
        if not self._identity:
            return player
        voucher = self._identity.sign(player.vouched_bytes(table))
        return replace(player, identity=self._identity.public, voucher=voucher)

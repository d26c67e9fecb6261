"""Which seats of the table are this machine's. That can change with each admission."""

from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.chain import Chain


class OwnSeats:
    def __init__(self, chain: Chain, keyring: Keyring) -> None:
        self._chain, self._keyring = chain, keyring
        self._found_in: Charter | None = None
        self._numbers: tuple[int, ...] = ()

    @property
    def numbers(self) -> tuple[int, ...]:
        """The seats, in the game or out of it, with the person's first.

        A seat must have one of this machine's keys as well as its link, because anyone can name a
        watcher's link as their own. Once the person's seat has moved to another computer, this
        machine has none, not even its bots'.
        """
        charter, keyring = self._chain.state.charter, self._keyring
        if charter is not self._found_in:
            seats = charter.seats_on(keyring.link)
            own = tuple(seat for seat in seats if charter.player(seat).key in keyring.keys)
            has_moved = charter.former and all(charter.player(seat).bot for seat in own)
            self._found_in, self._numbers = charter, () if has_moved else own
        return self._numbers

    @property
    def are_lost(self) -> bool:
        """Whether another key has taken over the person's seat."""
        former = self._chain.state.charter.former
        return not self.numbers and any(f.player.key in self._keyring.keys for f in former)

    def had_their_keys_at(self, step: int) -> bool:
        return all(step > self._chain.state.charter.held_since(seat) for seat in self.numbers)

    def is_link_borrowed_by(self, player: Player) -> bool:
        """Tell whether the player claims this machine's link with someone else's key.

        The seats of a link go together, so that player's goodbye would remove the person here too.
        """
        return player.link == self._keyring.link and player.key not in self._keyring.keys

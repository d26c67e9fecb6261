"""The opener's own part of a charter: the rules, the opener's bots, and who sits where."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.names import bot_name
from p2p_rummy.rules.catalogue import FullRules
from p2p_rummy.rules.playable import check_table, table_sizes
from p2p_rummy.rules.ruleset import Rules


class Draft:
    """`charter` seats the opener and their bots. `size` is the number of seats, or 0 for any.

    A change that can't be made raises RulesError, and changes nothing.
    """

    def __init__(self, charter: Charter, size: int, keyring: Keyring) -> None:
        self.charter, self.size, self._keyring = charter, size, keyring
        self._sizes = table_sizes(charter.rules)
        self._order: list[bytes] = []  # Those who have been given a place go by their keys here.

    @property
    def most_seats(self) -> int:
        return self.size or self._sizes[-1]

    def is_enough(self, seats: int) -> bool:
        return seats == self.size if self.size else seats in self._sizes

    def seating(self, guests: Sequence[Player]) -> tuple[Player, ...]:
        """Return everyone in seat order. The opener is always first, and a newcomer is last."""
        opener, *others = *self.charter.players, *guests
        places = {key: at for at, key in enumerate(self._order)}
        return opener, *sorted(others, key=lambda player: places.get(player.key, len(places)))

    def move(self, key: bytes, seat: int, seated: Sequence[Player]) -> None:
        if key in (order := [player.key for player in seated[1:]]):
            order.remove(key)
            self._order = [*order[: seat - 2], key, *order[seat - 2 :]]

    def add_bot(self, seated: Sequence[Player]) -> None:
        if len(seated) >= self.most_seats:
            check_table(self.charter.rules, len(seated) + 1)
            self.size += bool(self.size)
        used = {player.key for player in seated}
        local = next(at for at, key in enumerate(self._keyring.keys) if key not in used)
        bot = self._keyring.player(local, bot_name([player.name for player in seated]))
        self._order = [player.key for player in (*seated[1:], bot)]
        self.charter = replace(self.charter, players=(*self.charter.players, bot))

    def remove_bot(self, key: bytes) -> None:
        players = tuple(p for p in self.charter.players if not (p.bot and p.key == key))
        self.charter = replace(self.charter, players=players)

    def change_rules(self, rules: FullRules, hands: int, seated: Charter) -> None:
        check_change(rules, seated)
        sizes = table_sizes(rules)
        self.charter, self._sizes = replace(self.charter, rules=rules, hands=hands), sizes
        self.size = self.size if self.size in sizes else 0


def check_change(rules: Rules, seated: Charter) -> None:
    """Raise RulesError if those who are seated could not play by these rules."""
    if len(seated.players) > table_sizes(rules)[-1]:
        check_table(rules, len(seated.players))

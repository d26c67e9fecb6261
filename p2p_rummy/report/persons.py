"""Who is who in the record.

A key belongs to a home, and a family may share one. So a person is a key together with a name. Two
names with one key are one person's only if the family has said so.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.log.identity import fingerprint
from p2p_rummy.store.record import Namesakes
from p2p_rummy.text import clean, folded


class Person(NamedTuple):
    key: str
    name: str  # The name is folded.
    bot: bool


class Persons:
    """These are the people of some games, which are given from the earliest."""

    def __init__(self, charters: Sequence[Charter], settled: Sequence[Namesakes]) -> None:
        players = [player for charter in charters for player in charter.players]
        # A seat with no identity counts for whoever first came under that name with one.
        self._first_keys = {folded(p.name): fingerprint(p) for p in reversed(players) if p.identity}
        spelt = {self._seated(player): clean(player.name) for player in players}
        # Two who have sat at one table can't be one person, whatever has been said.
        apart = {
            frozenset(pair)
            for charter in charters
            for pair in combinations(map(self._seated, charter.players), 2)
        }
        self._same: dict[Person, Person] = {}
        for names in settled:
            one, other = (Person(names.key, folded(n), False) for n in (names.first, names.second))
            if names.is_one_person and {one, other} not in apart:
                self._join(one, other)
            apart.add(frozenset((one, other)))
        self._names = {self.of(player): clean(player.name) for player in players}
        self.open_names = [
            Namesakes(one.key, spelt[one], spelt[other], is_one_person=False)
            for one, other in combinations((person for person in spelt if person.key), 2)
            if one.key == other.key and {one, other} not in apart
            if self._same.get(one, one) != self._same.get(other, other)
        ]

    def of(self, player: Player) -> Person:
        person = self._seated(player)
        return self._same.get(person, person)

    def name_of(self, person: Person) -> str:
        return self._names[person]

    def _seated(self, player: Player) -> Person:
        name = folded(player.name)
        key = "" if player.bot else fingerprint(player) or self._first_keys.get(name, "")
        return Person(key, name, player.bot)

    def _join(self, one: Person, other: Person) -> None:
        kept, gone = self._same.get(one, one), self._same.get(other, other)
        self._same = {p: kept if same == gone else same for p, same in self._same.items()}
        self._same[gone] = kept

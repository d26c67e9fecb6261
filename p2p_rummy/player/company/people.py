"""The people whom the person has played before. The caller supplies the way to save trust."""

from collections.abc import Callable

from p2p_rummy.log import identity
from p2p_rummy.log.charter import Player
from p2p_rummy.log.identity import Acquaintances, Recognition
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say


class People:
    def __init__(self, known: Acquaintances, keep: Callable[[Player], None]) -> None:
        self._known, self._keep = known, keep

    def note(self, player: Player) -> Part:
        """Return what stands beside the name in a list of seats. A stranger has nothing."""
        return identity.describe(player, self._known) or ""

    def remark(self, player: Player) -> Part:
        """Return the `note` as a sentence."""
        name = player.spelt
        return {
            Recognition.KNOWN: say("This is the {name} you have played before.", name=name),
            Recognition.NEW_KEY: say(
                "{name} has a new key: not the {name} you have played before.", name=name
            ),
            Recognition.NO_KEY: say(
                "{name} has no key: may not be the {name} you have played before.", name=name
            ),
        }.get(identity.recognise(player, self._known), "")

    def doubts(self, player: Player) -> bool:
        return identity.recognise(player, self._known) in (Recognition.NEW_KEY, Recognition.NO_KEY)

    def doubted(self, snapshot: Snapshot) -> list[Player]:
        """Return the players and newcomers who have a familiar name, but a new key or none.

        At a version 1 table nobody can show a key, so there is none to trust and the list is empty.
        """
        if not (charter := snapshot.charter) or charter.version == 1:
            return []
        others = (charter.player(seat) for seat in charter.seats if seat != snapshot.seat)
        applicants = snapshot.applicants if snapshot.state else ()
        asking = (a.player for a in applicants if a.has_new_key or not a.is_back)
        return list(filter(self.doubts, (*others, *asking)))

    def unchecked(self, snapshot: Snapshot) -> list[Player]:
        """Return the players at a version 1 table who go by a name that the person knows."""
        if not (charter := snapshot.charter) or charter.version > 1:
            return []
        others = (charter.player(seat) for seat in charter.seats if seat != snapshot.seat)
        return list(filter(self.doubts, others))

    def trust(self, player: Player) -> None:
        self._keep(player)
        self._known = identity.trusting(player, self._known)

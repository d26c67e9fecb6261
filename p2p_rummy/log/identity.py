"""Recognising a player whom one has played before. This can't show who they really are."""

from collections.abc import Mapping
from enum import Enum, auto

from p2p_rummy.crypto.hashing import digest
from p2p_rummy.facts import Fact
from p2p_rummy.log.charter import Charter, Lender, Player
from p2p_rummy.text import same_name

Acquaintances = Mapping[str, str]  # fingerprints, by name


class Recognition(Enum):
    STRANGER = auto()  # The name is new here.
    KNOWN = auto()
    NEW_KEY = auto()
    NO_KEY = auto()  # The name is known, but the seat has no identity to back it.


def fingerprint(player: Player) -> str:
    """Return 128 bits of the identity's hash as text, or "" if the seat has no identity."""
    return fingerprint_of(player.identity)


def fingerprint_of(identity: bytes) -> str:
    return digest("fingerprint", identity)[:16].hex("-", 2) if identity else ""


def recognise(player: Player, known: Acquaintances) -> Recognition:
    keys = [key for name, key in known.items() if same_name(name, player.name)]
    if not keys:
        return Recognition.STRANGER
    if not player.identity:
        return Recognition.NO_KEY
    return Recognition.KNOWN if fingerprint(player) in keys else Recognition.NEW_KEY


def trusting(player: Player, known: Acquaintances) -> dict[str, str]:
    """Return the acquaintances with this player's name bound to their present key.

    If the player has no identity, the name is forgotten.
    """
    others = {name: key for name, key in known.items() if not same_name(name, player.name)}
    return others | {player.name: fingerprint(player)} if player.identity else others


class LendersComputer(Fact, frozen=True):
    worded_in = "acquaintances"

    name: str
    is_doubted: bool  # Someone at the table has the lender's name, and another key.


class Familiar(Fact, frozen=True):
    worded_in = "acquaintances"

    name: str
    recognition: Recognition


def lenders_computer(lender: Lender, charter: Charter) -> LendersComputer:
    """Name the computer that lends a seat. A lender's name is only what they call themselves."""
    namesakes = (player for player in charter.players if same_name(player.name, lender.name))
    return LendersComputer(lender.name, any(p.identity != lender.identity for p in namesakes))


def describe(player: Player, known: Acquaintances) -> Familiar | None:
    """Say whether a player is the one who is known by that name, unless the name is new."""
    recognition = recognise(player, known)
    return None if recognition is Recognition.STRANGER else Familiar(player.spelt, recognition)

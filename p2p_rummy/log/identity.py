"""Whether a seat is someone whom one has played before. It can't show who they are."""

from collections.abc import Mapping
from enum import Enum, auto

from p2p_rummy.crypto.hashing import digest
from p2p_rummy.log.charter import Player
from p2p_rummy.text import same_name

Acquaintances = Mapping[str, str]  # each name's fingerprint


class Recognition(Enum):
    STRANGER = auto()  # a name that is new here, or a bot
    KNOWN = auto()
    NEW_KEY = auto()
    NO_KEY = auto()  # a known name, with nothing to show for it


def fingerprint(player: Player) -> str:
    """128 bits of the identity's hash, as text. Empty if the seat has no identity."""
    return digest("fingerprint", player.identity)[:16].hex("-", 2) if player.identity else ""


def recognise(player: Player, known: Acquaintances) -> Recognition:
    keys = [key for name, key in known.items() if same_name(name, player.name)]
    if not keys:
        return Recognition.STRANGER
    if not player.identity:
        return Recognition.NO_KEY
    return Recognition.KNOWN if fingerprint(player) in keys else Recognition.NEW_KEY


def trusting(player: Player, known: Acquaintances) -> dict[str, str]:
    """Return the acquaintances with this player's name going with their key, or with none."""
    others = {name: key for name, key in known.items() if not same_name(name, player.name)}
    return others | {player.name: fingerprint(player)} if player.identity else others


def describe(player: Player, known: Acquaintances) -> str:
    """To follow the name. Empty for a stranger."""
    return {
        Recognition.KNOWN: f"the {player.name} you have played before",
        Recognition.NEW_KEY: f"a new key: not the {player.name} you have played before",
        Recognition.NO_KEY: f"no key: may not be the {player.name} you have played before",
    }.get(recognise(player, known), "")

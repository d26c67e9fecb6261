"""Who signed the header and each item: section 2 of protocol.md."""

import re
from itertools import pairwise

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from .form import Item, canonical, is_name, signed_frame, unpack
from .hashing import digest, frame
from .refusal import RefusalError

_PRIME = 2**255 - 19
_D = -121665 * pow(121666, -1, _PRIME) % _PRIME


def has_small_order(key: bytes) -> bool:
    """`cryptography` accepts such keys, so double three times and look for the identity."""
    y = int.from_bytes(key, "little") % 2**255
    for _ in range(3):
        xx = (y * y - 1) * pow(_D * y * y + 1, _PRIME - 2, _PRIME)
        y = (y * y + xx) * pow(1 - _D * xx * y * y, _PRIME - 2, _PRIME) % _PRIME
    return y == 1


def _holds(key: str, signature: str, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(unpack(key)).verify(unpack(signature), message)
    except InvalidSignature:
        return False
    return True


def _spells(spelling: str, name: str) -> bool:
    parts = re.split("[\u200c\u200d]", spelling)
    is_between = all(a[-1:] not in " " and b[:1] not in " " for a, b in pairwise(parts))
    return len(spelling) <= 32 and len(parts) > 1 and "".join(parts) == name and is_between


class Charter:
    """The charter of a header that all its players have signed."""

    def __init__(self, header: Item) -> None:
        charter = header["charter"]
        self.version: int = charter["version"]
        self.rules: Item = charter["rules"]
        self.hands: int = charter["hands"]
        self.players: list[Item] = charter["players"]
        self.table = digest("charter", canonical(charter))
        self._id = digest("table", unpack(self.players[0]["link"]))[:8].hex().encode()
        if not all(self.may_sit(each, self.players[:at]) for at, each in enumerate(self.players)):
            raise RefusalError("header", "a player's name, key or identity is not allowed")
        message = frame("sign/charter", self.table)
        if len(header["signatures"]) != len(self.players) or not all(
            _holds(player["key"], signature, message)
            for player, signature in zip(self.players, header["signatures"], strict=True)
        ):
            raise RefusalError("header", "not signed by every seat")

    def may_sit(self, player: Item, others: list[Item]) -> bool:
        return (
            is_name(player["name"])
            and not has_small_order(unpack(player["key"]))
            and all(player[key] != other[key] for other in others for key in ("name", "key"))
            and ("identity" in player) == ("voucher" in player)
            and ("identity" not in player or self._vouched(player))
            and ("spelling" not in player or _spells(player["spelling"], player["name"]))
            and ("lender" not in player or self._lent(player, player["lender"]))
        )

    def signed(self, item: Item, player: Item) -> bool:
        return _holds(player["key"], item["sig"], signed_frame(self.table, item))

    def _lent(self, player: Item, lender: Item) -> bool:
        names = player["name"].encode(), lender["name"].encode()
        claim = self._id, unpack(player["key"]), unpack(player["link"]), *names
        return (
            not player["bot"]
            and is_name(lender["name"])
            and not has_small_order(unpack(lender["identity"]))
            and _holds(lender["identity"], lender["voucher"], frame("sign/lender", *claim))
        )

    def _vouched(self, player: Item) -> bool:
        claim = self._id, unpack(player["key"]), unpack(player["link"]), player["name"].encode()
        return (
            not player["bot"]
            and not has_small_order(unpack(player["identity"]))
            and _holds(player["identity"], player["voucher"], frame("sign/identity", *claim))
        )


def check_signatures(charter: Charter, steps: list[list[Item]]) -> None:
    players = dict(enumerate(charter.players, 1))
    for lines in steps:
        for line in lines:
            player = players.get(line.get("seat"))
            if line["kind"] != "ballot" and not (player and charter.signed(line, player)):
                raise RefusalError("signature", f"step {line['step']}, seat {line['seat']}")
        application = lines[0].get("admit")
        first = 1 if charter.version >= 3 else len(players) + 1
        if application and first <= application["seat"] <= len(players) + 1:
            players[application["seat"]] = application["player"]

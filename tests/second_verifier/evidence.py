"""What a removal must show against a seat: section 5 of protocol.md.

Whether a cited entry or ballot was invalid in the state that it names is taken on trust.
"""

from .chain import ballot_id
from .form import Item, canonical, read_item, unpack
from .refusal import RefusalError, require
from .signatures import Charter


def read_evidence(charter: Charter, departure: Item, player: Item) -> list[Item]:
    pieces = []
    for data in map(unpack, departure["evidence"]):
        try:
            piece = read_item(data.decode(), charter.version, "entry", "vote", "goodbye", "ballot")
        except ValueError as error:
            raise RefusalError("ballot", f"malformed evidence: {error}") from error
        require(canonical(piece) == data, "ballot", "evidence that is not canonical")
        if piece["kind"] != "ballot":
            authentic = piece["seat"] == departure["seat"] and charter.signed(piece, player)
            require(authentic, "ballot", "evidence that the seat did not sign")
        pieces.append(piece)
    return pieces


def are_twins(pieces: list[Item]) -> bool:
    match pieces:
        case [{"kind": "entry"} as one, {"kind": "entry"} as other]:
            return one["prev"] == other["prev"] and one["body"] != other["body"]
        case [{"kind": "vote"} as one, {"kind": "vote"} as other]:
            return one["ballot"] == other["ballot"] and one["yes"] != other["yes"]
    return False


def shows_cheating(pieces: list[Item], recent_heads: list[bytes]) -> bool:
    match pieces:
        case [{"kind": "entry"} as entry]:
            return unpack(entry["prev"]) in recent_heads
        case [{"kind": "ballot"} as ballot, {"kind": "vote", "yes": True} as vote]:
            on_it = unpack(vote["ballot"]) == ballot_id(ballot)
            return on_it and unpack(ballot["prev"]) in recent_heads
    return are_twins(pieces)


def shows_goodbye(pieces: list[Item], step: int, stint: int) -> bool:
    match pieces:
        case [{"kind": "goodbye"} as goodbye]:
            return goodbye["step"] <= step and goodbye.get("stint", 0) == stint
    return False

"""Steps and heads, for a reader that does not know who is due: section 2 of protocol.md."""

from typing import NamedTuple

from .form import Item, canonical, unpack
from .hashing import digest
from .refusal import require
from .signatures import Charter


class Step(NamedTuple):
    number: int
    prev: bytes
    head: bytes | None  # None if the log ends before a ballot has all its votes.
    ballot: Item | None
    signed: list[Item]  # The entries, or the ballot's votes.
    last: bool


def ballot_id(ballot: Item) -> bytes:
    return digest("ballot", canonical(ballot))


def follow(charter: Charter, groups: list[list[Item]]) -> list[Step]:
    """The last head is provisional, since more entries may have been due."""
    steps = []
    prev, seats = charter.table, set(range(1, len(charter.players) + 1))
    for number, lines in enumerate(groups, 1):
        require(
            unpack(lines[0]["prev"]) == prev and all(line["step"] == number for line in lines),
            "chain",
            f"step {number} does not follow the head",
        )
        if lines[0]["kind"] == "ballot":
            ballot, *signed = lines
            seats -= {departure["seat"] for departure in ballot["out"]}
            head = _ballot_head(number, ballot, signed, sorted(seats))
            if "admit" in ballot:
                seats.add(ballot["admit"]["seat"])
        else:
            ballot, signed, head = None, lines, _entries_head(number, prev, lines)
        steps.append(Step(number, prev, head, ballot, signed, number == len(groups)))
        prev = head
    return steps


def _entries_head(number: int, prev: bytes, lines: list[Item]) -> bytes:
    require(
        all(line["kind"] == "entry" for line in lines),
        "chain",
        f"step {number} holds a line that is no entry",
    )
    said = [(line["seat"], canonical(line["body"])) for line in lines]
    authors = [seat for seat, _ in said]
    # Twins pass here: they are a foul of their signer, where damage blames nobody.
    require(
        authors == sorted(authors) and len(set(said)) == len(said),
        "chain",
        f"step {number} is repeated or out of seat order",
    )
    return digest("step", number, prev, *(field for pair in said for field in pair))


def _ballot_head(number: int, ballot: Item, votes: list[Item], voters: list[int]) -> bytes | None:
    require(
        all(vote.get("yes") and unpack(vote["ballot"]) == ballot_id(ballot) for vote in votes)
        and [vote["seat"] for vote in votes] == voters[: len(votes)],
        "chain",
        f"step {number} is not a ballot and its yes votes in order",
    )
    return digest("removal", ballot_id(ballot)) if votes and len(votes) == len(voters) else None

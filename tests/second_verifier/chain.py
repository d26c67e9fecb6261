"""Steps and heads, for a reader that does not know who is due: section 2 of protocol.md."""

from itertools import groupby
from typing import NamedTuple

from .form import Item, canonical, read_item, unpack
from .hashing import digest
from .refusal import RefusalError
from .signatures import Signers


class Step(NamedTuple):
    number: int
    prev: bytes
    head: bytes
    seats: list[int]  # Those that remain after the step.
    entries: list[Item]  # Empty for a ballot.


def follow(signers: Signers, items: list[Item]) -> list[Step]:
    """The last step's entries are taken to be all that were due, as only a referee could tell."""
    groups = [list(lines) for _, lines in groupby(items, lambda item: item["prev"])]
    steps = []
    prev, seats = signers.table, list(signers.keys)
    for number, lines in enumerate(groups, 1):
        if unpack(lines[0]["prev"]) != prev:
            raise RefusalError("chain", f"step {number} does not follow the head")
        if lines[0]["kind"] == "ballot":
            seats = _check_ballot(signers, number, lines, seats)
            if len(lines) <= len(seats):
                if number < len(groups):
                    raise RefusalError("chain", f"step {number} lacks a vote")
                break
            head, entries = digest("removal", digest("ballot", canonical(lines[0]))), []
        else:
            _check_entries(number, lines, seats)
            fields = [field for line in lines for field in (line["seat"], canonical(line["body"]))]
            head, entries = digest("step", number, prev, *fields), lines
        steps.append(Step(number, prev, head, seats, entries))
        prev = head
    return steps


def _check_entries(number: int, lines: list[Item], seats: list[int]) -> None:
    if any(line["kind"] != "entry" for line in lines):
        raise RefusalError("chain", f"step {number} mixes entries with other lines")
    authors = [line["seat"] for line in lines]
    # Section 5 makes these fouls of the signer, where a line out of order blames nobody.
    if len({(line["seat"], canonical(line["body"])) for line in lines}) > len(set(authors)):
        raise RefusalError("referee", f"step {number} holds twins")
    if any(line["step"] != number or line["seat"] not in seats for line in lines):
        raise RefusalError("referee", f"step {number} holds a wrong number or a removed seat")
    if authors != sorted(set(authors)):
        raise RefusalError("chain", f"step {number} is repeated or out of seat order")


def _check_ballot(signers: Signers, number: int, lines: list[Item], seats: list[int]) -> list[int]:
    ballot, *votes = lines
    ballot_id = digest("ballot", canonical(ballot))
    named = [departure["seat"] for departure in ballot["out"]]
    rest = [seat for seat in seats if seat not in named]
    if (
        any(line["step"] != number for line in lines)
        or not all(vote.get("yes") and unpack(vote["ballot"]) == ballot_id for vote in votes)
        or [vote["seat"] for vote in votes] != rest[: len(votes)]
    ):
        raise RefusalError("chain", f"step {number} is not a ballot and its yes votes in order")
    # A ballot is unsigned, so nobody answers for it before the first vote.
    valid = rest and named == [seat for seat in seats if seat in named]
    if votes and not (valid and all(_authentic(signers, each) for each in ballot["out"])):
        raise RefusalError("referee", f"step {number} is an invalid ballot")
    return rest or seats


def _authentic(signers: Signers, departure: Item) -> bool:
    """Checks the evidence's form and signatures, but not whether it shows a foul."""
    try:
        pieces = [
            read_item(unpack(piece).decode(), "entry", "vote", "goodbye", "ballot")
            for piece in departure["evidence"]
        ]
    except ValueError:
        return False
    allowed = {
        "absent": [[]],
        "left": [["goodbye"]],
        "cheated": [["entry"], ["entry", "entry"], ["vote", "vote"], ["ballot", "vote"]],
    }
    return [piece["kind"] for piece in pieces] in allowed[departure["why"]] and all(
        piece["seat"] == departure["seat"] and signers.authentic(piece)
        for piece in pieces
        if piece["kind"] != "ballot"
    )

"""Finds the pile that each shuffle of a log starts from, and checks its proof.

Checked:

- every shuffle of every deal, from the deck and the revealed keys;
- in a rebuild or a reshuffle, every shuffle but the first, from the pile of the step before;
- the first shuffle of a hand's first rebuild, if no move but `draw` came before it. The card that
  the deal turned up is then the only one face up.

Not checked, and listed as such: the first shuffle of a reshuffle, and of any other rebuild. Its
pile depends on where the face-up cards lie, which takes the rules. A shuffle out of turn is
listed too.

Keys and shares are taken as sent. Their proofs and the commitments are left to a referee.
"""

from .chain import Step
from .curve import G, Point, combine, decode_point, decode_points, encode
from .form import Item, unpack
from .hashing import frame, hashed_point
from .proofs import check_shuffle
from .refusal import RefusalError


class Shuffles:
    def __init__(self, table: bytes, rules: Item) -> None:
        self.checked: list[int] = []
        self.unchecked: list[int] = []
        self._table = table
        self._rules = rules
        self._keys: dict[int, Point] = {}
        self._deck: list[Point] = []
        self._pile = b""
        # The seat that may shuffle in the next step, and the pile that it must start from.
        self._next: tuple[int, bytes] | None = None
        self._dealing = False
        self._only_face_up: Point = None

    def apply(self, step: Step) -> None:
        expected, self._next = self._next, None
        bodies = [entry["body"] for entry in step.entries]
        types = {str(body.get("type")) for body in bodies}
        if not bodies:
            self._start_rebuild(step)
        elif "shuffle" in types:
            self._shuffle(step, expected)
        elif types == {"reveal"}:
            self._start_deal(step)
        elif types == {"shares"}:
            if self._dealing:
                self._dealing, self._only_face_up = False, self._turned_up(bodies)
        elif types != {"ready"} and any(body.get("move") != "draw" for body in bodies):
            self._only_face_up = None

    def _joint_key(self, step: Step) -> Point:
        return combine((1, self._keys[seat]) for seat in step.seats)

    def _expect_public(self, step: Step, cards: list[Point]) -> None:
        key = self._joint_key(step)
        pile = b"".join(encode(G, combine([(1, card), (1, key)])) for card in cards)
        self._next = step.seats[0], pile

    def _start_deal(self, step: Step) -> None:
        self._only_face_up = None
        try:
            self._keys = {
                entry["seat"]: decode_point(unpack(entry["body"].get("key")))
                for entry in step.entries
            }
        except ValueError as error:
            raise RefusalError("referee", f"step {step.number} reveals no key") from error
        if list(self._keys) != step.seats or len(step.seats) < 2:
            return
        column = len(step.seats) - 2
        size = 52 * self._rules["packs"][column] + self._rules["jokers"][column]
        # Each card takes 162 bytes of a shuffle, so a larger deck could never be signed.
        if size > 65536 // 162:
            raise RefusalError("header", "the deck is too large")
        self._deck = [hashed_point("card", index) for index in range(size)]
        self._dealing = True
        self._expect_public(step, self._deck)

    def _turned_up(self, bodies: list[Item]) -> Point:
        """Every seat owes this card last, so the dealer need not be known."""
        seats = len(self._keys)
        try:
            shares = [unpack(body.get("shares")) for body in bodies]
            slot = seats * ((len(shares[0]) // 33 - 1) // max(1, seats - 1))
            _, body = decode_points(self._pile[66 * slot : 66 * slot + 66], 2)
            return combine([(1, body), *((-1, decode_point(each[-33:])) for each in shares)])
        except ValueError:
            return None

    def _start_rebuild(self, step: Step) -> None:
        if self._only_face_up in self._deck:
            self._expect_public(step, [card for card in self._deck if card != self._only_face_up])
        self._dealing, self._only_face_up = False, None

    def _shuffle(self, step: Step, expected: tuple[int, bytes] | None) -> None:
        if len(step.entries) > 1:
            raise RefusalError("referee", f"step {step.number} holds more than a shuffle")
        seat, body = step.entries[0]["seat"], step.entries[0]["body"]
        try:
            self._pile, proof = unpack(body.get("pile")), unpack(body.get("proof"))
        except ValueError as error:
            raise RefusalError("shuffle", f"step {step.number}, encoding") from error
        if expected and expected[0] == seat and self._keys.keys() >= set(step.seats):
            context = frame("context", self._table, step.prev, seat)
            try:
                check_shuffle(
                    context, encode(self._joint_key(step)), expected[1], self._pile, proof
                )
            except RefusalError as error:
                raise RefusalError("shuffle", f"step {step.number}, {error.stage}") from error
            self.checked.append(step.number)
        else:
            self.unchecked.append(step.number)
        if later := [other for other in step.seats if other > seat]:
            self._next = later[0], self._pile

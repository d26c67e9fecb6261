"""What the cards that a seat left with are worth: section 5 of protocol.md."""

from .cards import Holding
from .deck import value_of
from .due import Entry
from .form import Item, unpack
from .hashing import frame, hashed_point
from .piles import Masked, checked_shares
from .signatures import Charter


def value_left(charter: Charter, application: Item, holding: Holding, removed_at: str) -> int:
    def value(face: str) -> int:
        return value_of(face, charter.rules)

    if "shown" in application:
        seat, prev = application["seat"], unpack(removed_at)
        entry = Entry(seat, application["shown"], prev, frame("left", charter.table, prev, seat))
        shares = checked_shares(entry, holding.key, holding.slots)
        faces = {hashed_point("card", index): face for index, face in enumerate(holding.deck)}
        hidden = [faces[card.body] for card in map(Masked.less, holding.slots, shares)]
    else:
        hidden = [max(holding.deck, key=value)] * len(holding.slots)
    return sum(map(value, holding.face_up + hidden))

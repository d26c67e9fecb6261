"""Views of written positions, in which seat 1 is to move."""

from msgspec.structs import replace

from p2p_rummy import View
from p2p_rummy.rules.events import TurnBegan
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.position import Phase


def seated(rules, hand, held, melds=(), discards="", *, deal=1, turns=12, scores=None, **changes):
    """The other seats hold so many unknown cards, and the rest of the deck is the stock."""
    case = {"rules": rules, "deal": deal, "melds": list(melds), "discards": discards}
    spare = ["2C", "2D", "2H", "2S"]
    position = judge_cases({"case": [case | {"hands": [hand, *spare[: len(held)]]}]})[0].position
    deck, seats = position.rules.setup_for(position.deals).deck, len(held) + 1
    shown = len(position.hands[1] + position.discards) + sum(len(m.cards) for m in position.melds)
    slots, turn = iter(range(len(deck) - shown)), changes.get("turn", 1)
    hands = {seat: tuple(next(slots) for _ in range(n)) for seat, n in enumerate(held, 2)}
    position = replace(
        position,
        hands={1: position.hands[1]} | hands,
        stock=tuple(slots),
        history=tuple(TurnBegan((turn - turns + n) % seats + 1) for n in range(turns)),
        phase=Phase(changes.pop("phase", "play")),
        **changes,
    )
    return View(1, position, deck, scores or (0,) * seats)

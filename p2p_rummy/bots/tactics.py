"""The plain ways to get cards onto the table, which every bot and the console's hints share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.laying import may_lay_off, needs_contract
from p2p_rummy.rules.melds import open_faces, wild_for
from p2p_rummy.rules.moves import Add, Discard, Down, Move, Swap
from p2p_rummy.rules.search.contract import Progress, contract_progress
from p2p_rummy.rules.search.finder import Melding, best_melds
from p2p_rummy.rules.view import View

# A hand is weighed again at every May I, and has rarely changed.
_progress = lru_cache(maxsize=64)(contract_progress)


def progress(view: View, hand: Sequence[Card]) -> Progress | None:
    """How near `hand` is to the contract, or None if this seat has none to make."""
    position = view.position
    if not position.deal or not needs_contract(position, view.seat):
        return None
    return _progress(tuple(sorted(hand)), position.rules, position.deal, position.packs)


def melding(view: View, hand: Sequence[Card]) -> Melding:
    """The further melds that `hand` could lay."""
    rules = view.position.rules
    if not rules.further_melds:
        return Melding((), tuple(hand), sum(map(rules.value, hand)))
    return best_melds(hand, rules, view.position.packs)


def lay_offs(view: View, card: Card) -> Iterator[Add]:
    """Each way that the card fits a meld on the table, as itself before as a wild."""
    position = view.position
    places = [
        (face, number)
        for number, meld in enumerate(position.melds, 1)
        for face in open_faces(meld, position.rules, position.packs)
        if face == card or position.rules.is_wild(card)
    ]
    for face, number in sorted(places, key=lambda place: place[0] != card):
        yield Add((Laid(card, face),), number)


def swaps(view: View, card: Card) -> Iterator[Swap]:
    position = view.position
    for number, meld in enumerate(position.melds, 1):
        if wild_for(meld, card, position.rules) is not None:
            yield Swap(card, number)


def fits_table(view: View, card: Card) -> bool:
    return any(lay_offs(view, card)) or any(swaps(view, card))


def may_lay_now(view: View) -> bool:
    position = view.position
    return view.phase == "play" and position.turn == view.seat and not position.just_down


def going_down(view: View) -> Down | None:
    """The contract, or else the best melds that may be laid now."""
    if plan := progress(view, view.hand):
        return Down(tuple(meld.cards for meld in plan.melds)) if plan.melds else None
    hand = list(view.hand)
    # Where one card must be kept to discard, a hand that melds whole has to give one up.
    cheapest_first = sorted(set(hand), key=view.position.rules.value)
    for kept in ([], *([card] for card in cheapest_first)):
        melds = melding(view, list((Counter(hand) - Counter(kept)).elements())).melds
        if not melds and not kept:
            break
        if melds and view.allows(move := Down(tuple(meld.cards for meld in melds))):
            return move
    return None


def next_lay(view: View) -> Move | None:
    """Greedily: win a wild, meld, then lay off the natural cards and last the wilds."""
    position = view.position
    if position.just_down:
        return None
    if not may_lay_off(position, view.seat):
        return going_down(view)
    wild = position.rules.is_wild
    hand = sorted(set(view.hand), key=lambda card: (wild(card), card))
    for card in hand:
        if not wild(card) and (swap := next(swaps(view, card), None)):
            return swap
    if down := going_down(view):
        return down
    return next((add for card in hand for add in lay_offs(view, card) if view.allows(add)), None)


def discards(view: View) -> list[Card]:
    """The different cards that may be thrown."""
    taken = view.position.taken
    return [c for c in sorted(set(view.hand)) if c != taken or view.allows(Discard(c))]


def neighbours(card: Card, hand: Sequence[Card], sets: bool = True, runs: bool = True) -> int:
    """How well the rest of the hand goes with the card: 2 for a pair or the next in suit."""
    score = -2 if sets and card in hand else 0
    for other in hand:
        if other.rank == card.rank:
            score += 2 if sets else 0
        elif runs and other.suit == card.suit:
            gap = abs(other.rank - card.rank)
            gap = min(gap, 13 - gap) if 1 in (card.rank, other.rank) else gap
            score += max(3 - gap, 0)
    return score

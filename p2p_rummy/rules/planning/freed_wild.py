"""Finding a way to lay a freed wild, where the rules say that it must be played at once.

Whether there is a way may depend on cards that only their holder sees, so the referee can't check
that at the swap. It only refuses the discard while the wild is still held. A seat with no way to
lay the wild could then do nothing but hold up the table. So a seat looks ahead before each of its
own moves, to be sure that its turn can end.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.moves import Down, Move, Swap
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.refusals import CouldNotLayFreedWild, WouldStrandFreedWild
from p2p_rummy.rules.search.contract import contract_melds
from p2p_rummy.rules.search.finder import melds_in_play
from p2p_rummy.rules.search.lay_offs import lay_offs, wilds_last


def play_with_foresight(position: Position, seat: int, move: Move) -> Position:
    """Play a move as the engine does, but refuse it if a freed wild could then not be laid."""
    after = ahead = engine.play(position, seat, move)
    while ahead.freed:
        if not (step := next_for_freed_wild(ahead)):
            raise IllegalMove(
                CouldNotLayFreedWild() if isinstance(move, Swap) else WouldStrandFreedWild()
            )
        ahead = engine.play(ahead, seat, step)
    return after


def played(position: Position, move: Move) -> Position | None:
    """Play a move with foresight for the player on turn. Return None if it is refused."""
    try:
        return play_with_foresight(position, position.turn, move)
    except IllegalMove:
        return None


def next_for_freed_wild(position: Position) -> Move | None:
    """Find a legal move that lays a wild, or else a natural card that may make room for one."""
    return next((move for move in _ideas(position) if _after(position, move)), None)


def _after(position: Position, move: Move) -> Position | None:
    with suppress(IllegalMove):
        return engine.play(position, position.turn, move)
    return None


def _ideas(position: Position) -> Iterator[Move]:
    """Yield moves that may help to lay a freed wild, the most direct first. Some are illegal."""
    rules, seat, packs = position.rules, position.turn, position.packs
    hand = tuple(sorted(position.cards(seat)))
    if contract := position.contract_to_make(seat):
        if melds := contract_melds(hand, rules, contract, packs):
            yield _with_wilds(position, melds)
        return
    yield from wilds_last(position.melds, list(filter(rules.is_wild, hand)), rules, packs)
    for meld in _new_melds(position, hand):
        if any(map(rules.is_wild, (move := _with_wilds(position, [meld])).from_hand)):
            yield move
    yield from lay_offs(position.melds, hand, rules, packs)


def _new_melds(position: Position, hand: tuple[Card, ...]) -> Iterator[Meld]:
    if position.rules.further_melds:
        melds = melds_in_play(hand, position.rules, position.packs).melds
        yield from melds
        # A meld that takes the whole hand may have to give up a card for the discard.
        if melds and len(melds[0].cards) == len(hand):
            for at in range(len(hand)):
                yield from melds_in_play(
                    hand[:at] + hand[at + 1 :], position.rules, position.packs
                ).melds


def _with_wilds(position: Position, melds: Sequence[Meld]) -> Down:
    """Return a move that lays the melds, with as many of the freed wilds as can be worked in.

    Each wild is added to a meld, or put in the place of a natural card.
    """
    move = Down(tuple(meld.cards for meld in melds))
    while (after := _after(position, move)) and after.freed:
        spare = Counter(position.cards(position.turn)) - Counter(move.from_hand)
        wild = next(filter(position.rules.is_wild, spare))
        laid = after.melds[len(position.melds) :]
        changes = (
            Down((*move.melds[:at], cards, *move.melds[at + 1 :]))
            for at, meld in enumerate(laid)
            for cards in _with_one_more(position, meld, wild)
        )
        if not (changed := next((c for c in changes if _after(position, c)), None)):
            break
        move = changed
    return move


def _with_one_more(position: Position, meld: Meld, wild: Card) -> Iterator[tuple[Laid, ...]]:
    for add in lay_offs([meld], [wild], position.rules, position.packs):
        yield meld.cards + add.cards
    for at, laid in enumerate(meld.cards):
        if not position.rules.is_wild(laid.card):
            yield (*meld.cards[:at], Laid(wild, laid.face), *meld.cards[at + 1 :])

"""The middle of a turn: going down, laying off, swapping and sliding."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import melds, refusals
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.events import Event, LaidMeld, LaidOff, Slid, Swapped
from p2p_rummy.rules.moves import Add, Down, Laying, Slide, Swap
from p2p_rummy.rules.parts.going_down import check_contract, check_opening
from p2p_rummy.rules.position import Held, Position


def without(hand: Sequence[Held], cards: Iterable[Card]) -> tuple[Held, ...]:
    rest = list(hand)
    for card in sorted(cards):
        if card not in rest:
            raise IllegalMove(
                refusals.NoOtherCopyHeld(card) if card in hand else refusals.NotInHand(card)
            )
        rest.remove(card)
    return tuple(rest)


def has_laid_all_it_may(position: Position, seat: int) -> bool:
    """Tell whether the seat went down in this turn, and the rules let it lay no more in it."""
    went_down = position.just_down and seat == position.turn
    return went_down and not position.rules.terms.lays_on_at_once


def may_lay_off(position: Position, seat: int) -> bool:
    must_go_down = position.contract_to_make(seat) or position.opening_to_make(seat)
    return not must_go_down and not has_laid_all_it_may(position, seat)


def may_swap(position: Position, seat: int) -> bool:
    """Tell whether the seat, down or not as it is now, may swap a wild in a turn of its own."""
    if position.opening_to_make(seat):
        return False
    return position.rules.swaps_when != ("not down" if position.is_down(seat) else "down")


def lay(position: Position, move: Laying) -> Position:
    """Return the position after the player on turn makes this move, which may empty their hand."""
    seat, rules, cards = position.turn, position.rules, move.from_hand
    _check_moment(position, move)
    freed = max(position.freed - sum(map(rules.is_wild, cards)), 0)
    position = replace(
        position,
        hands={**position.hands, seat: without(position.hands[seat], cards)},
        taken=None if position.taken in cards else position.taken,
        freed=freed + (isinstance(move, Swap) and rules.freed_wild == "played at once"),
        idle_turns=position.idle_turns if isinstance(move, Swap) else -1,
    )
    position = _go_down(position, move) if isinstance(move, Down) else _change(position, move)
    if not position.hands[seat] and rules.must_keep_a_card(position.contract_of(seat)):
        raise IllegalMove(refusals.MustKeepACard())
    return position


def _check_moment(position: Position, move: Laying) -> None:
    seat, rules = position.turn, position.rules
    if has_laid_all_it_may(position, seat):
        raise IllegalMove(refusals.NothingMoreThisTurn())
    if isinstance(move, Swap) and rules.swap_from == "nowhere":
        raise IllegalMove(refusals.NeverSwapped())
    if isinstance(move, Down) or (isinstance(move, Swap) and may_swap(position, seat)):
        return
    if contract := position.contract_to_make(seat):
        raise IllegalMove(refusals.MustGoDownFirst(contract))
    if opening := position.opening_to_make(seat):
        raise IllegalMove(refusals.MustOpenFirst(opening))
    if isinstance(move, Swap):
        raise IllegalMove(
            refusals.SwapOnlyUntilDown() if position.is_down(seat) else refusals.SwapOnlyOnceDown()
        )


def _go_down(position: Position, move: Down) -> Position:
    seat, rules = position.turn, position.rules
    contract = position.contract_to_make(seat)
    if not contract and not rules.further_melds:
        raise IllegalMove(refusals.NoFurtherMelds())
    laid = tuple(melds.make_meld(cards, rules, position.packs) for cards in move.melds)
    if contract:
        check_contract(laid, contract, rules, len(position.hands[seat]))
    if opening := position.opening_to_make(seat):
        check_opening(laid, opening, rules)
    numbered = enumerate(laid, len(position.melds) + 1)
    return replace(
        position,
        melds=position.melds + laid,
        owners=position.owners + (seat,) * len(laid),
        just_down=position.just_down or bool(contract),
        history=(*position.history, *(LaidMeld(seat, m.cards, n) for n, m in numbered)),
    )


def _change(position: Position, move: Add | Swap | Slide) -> Position:
    seat, rules, number = position.turn, position.rules, move.meld
    if not 1 <= number <= len(position.melds):
        raise IllegalMove(refusals.NoSuchMeld(number, len(position.melds)))
    meld, hand = position.melds[number - 1], position.hands[seat]
    event: Event
    if isinstance(move, Add):
        meld = melds.extend(meld, move.cards, rules, position.packs)
        event = LaidOff(seat, tuple(sorted(move.cards)), number)
    elif isinstance(move, Swap):
        meld, wild = melds.swap(meld, move.card, rules)
        hand += (wild,)
        event = Swapped(seat, (move.card, wild), number)
    elif not rules.terms.wilds_slide:
        raise IllegalMove(
            refusals.NoSlideInThisGame()
            if rules.terms.wilds_slide is None
            else refusals.NoSlideAtThisTable()
        )
    else:
        meld = melds.slide(meld, move.card, move.high, rules)
        event = Slid(seat, (move.card,), number)
    return replace(
        position,
        hands={**position.hands, seat: hand},
        melds=(*position.melds[: number - 1], meld, *position.melds[number:]),
        history=(*position.history, event),
    )

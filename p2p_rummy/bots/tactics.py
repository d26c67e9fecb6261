"""The plain ways to get cards onto the table, which bots, hints and buttons share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import PACK, Card
from p2p_rummy.rules.melds import extend, wild_for
from p2p_rummy.rules.moves import Add, Down, Move, Swap
from p2p_rummy.rules.parts.laying import has_laid_all_it_may, may_swap
from p2p_rummy.rules.planning.freed_wild import next_for_freed_wild
from p2p_rummy.rules.planning.going_down import lengthened
from p2p_rummy.rules.planning.opening import attempt
from p2p_rummy.rules.search.contract import Progress, contract_progress
from p2p_rummy.rules.search.finder import Melding, melds_in_play
from p2p_rummy.rules.search.lay_offs import lay_offs
from p2p_rummy.rules.search.opening import Attempt
from p2p_rummy.rules.terms import Contract, Need
from p2p_rummy.rules.view import View


def progress(view: View, hand: Sequence[Card]) -> Progress | None:
    """Return how near `hand` is to the contract, or None if this seat has none to make."""
    if not view.contract or view.is_down(view.seat):
        return None
    contract = Contract(tuple(Need(*need) for need in view.contract), view.all_at_once)
    return contract_progress(hand, view.position.rules, contract, len(view.deck) // len(PACK))


def opening_attempt(view: View, hand: Sequence[Card]) -> Attempt | None:
    """Return how near `hand` is to opening, or None if this seat need not open."""
    opening = view.position.opening_to_make(view.seat)
    return attempt(view.position, hand, opening) if opening else None


def cards_to_buy(view: View) -> int:
    """Return how many more cards the hand needs to be large enough to go down.

    The draw of this turn counts, even if it is still to come.
    """
    if not view.contract or view.is_down(view.seat):
        return 0
    keeps_one = view.position.rules.final_discard == "required" and not view.all_at_once
    drawn = view.phase == "play" and view.turn == view.seat
    needed = sum(size for _, size in view.contract) + keeps_one
    return max(needed - len(view.hand) - (not drawn), 0)


def melding(view: View, hand: Sequence[Card]) -> Melding:
    """Return the best melds that `hand` could lay beyond any contract, and the cards left over."""
    rules = view.position.rules
    if not rules.further_melds:
        return Melding((), tuple(hand), rules.worth(hand))
    return melds_in_play(tuple(sorted(hand)), rules, view.position.packs)


def lay_offs_of(view: View, card: Card) -> Iterator[Add]:
    """Yield each way to lay the card off. Those that use it as a wild come last."""
    melds, rules, packs = view.position.melds, view.position.rules, len(view.deck) // len(PACK)
    for add in sorted(lay_offs(melds, [card], rules, packs), key=lambda add: add.cards[0].wild):
        with suppress(IllegalMove):
            if add.cards[0].wild and rules.limits_wilds:
                extend(melds[add.meld - 1], add.cards, rules, packs)
            yield add


def swaps(view: View, card: Card) -> Iterator[Swap]:
    position = view.position
    for number, meld in enumerate(position.melds if may_swap(position, view.seat) else (), 1):
        if wild_for(meld, card, position.rules) is not None:
            yield Swap(card, number)


def fits_table(view: View, card: Card) -> bool:
    return any(lay_offs_of(view, card)) or any(swaps(view, card))


def may_lay_off(view: View, seat: int) -> bool:
    """Tell whether the seat can lay off in its turn without first making a contract or opening."""
    return view.is_down(seat) or not (view.contract or view.position.rules.terms.opening)


def feeds(view: View, card: Card) -> bool:
    """Tell whether the next player could take this discard and lay it off."""
    seat, rules = view.others[0], view.position.rules
    may_take = rules.take_once_down if view.is_down(seat) else rules.top_discard != "once down"
    return may_take and may_lay_off(view, seat) and any(lay_offs_of(view, card))


def puts_out(view: View, card: Card) -> bool:
    """Tell whether the next player could go out for certain by taking this discard."""
    return view.held(view.others[0]) == 1 and feeds(view, card)


def may_lay_now(view: View) -> bool:
    position, seat = view.position, view.seat
    return (
        view.phase == "play" and position.turn == seat and not has_laid_all_it_may(position, seat)
    )


def going_down(view: View) -> Down | None:
    """Return the move that lays the contract or opens, or None if that can't be done now.

    If the seat need do neither, return the move that lays its best melds, if it has any.
    """
    if plan := progress(view, view.hand):
        ways = Down(tuple(meld.cards for meld in plan.melds)), _for_freed_wild(view)
        move = next((way for way in ways if isinstance(way, Down) and view.allows(way)), None)
        return lengthened(view.position, move, view.hand) if move else None
    if opening := opening_attempt(view, view.hand):
        move = Down(tuple(meld.cards for meld in opening.melds))
        return move if opening.opens and view.allows(move) else None
    hand = list(view.hand)
    # Where one card must be kept to discard, a hand that melds whole has to give one up.
    cheapest_first = sorted(set(hand), key=view.position.rules.value)
    for kept in ([], *([card] for card in cheapest_first[:4])):
        melds = melding(view, list((Counter(hand) - Counter(kept)).elements())).melds
        if not melds and not kept:
            break
        if melds and view.allows(move := Down(tuple(meld.cards for meld in melds))):
            return move
    return None


def _for_freed_wild(view: View) -> Move | None:
    return next_for_freed_wild(view.position) if view.position.freed else None


def gains_by_taking(view: View, taken: View) -> bool:
    """Tell whether the top discard lets this seat go out, or lay more than it could without it.

    `taken` is the view once it has been taken.
    """
    laid = cards_laid(taken.lays[0])
    return laid >= len(view.hand) or (laid > 0 and laid > cards_laid(view.lays[0]))


def after_all(view: View, moves: Sequence[Move]) -> View:
    for move in moves:
        view = view.after(move)
    return view


def cards_laid(moves: Sequence[Move]) -> int:
    return sum(len(move.from_hand) for move in moves if not isinstance(move, Swap))


def comes_nearer(view: View) -> bool:
    """Tell whether the top discard would leave this seat nearer to its contract, or to opening."""
    if view.top and (before := opening_attempt(view, view.hand)):
        after = opening_attempt(view, (*view.hand, view.top)) or before
        return (after.lacks_pure, after.short) < (before.lacks_pure, before.short)
    now = progress(view, view.hand)
    then = progress(view, (*view.hand, view.top)) if now and view.top else None
    return bool(now and then and then.missing < now.missing)


def must_buy(view: View) -> bool:
    """Tell whether to buy the top discard because the hand is too small for the contract.

    Such a hand buys a card that helps. It buys any card if size is nearly all that it lacks.
    """
    plan = progress(view, view.hand) if (short := cards_to_buy(view)) else None
    return bool(plan and (short >= plan.missing - 1 or comes_nearer(view)))


def is_stalling(view: View) -> bool:
    """Tell whether the hand is halfway to being blocked by rounds in which no card is laid."""
    rounds = view.idle_turns / (len(view.others) + 1)
    return 2 * (rounds + 1) >= view.position.rules.stalemate_rounds


def blocks_the_hand(view: View) -> bool:
    """Tell whether laying all that this seat can would leave nobody able to go out.

    That is so if nobody would hold enough cards for a meld, and no card could be laid off.
    """
    rules, left = view.position.rules, len(view.hand) - cards_laid(view.lays[0])
    short = 1 < left < 4 and max(map(view.held, view.others)) < 3
    if view.contract or rules.final_discard != "required" or not short or not view.throwable:
        return False
    view = after_all(view, view.lays[0])
    laid = Counter(item.card for meld in view.position.melds for item in meld.cards)
    return not any(fits_table(view, card) for card in Counter(view.deck) - laid)


def neighbours(card: Card, hand: Sequence[Card], sets: bool = True, runs: bool = True) -> int:
    """Score how well the rest of the hand goes with the card.

    Each card of the same rank, or next to it in its suit, scores 2. One two places away scores 1.
    """
    score = -2 if sets and card in hand else 0
    for other in hand:
        if other.rank == card.rank:
            score += 2 if sets else 0
        elif runs and other.suit == card.suit:
            gap = abs(other.rank - card.rank)
            gap = min(gap, 13 - gap) if 1 in (card.rank, other.rank) else gap
            score += max(3 - gap, 0)
    return score

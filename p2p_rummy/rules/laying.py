"""The middle of a turn: going down, laying off, swapping and sliding."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import melds
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.moves import Add, Down, Slide, Swap, cards_of
from p2p_rummy.rules.position import Event, Held, Position
from p2p_rummy.rules.ruleset import Deal, Need
from p2p_rummy.text import count, listing


def without(hand: Sequence[Held], cards: Iterable[Card]) -> tuple[Held, ...]:
    rest = list(hand)
    for card in sorted(cards):
        if card not in rest:
            another = "another " if card in hand else ""
            raise IllegalMove(f"You don't have {another}{card}.")
        rest.remove(card)
    return tuple(rest)


def needs_contract(position: Position, seat: int) -> bool:
    return position.rules.game.has_contracts and seat not in position.owners


def may_lay_off(position: Position, seat: int) -> bool:
    return not needs_contract(position, seat) and not (position.just_down and seat == position.turn)


def must_keep_a_card(position: Position) -> bool:
    return position.rules.must_keep_a_card(position.deal)


def lay(position: Position, move: Down | Add | Swap | Slide) -> Position:
    """The position after the turn's player has made this move. Their hand may be left empty."""
    seat, cards = position.turn, cards_of(move)
    if position.just_down:
        raise IllegalMove("Nothing else is laid in the turn of going down. Discard to end it.")
    if position.deal and needs_contract(position, seat) and not isinstance(move, Down):
        raise IllegalMove(f"Go down first, with {position.deal.describe()}.")
    position = replace(
        position,
        hands={**position.hands, seat: without(position.hands[seat], cards)},
        taken=None if position.taken in cards else position.taken,
        idle_turns=position.idle_turns if isinstance(move, Swap) else -1,
    )
    position = _go_down(position, move) if isinstance(move, Down) else _change(position, move)
    if not position.hands[seat] and must_keep_a_card(position):
        raise IllegalMove("Keep one card: in this game you go out by discarding it.")
    return position


def _go_down(position: Position, move: Down) -> Position:
    seat, rules, deal = position.turn, position.rules, position.deal
    first = needs_contract(position, seat)
    if not first and not rules.further_melds:
        raise IllegalMove("This table lays no melds after the contract. You can still lay off.")
    laid = tuple(melds.make_meld(cards, rules, position.packs) for cards in move.melds)
    if deal and first:
        _check_contract(laid, deal, len(position.hands[seat]))
    numbered = enumerate(laid, len(position.melds) + 1)
    return replace(
        position,
        melds=position.melds + laid,
        owners=position.owners + (seat,) * len(laid),
        just_down=first,
        history=(*position.history, *(Event("melded", seat, m.cards, n) for n, m in numbered)),
    )


def _check_contract(laid: Sequence[Meld], deal: Deal, cards_left: int) -> None:
    have = sorted(Need(meld.kind, len(meld.cards)) for meld in laid)
    fits = len(have) == len(deal.contract) and all(
        got == need or (deal.all_at_once and got.kind == need.kind and got.size > need.size)
        for got, need in zip(have, sorted(deal.contract), strict=True)
    )
    if not fits:
        offered = listing(f"a {need.kind} of {need.size}" for need in have)
        exactly = "" if deal.all_at_once else "exactly "
        raise IllegalMove(f"The contract is {exactly}{deal.describe()}. That is {offered}.")
    if deal.all_at_once and cards_left:
        raise IllegalMove(
            "In this deal the whole hand goes down at once. "
            f"That leaves {count(cards_left, 'card')}."
        )
    runs = sorted(meld for meld in laid if meld.kind == "run")
    for one, other in combinations(runs, 2):
        if one.suit == other.suit and melds.follow_on(one.places, other.places):
            raise IllegalMove(
                f"{one} and {other} follow on. Two runs in one suit need a gap, or must overlap."
            )


def _change(position: Position, move: Add | Swap | Slide) -> Position:
    seat, rules, number = position.turn, position.rules, move.meld
    if not 1 <= number <= len(position.melds):
        raise IllegalMove(
            f"There is no meld {number}: the table has {count(len(position.melds), 'meld')}."
        )
    meld, hand = position.melds[number - 1], position.hands[seat]
    if isinstance(move, Add):
        meld = melds.extend(meld, move.cards, rules, position.packs)
        event = Event("added", seat, tuple(sorted(move.cards)), number)
    elif isinstance(move, Swap):
        meld, wild = melds.swap(meld, move.card, rules)
        hand += (wild,)
        event = Event("swapped", seat, (move.card, wild), number)
    elif rules.game.wilds_slide:
        meld = melds.slide(meld, move.card, move.high, rules)
        event = Event("slid", seat, (move.card,), number)
    else:
        raise IllegalMove("Wilds slide only in Contract Rummy. Swap it, then add it.")
    return replace(
        position,
        hands={**position.hands, seat: hand},
        melds=(*position.melds[: number - 1], meld, *position.melds[number:]),
        history=(*position.history, event),
    )

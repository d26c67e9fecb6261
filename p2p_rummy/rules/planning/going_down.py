"""The different ways in which a hand can make its contract."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.melds import Meld, make_meld
from p2p_rummy.rules.moves import Add, Down
from p2p_rummy.rules.planning.freed_wild import played
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.contract import contract_melds
from p2p_rummy.rules.search.groups import fill
from p2p_rummy.rules.search.lay_offs import wilds_last
from p2p_rummy.rules.search.shapes import PartialMeld, Shape, clash, shapes
from p2p_rummy.rules.search.work import Work
from p2p_rummy.rules.terms import Contract, Need


def contracts(position: Position, contract: Contract, work: Work) -> Iterator[Down]:
    """Yield ways for the player on turn to lay the contract. Those that go out come early."""
    rules, packs, hand = position.rules, position.packs, sorted(position.cards(position.turn))
    if not (melds := contract_melds(hand, rules, contract, packs)):
        return
    yield _down(melds)
    if contract.all_at_once:
        return
    if rules.terms.longer_contract:
        for kept in ([], *([card] for card in dict.fromkeys(hand))):
            work.spend(3 * len(hand) ** 2)
            rest = list((Counter(hand) - Counter(kept)).elements())
            if whole := contract_melds(
                rest, rules, Contract(contract.needs, all_at_once=True), packs
            ):
                yield _down(whole)
    naturals = Counter(card for card in hand if not rules.is_wild(card))
    wilds = sorted(filter(rules.is_wild, hand), key=rules.value, reverse=True)
    needs = sorted(contract.needs, key=lambda need: (need.kind, -need.size))
    for parts in _ways(needs, (), naturals, len(wilds), rules, work):
        spare = wilds.copy()
        with suppress(IllegalMove):  # The melds may break the limits on wilds.
            yield _down(
                [fill(p.cards, p.shape.places or p.shape.size, spare, rules, packs) for p in parts]
            )


def lengthened(position: Position, move: Down, offered: Sequence[Card]) -> Down:
    """Return the move with every other card of `offered` that its melds can take.

    It comes back unchanged unless the rules let a contract's melds be longer.
    """
    rules, packs = position.rules, position.packs
    while rules.terms.longer_contract:
        spare = Counter(offered) - Counter(move.from_hand)
        melds = [make_meld(cards, rules, packs) for cards in move.melds]
        longer = (_with(move, add) for add in wilds_last(melds, spare, rules, packs))
        if not (better := next((way for way in longer if played(position, way)), None)):
            break
        move = better
    return move


def _with(move: Down, add: Add) -> Down:
    numbered = enumerate(move.melds, 1)
    return Down(tuple(cards + add.cards if n == add.meld else cards for n, cards in numbered))


def _down(melds: Sequence[Meld]) -> Down:
    return Down(tuple(meld.cards for meld in melds))


def _ways(
    needs: Sequence[Need],
    chosen: tuple[PartialMeld, ...],
    hand: Counter[Card],
    wilds: int,
    rules: Rules,
    work: Work,
) -> Iterator[tuple[PartialMeld, ...]]:
    """Yield each choice of shapes and natural cards for the needs that the wilds can complete.

    Each meld takes all the natural cards that it can, and melds with the most are tried first.
    """
    if not needs:
        yield chosen
        return
    work.spend(60)
    need, last = needs[0], chosen[-1] if chosen else None
    parts = [
        PartialMeld(shape, cards)
        for shape in shapes(need, rules)
        for cards in _fillings(shape, hand, rules)
        if max(need.size - wilds, 1) <= len(cards)
    ]
    for part in sorted(parts, key=lambda part: -len(part.cards)):
        alike = last and (last.shape.size, bool(last.shape.places)) == (
            need.size,
            need.kind == "run",
        )
        is_repeat = alike and last and part.shape.faces < last.shape.faces
        if not is_repeat and not any(clash(part.shape, other.shape, rules) for other in chosen):
            rest, left = hand - Counter(part.cards), wilds - need.size + len(part.cards)
            yield from _ways(needs[1:], (*chosen, part), rest, left, rules, work)


def _fillings(shape: Shape, hand: Counter[Card], rules: Rules) -> list[tuple[Card, ...]]:
    held = [face for face in dict.fromkeys(shape.faces) if face in hand]
    if shape.places:
        return [tuple(held)]
    if rules.set_suits == "any":
        held = [face for face in held for _ in range(min(hand[face], shape.size))]
    return list(dict.fromkeys(combinations(held, min(len(held), shape.size))))

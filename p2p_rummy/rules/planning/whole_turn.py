"""The moves of one turn that leave the fewest cards in hand, so that no way to go out is missed.

The search has four stages. It tries each choice of swaps and slides, then each way to lay a
contract or an opening that is still due, and then the best packing of the other cards into melds
and lay-offs. Last, it lays off any single card that still fits.

Each move is made on the engine, so whatever is found is legal. The work is limited, so a huge hand
gets a good answer that may not be the best.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.melds import wild_for
from p2p_rummy.rules.moves import Down, Move, Slide, Swap
from p2p_rummy.rules.parts.laying import has_laid_all_it_may, may_lay_off, may_swap
from p2p_rummy.rules.planning.freed_wild import next_for_freed_wild, played
from p2p_rummy.rules.planning.going_down import contracts, lengthened
from p2p_rummy.rules.planning.opening import openings
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.search.finder import joined, melds_in_play
from p2p_rummy.rules.search.groups import complete, groups
from p2p_rummy.rules.search.lay_offs import as_move, lay_off_groups, room_for_wilds, wilds_last
from p2p_rummy.rules.search.packing import Packing, tries
from p2p_rummy.rules.search.work import Spent, Work
from p2p_rummy.rules.terms import Opening

_STEPS = 50_000
_CONTRACTS_TRIED = 12


class TurnPlan(NamedTuple):
    moves: tuple[Move, ...]
    position: Position  # The moves lead to this position.

    @property
    def left(self) -> tuple[Card, ...]:
        return self.position.cards(self.position.turn)

    @property
    def goes_out(self) -> bool:
        """Whether the plan empties the hand, or leaves only the card to discard."""
        return len(self.left) < 2 and not self.position.freed

    def then(self, moves: Iterable[Move]) -> "TurnPlan":
        """Return the plan extended by these moves, leaving out any that is illegal."""
        made, position = list(self.moves), self.position
        for move in moves:
            if after := played(position, move):
                made.append(move)
                position = after
        return TurnPlan(tuple(made), position)


def plans_for_turn(position: Position) -> list[TurnPlan]:
    """List ways for the player on turn to lay all they can, from the one that leaves the least."""
    found: dict[object, TurnPlan] = {}
    with suppress(Spent):
        for way in _ways(TurnPlan((), position), Work(_STEPS)):
            if way.moves or any(map(position.rules.is_wild, way.left)):
                way = _mopped_up(way)
            found.setdefault(frozenset(way.position.melds), way)
            if way.goes_out:
                break

    def cost(way: TurnPlan) -> tuple[int, ...]:
        swaps = sum(isinstance(move, Swap) for move in way.moves)
        return len(way.left), -swaps, position.rules.worth(way.left)

    return sorted(found.values(), key=cost) or [_roughly(position)]


def _roughly(position: Position) -> TurnPlan:
    """Make a quick plan, for a hand on which the search was cut off before it found any."""
    hand = tuple(sorted(position.cards(position.turn)))
    melds = melds_in_play(hand, position.rules, position.packs).melds
    return _mopped_up(TurnPlan((), position).then(Down((meld.cards,)) for meld in melds))


def _ways(start: TurnPlan, work: Work) -> Iterator[TurnPlan]:
    for opened in _with_wilds_moved(start, set(), work):
        position, hand = opened.position, sorted(opened.left)
        if not hand or has_laid_all_it_may(position, position.turn):
            yield opened
        elif contract := position.contract_to_make(position.turn):
            goes_on = position.rules.terms.lays_on_at_once
            for move in islice(
                contracts(position, contract, work), None if goes_on else _CONTRACTS_TRIED
            ):
                work.spend(len(hand) ** 2 // 2 if goes_on or opened.moves else 0)
                down = opened.then([move if goes_on else lengthened(position, move, hand)])
                yield from _ways(down, work) if goes_on and down.moves != opened.moves else [down]
            yield opened
        elif opening := position.opening_to_make(position.turn):
            yield from _opening(opened, opening, work)
            yield opened
        else:
            yield from _laid_out(opened, hand, work)


def _opening(start: TurnPlan, opening: Opening, work: Work) -> Iterator[TurnPlan]:
    """Yield plans that open, until one lays as much as the hand could with no opening to make."""
    position = start.position

    @cache
    def fewest_left() -> int:
        # A seat that is listed as an owner counts as down.
        is_down = TurnPlan((), replace(position, owners=(*position.owners, position.turn)))
        return min(len(_mopped_up(way).left) for way in _ways(is_down, work))

    for move in openings(position, opening, work):
        work.spend(len(start.left) ** 2 // 2)
        down = start.then([move])
        for way in map(_mopped_up, _ways(down, work) if down.moves != start.moves else ()):
            yield way
            if len(way.left) <= fewest_left() and not way.position.freed:
                return


def _with_wilds_moved(start: TurnPlan, seen: set[object], work: Work) -> Iterator[TurnPlan]:
    """Yield the plan after each choice of swaps and slides, and last the plan with none.

    A plan comes after all those that extend it. `seen` has the tables that were reached already.
    """
    for move in _moving_wilds(start.position):
        work.spend(100)
        after = start.then([move])
        if after.moves != start.moves and after.position.melds not in seen:
            seen.add(after.position.melds)
            yield from _with_wilds_moved(after, seen, work)
    yield start


def _moving_wilds(position: Position) -> Iterator[Move]:
    rules, seat = position.rules, position.turn
    hand, swaps = tuple(sorted(position.cards(seat))), may_swap(position, seat)
    for number, meld in enumerate(position.melds, 1):
        faces = [laid.face for laid in meld.cards if laid.wild]
        if faces:
            for card in dict.fromkeys(hand):
                frees = not rules.is_wild(card) and wild_for(meld, card, rules) is not None
                if frees and swaps:
                    yield Swap(card, number)
                elif frees and may_lay_off(position, seat) and not position.is_down(seat):
                    yield from _any_meld(position, hand)  # Laying any meld earns the right to swap.
                # A slide is a swap and a lay-off in one, so it is tried only where those may fail.
                if (
                    card in faces
                    and meld.kind == "run"
                    and (rules.limits_wilds or not frees or not swaps)
                ):
                    yield from (Slide(card, number, high) for high in (True, False))


def _any_meld(position: Position, hand: Sequence[Card]) -> Iterator[Down]:
    rules, packs = position.rules, position.packs
    naturals, wilds, _ = next(tries(hand, rules))
    for group in groups(Counter(naturals), len(wilds), rules, packs, False, Work()):
        yield Down((complete(group, 0, wilds.copy(), rules, packs).cards,))


def _laid_out(start: TurnPlan, hand: Sequence[Card], work: Work) -> Iterator[TurnPlan]:
    """Yield the plan with the best melds and lay-offs added.

    If those would use the card that must be kept for the discard, yield one plan for each card that
    could be kept.
    """
    position = start.position
    moves, lays_all = _packed(position, hand, work)
    if not lays_all or not position.rules.must_keep_a_card(position.contract_of(position.turn)):
        yield start.then(moves)
        return
    for kept in sorted(set(hand), key=lambda card: (position.rules.is_wild(card), card)):
        rest = list(hand)
        rest.remove(kept)
        yield start.then(_packed(position, rest, work)[0])


def _packed(position: Position, hand: Sequence[Card], work: Work) -> tuple[list[Move], bool]:
    """Return the best melds and lay-offs for the hand, and whether every card could be laid.

    The moves leave out the wilds that fill no gap, which `_mopped_up` lays off later.
    """
    rules, packs, table = position.rules, position.packs, position.melds
    a_card = rules.worth(hand) + 1  # Having one card fewer outweighs any number of points.
    bound, moves = a_card * (len(hand) + 1), list[Move]()
    for naturals, wilds, whole in tries(hand, rules):
        work.spend(10 * len(hand))
        held = Counter(naturals)
        found = list(lay_off_groups(table, held, len(wilds), rules, packs, work))
        if rules.further_melds:
            found += groups(held, len(wilds), rules, packs, whole, work)
        if not found and not wilds:
            continue
        rooms = [room_for_wilds(meld, len(wilds), rules, packs) for meld in table]
        packing = Packing(naturals, wilds, found, lambda card: a_card + rules.value(card), rooms)
        cost, chosen = packing.solve(work, bound)
        if chosen is not None:
            bound, spare = cost, wilds.copy()
            melds = [complete(group, 0, spare, rules, packs) for group in chosen if not group.meld]
            adds = [as_move(g, table[g.meld - 1], spare) for g in chosen if g.meld]
            melds = melds if spare else joined(melds, rules, packs)
            moves = [*(Down((meld.cards,)) for meld in melds), *adds]
        if not bound:
            break
    return moves, not bound


def _mopped_up(way: TurnPlan) -> TurnPlan:
    """Extend the plan by laying off each card that still fits, one at a time and wilds last."""
    while not way.goes_out:
        position = way.position
        table = position.melds if may_lay_off(position, position.turn) else ()
        moves = wilds_last(table, way.left, position.rules, position.packs)
        move: Move | None = next((move for move in moves if played(position, move)), None)
        if not (move := move or (next_for_freed_wild(position) if position.freed else None)):
            break
        way = way.then([move])
    return way

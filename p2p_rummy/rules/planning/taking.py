"""The ways to take discards and lay the deepest of them at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import JOKER, Card, Laid
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.melds import extend, open_faces
from p2p_rummy.rules.moves import Add, Down, Take
from p2p_rummy.rules.planning.freed_wild import played
from p2p_rummy.rules.planning.opening import attempt
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.search.forms import as_melds, forms
from p2p_rummy.rules.search.lay_offs import as_move, lay_off_groups, lay_offs
from p2p_rummy.rules.search.work import Spent, Work

_STEPS = 4_000  # the work that is allowed for each depth
_MOST_TRIED = 12


def takes_that_lay(position: Position) -> dict[int, list[Take]]:
    """Map each depth to the legal takes of the player on turn that lay at once, the best first."""
    pile = game_of(position.rules).pile
    if not pile.lays_as_it_takes(position) or not position.can_take(position.turn):
        return {}
    reach = pile.reach(position)
    found = {depth: _takes(position, depth) for depth in range(1, reach + 1) if position.discards}
    return {depth: takes for depth, takes in found.items() if takes}


def _takes(position: Position, depth: int) -> list[Take]:
    """List the ways that differ in earnest: for each meld or kind of meld, the best one.

    That is the one with the fewest wilds, and then with the most cards.
    """
    rules, card = position.rules, position.discards[-depth]
    hand = [*position.cards(position.turn), *position.discards[-depth:]]
    if opening := position.opening_to_make(position.turn):
        melds = attempt(position, hand, opening, card).melds
        move = Take(depth, Down(tuple(meld.cards for meld in melds)))
        return [move] if melds and played(position, move) else []
    if not rules.is_wild(card):
        hand = [c for c in hand if c.rank == card.rank or c.suit == card.suit or rules.is_wild(c)]
    layings: list[tuple[object, Down | Add]] = []
    with suppress(Spent):
        for laying in _layings(position, hand, card, Work(_STEPS)):
            if card in laying[1].from_hand:
                layings.append(laying)

    def merit(laying: Down | Add) -> tuple[int, int]:
        cards = laying.from_hand
        return sum(map(rules.is_wild, cards)), -len(cards)

    best: dict[object, Take] = {}
    tried: Counter[object] = Counter()
    for where, way in sorted(layings, key=lambda item: merit(item[1])):
        tried[where] += 1
        if where not in best and tried[where] <= _MOST_TRIED and played(position, Take(depth, way)):
            best[where] = Take(depth, way)
    return list(best.values())


def _layings(
    position: Position, hand: Sequence[Card], card: Card, work: Work
) -> Iterator[tuple[object, Down | Add]]:
    """Yield ways to lay that may use the card, each after its meld's number or its kind."""
    rules, packs, table = position.rules, position.packs, position.melds
    for add in lay_offs(table, [card], rules, packs):
        yield add.meld, add
    wilds = sorted(filter(rules.is_wild, hand), key=lambda wild: wild != card)
    # A card of a wild rank may also be laid as itself, and is then no longer at hand as a wild.
    naturals = Counter(held for held in hand if held != JOKER)
    for group in lay_off_groups(table, naturals, len(wilds), rules, packs, work):
        spare = list((Counter(wilds) - Counter(group.cards)).elements())
        if group.wilds > len(spare):
            continue
        add = as_move(group, table[group.meld - 1], spare)
        yield add.meld, add
        if rules.is_wild(card):
            # A meld that is full of wilds has room for one more once other cards come with it.
            yield from ((add.meld, longer) for longer in _with_wild(position, add, card))
    for form in forms(hand, rules, packs, work):
        if card in form.cards or (form.gaps and rules.is_wild(card)):
            work.spend(10)
            yield form.kind, Down((as_melds([form], hand, rules, packs, card)[0].cards,))


def _with_wild(position: Position, add: Add, wild: Card) -> list[Add]:
    """List the ways to lay the wild off together with the cards of `add`."""
    rules, packs = position.rules, position.packs
    try:
        meld = extend(position.melds[add.meld - 1], add.cards, rules, packs)
    except IllegalMove:
        return []
    return [Add((*add.cards, Laid(wild, f)), add.meld) for f in open_faces(meld, rules, packs)]

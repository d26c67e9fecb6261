"""Searches that try everything, and ask the engine what is legal. For small hands."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations, product

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import JOKER, PACK, RANKS, SUITS, Card, Laid
from p2p_rummy.rules.melds import face_values, make_meld
from p2p_rummy.rules.moves import Add, Down, Take
from p2p_rummy.rules.parts.going_down import check_contract


@lru_cache(maxsize=4096)
def melds_of(cards, rules, packs):
    """Every meld that these very cards can be declared as."""
    wilds = [card for card in cards if rules.is_wild(card)]
    fixed = [Laid(card, card) for card in cards if not rules.is_wild(card)]
    if len({laid.card.rank for laid in fixed}) > 1 and len({laid.card.suit for laid in fixed}) > 1:
        return []
    found = set()
    for anchor in {laid.card for laid in fixed[:1]} or set(wilds) - {JOKER}:
        ways = list(
            combinations_with_replacement([Card(anchor.rank, s) for s in SUITS], len(wilds))
        )
        for low in RANKS:  # a run is a stretch of the ranks, whichever way the aces go
            stretch = Counter(Card((low + n) % 13 + 1, anchor.suit) for n in range(len(cards)))
            ways.append(tuple((stretch - Counter(laid.card for laid in fixed)).elements()))
        for faces, order in product(ways, set(permutations(wilds))):
            try:
                if len(faces) == len(wilds):
                    found.add(make_meld([*fixed, *map(Laid, order, faces)], rules, packs))
            except IllegalMove:
                continue
    return sorted(found)


def less(hand, cards):
    return tuple(sorted((Counter(hand) - Counter(cards)).elements()))


@lru_cache(maxsize=4096)
def least_deadwood(hand, rules, packs):
    if not hand:
        return 0
    first, rest = hand[0], hand[1:]
    best = rules.value(first) + least_deadwood(rest, rules, packs)
    for size in range(2, len(rest) + 1):
        for others in set(combinations(rest, size)):
            if melds_of((first, *others), rules, packs):
                best = min(best, least_deadwood(less(rest, others), rules, packs))
    return best


@lru_cache(maxsize=4096)
def meld_choices(hand, rules, packs, most_cards, pure):
    """For every choice of melds, its points and whether one of the `pure` kinds has no wild."""
    if not hand:
        return {(0, not pure)}
    first, rest = hand[0], hand[1:]
    ways = set(meld_choices(rest, rules, packs, most_cards, pure))
    for size in range(2, min(len(hand), most_cards)):
        for others in set(combinations(rest, size)):
            for meld in melds_of((first, *others), rules, packs):
                own = sum(face_values(meld, rules))
                is_pure = meld.kind in pure and not any(laid.wild for laid in meld.cards)
                later = meld_choices(less(rest, others), rules, packs, most_cards - size - 1, pure)
                ways |= {(own + points, is_pure or has_pure) for points, has_pure in later}
    return ways


def every_take(position, depth):
    """Each way to lay the deepest card in one or two melds, or on one. Most are illegal."""
    rules, packs, card = position.rules, position.packs, position.discards[-depth]
    rest = less((*position.cards(position.turn), *position.discards[-depth:]), [card])

    def melds_among(cards):
        chosen = (some for size in range(3, len(cards) + 1) for some in combinations(cards, size))
        return (meld for some in set(chosen) for meld in melds_of(some, rules, packs))

    for others in {some for size in range(len(rest) + 1) for some in combinations(rest, size)}:
        cards = (card, *others)
        for meld in melds_of(cards, rules, packs):
            yield Take(depth, Down((meld.cards,)))
            for second in melds_among(less(rest, others)):
                yield Take(depth, Down((meld.cards, second.cards)))
        for number, meld in enumerate(position.melds, 1):
            fitting = [face for face in PACK if meld.likeness in face]
            faces = [fitting if rules.is_wild(c) else [c] * (c in fitting) for c in cards]
            for way in product(*faces):
                yield Take(depth, Add(tuple(map(Laid, cards, way)), number))


def is_contract(melds, contract, rules, cards_left):
    try:
        check_contract(melds, contract, rules, cards_left)
    except IllegalMove:
        return False
    return True


def can_lay(hand, contract, rules, packs, laid=()):
    if len(laid) == len(contract.needs):
        grown = sum(len(meld.cards) for meld in laid) > contract.size
        kept = hand or not grown or not rules.must_keep_a_card(contract)
        return bool(kept) and is_contract(laid, contract, rules, len(hand))
    need, exact = contract.needs[len(laid)], rules.go_down_turn == "contract only"
    sizes = [need.size] if exact and not contract.all_at_once else range(need.size, len(hand) + 1)
    return any(
        can_lay(less(hand, cards), contract, rules, packs, (*laid, meld))
        for size in sizes
        for cards in set(combinations(hand, size))
        # Of its ways to be declared, only the places that a run covers matter to the others.
        for meld in {(m.kind, m.cards[0].face): m for m in melds_of(cards, rules, packs)}.values()
        if meld.kind == need.kind
    )


def close_hand(rng, rules, size):
    """Few ranks and suits, so that melds compete for the cards. At most three wilds."""
    ranks = rng.choice([(1, 2, 3, 4, 5), (1, 2, 3, 11, 12, 13), (4, 5, 6, 7, 8, 9), (2, 3, 7)])
    suits = rng.choice(["C", "CD", "CD", "CDH", SUITS])
    pool = [card for card in PACK if card.rank in ranks and card.suit in suits] * rules.packs[0]
    cards = rng.sample(pool + [JOKER] * 3, min(size + 2, len(pool) + 3))
    wilds = [card for card in cards if rules.is_wild(card)]
    naturals = [card for card in cards if card not in wilds]
    return tuple(sorted((wilds[:3] + naturals)[:size]))

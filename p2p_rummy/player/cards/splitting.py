"""Several melds that were picked together, or typed with no commas between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from p2p_rummy.bots import tactics
from p2p_rummy.rules.cards import RANK_NAMES, Card, Laid
from p2p_rummy.rules.moves import Down
from p2p_rummy.rules.planning.going_down import lengthened
from p2p_rummy.rules.search.finder import melds_in_play
from p2p_rummy.rules.search.opening import best_attempt
from p2p_rummy.rules.view import View
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_n

Cards = tuple[Laid, ...]


def splits(view: View, cards: Sequence[Card]) -> list[Down]:
    """Return the likeliest ways to lay just these cards as more than one meld."""
    plan, found = tactics.progress(view, cards), []
    rules, packs = view.position.rules, view.position.packs
    melds = plan.melds if plan else melds_in_play(tuple(sorted(cards)), rules, packs).melds
    if opening := view.position.opening_to_make(view.seat):
        # The wilds may count for more in another split of the same cards.
        richest = best_attempt(tuple(sorted(cards)), rules, opening, packs, len(cards)).melds
        melds = richest if sum(len(meld.cards) for meld in richest) == len(cards) else melds
    move = Down(tuple(meld.cards for meld in melds))
    if plan and melds and view.allows(move):
        found.append(lengthened(view.position, move, cards))
    found += [move] * (len(melds) > 1)
    return [way for way in found if len(way.from_hand) == len(cards)]


def with_runs_undeclared(move: Down) -> list[Cards]:
    """Return the move's melds, with nothing said of what the wilds in its runs stand for."""

    def is_set(meld: Cards) -> bool:
        return len({laid.face.rank for laid in meld}) == 1

    return [m if is_set(m) else tuple(Laid(laid.card, laid.card) for laid in m) for m in move.melds]


def with_wilds_anywhere(move: Down) -> Iterator[list[Cards]]:
    """Yield the move's melds with each way to share out its wilds, which are left undeclared."""
    naturals = [tuple(laid for laid in meld if not laid.wild) for meld in move.melds]
    wilds = [Laid(laid.card, laid.card) for meld in move.melds for laid in meld if laid.wild]
    for homes in product(range(len(naturals)), repeat=len(wilds)):
        placed = list(zip(wilds, homes, strict=True))
        melds = [(*meld, *(w for w, to in placed if to == at)) for at, meld in enumerate(naturals)]
        if all(len(meld) > 2 for meld in melds):
            yield melds


def what_is_amiss(view: View, cards: Sequence[Card]) -> Part:
    """Say why cards that seem meant for several melds don't make them, or return ""."""
    plan, contract = tactics.progress(view, cards), view.position.contract_to_make(view.seat)
    if plan and plan.missing:
        short = say_n(
            "Those are {count} card short of {contract}.",
            "Those are {count} cards short of {contract}.",
            plan.missing,
            contract=contract,
        )
        is_meant = len(plan.parts) > 1 and len(cards) > max(size for _, size in view.contract)
        return short if is_meant else ""
    rules, packs = view.position.rules, view.position.packs
    melds = plan.melds if plan else melds_in_play(tuple(sorted(cards)), rules, packs).melds
    laid = Counter(item.card for meld in melds for item in meld.cards)
    spare = tuple(sorted((Counter(cards) - laid).elements()))
    if not spare or len(melds) < 2:
        return ""
    if not plan:
        return say_n(
            "{cards} is in none of those melds.",
            "{cards} are in none of those melds.",
            len(spare),
            cards=spare,
        )
    ranks = {meld.cards[0].face.rank for meld in melds if meld.kind == "set"}
    if strays := tuple(card for card in spare if card.rank not in ranks):
        return say_n(
            "{cards} is no part of {contract}.",
            "{cards} are no part of {contract}.",
            len(strays),
            cards=strays,
            contract=contract,
        )
    too_many = (_so_many(*each) for each in Counter(card.rank for card in spare).items())
    return say(
        "That is {cards} too many for {contract}.", cards=all_of(too_many), contract=contract
    )


def _so_many(rank: int, number: int) -> Part:
    named = {
        "A": say_n("one ace", "{count} aces", number),
        "J": say_n("one jack", "{count} jacks", number),
        "Q": say_n("one queen", "{count} queens", number),
        "K": say_n("one king", "{count} kings", number),
    }
    # Translators: {rank} is a number from 2 to 10, as in "one 7" and "2 7s".
    return named.get(RANK_NAMES[rank]) or say_n("one {rank}", "{count} {rank}s", number, rank=rank)

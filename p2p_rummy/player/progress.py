"""How near the hand is to the contract, or to going out."""

from collections import Counter
from functools import lru_cache

from p2p_rummy.bots import tactics
from p2p_rummy.bots.advice import best_down
from p2p_rummy.player.lines import Line, joined, line, styled
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.contract import Part, Progress
from p2p_rummy.rules.search.finder import best_melds
from p2p_rummy.rules.view import View
from p2p_rummy.text import count


def hand_title(view: View) -> Line:
    return line(styled(f"Your {count(len(view.hand), 'card')}. ", "title"), _progress_line(view))


def _progress_line(view: View) -> Line:
    if plan := tactics.progress(view, view.hand):
        return _contract_line(view, plan)
    position = view.position
    fitting = [card for card in dict.fromkeys(view.hand) if tactics.fits_table(view, card)]
    adding = line("Can add to the table: ", joined(fitting), ". ") if fitting else []
    melding = _melds_line(tuple(sorted(view.hand)), position.rules, position.packs)
    points = count(sum(map(position.rules.value, view.hand)), "point")
    return line(adding, melding) or line(f"{points} in hand.")


@lru_cache(maxsize=4)
def _melds_line(hand: tuple[Card, ...], rules: Rules, packs: int) -> Line:
    melds = best_melds(hand, rules, packs).melds if rules.further_melds else ()
    shown = joined((joined(meld.cards) for meld in melds), ", ")
    return line("Can meld: ", shown) if melds else []


def _contract_line(view: View, plan: Progress) -> Line:
    if plan.melds:
        move = best_down(view)
        melds = move.melds if move else [meld.cards for meld in plan.melds]
        return line("You can go down: ", joined(map(joined, melds), ", "))
    planned = Counter(card for part in plan.parts for card in part.cards)
    spare = Counter(sorted(view.hand)) - planned
    wilds = list(filter(view.position.rules.is_wild, spare.elements()))
    return line(
        f"{plan.missing} to go: ", joined([_part(part, wilds) for part in plan.parts], ", ")
    )


def _part(part: Part, wilds: list[Card]) -> Line:
    """With a blank for each gap that the wilds, which it takes from the list, don't fill."""
    if part.shape.places:
        cards = [face if face in part.cards else None for face in part.shape.faces]
    else:
        cards = [*part.cards, *[None] * (part.shape.size - len(part.cards))]
    return joined([card or (wilds.pop() if wilds else "_") for card in cards])

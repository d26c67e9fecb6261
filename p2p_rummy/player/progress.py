"""How near the hand is to the contract, to opening, or to going out."""

from p2p_rummy.bots import tactics
from p2p_rummy.bots.advice import best_down
from p2p_rummy.player.grouping import spare_wilds
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.parts.laying import has_laid_all_it_may
from p2p_rummy.rules.planning.opening import attempt
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.contract import Progress
from p2p_rummy.rules.search.finder import melds_in_play
from p2p_rummy.rules.search.opening import Attempt
from p2p_rummy.rules.terms import Opening
from p2p_rummy.rules.view import View
from p2p_rummy.text import count, listing
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import GAP, Line, joined, line, styled


def hand_title(view: View) -> Line:
    return line(styled(f"Your {count(len(view.hand), 'card')}. ", "title"), _progress_line(view))


def _progress_line(view: View) -> Line:
    if plan := tactics.progress(view, view.hand):
        return _contract_line(view, plan)
    position = view.position
    if note := words_of(position.rules).hand_note(position, view.seat):
        return line(note)
    if opening := position.opening_to_make(view.seat):
        return _opening_line(attempt(position, view.hand, opening), opening)
    points = line(f"{count(position.rules.worth(view.hand), 'point')} in hand.")
    if has_laid_all_it_may(position, view.seat):
        return points
    fitting = [card for card in dict.fromkeys(view.hand) if tactics.fits_table(view, card)]
    adding = line("Can add to the table: ", joined(fitting), ". ") if fitting else []
    melding = _melds_line(tuple(sorted(view.hand)), position.rules, position.packs)
    return line(adding, melding) or points


def _melds_line(hand: tuple[Card, ...], rules: Rules, packs: int) -> Line:
    melds = melds_in_play(hand, rules, packs).melds if rules.further_melds else ()
    shown = joined((joined(meld.cards) for meld in melds), ", ")
    return line("Can meld: ", shown) if melds else []


def _opening_line(best: Attempt, opening: Opening) -> Line:
    melds = joined((joined(meld.cards) for meld in best.melds), ", ")
    if best.opens:
        return line(f"You can open with {best.points}: ", melds)
    lacking = [count(best.short, "more point")] if best.short else []
    lacking += [str(opening.pure_meld)] if best.lacks_pure else []
    have = line(f". You have {best.points}: ", melds) if melds else "."
    return line(listing(lacking).capitalize(), " to open", have)


def _contract_line(view: View, plan: Progress) -> Line:
    rules, to_buy = view.position.rules, tactics.cards_to_buy(view)
    if plan.melds and to_buy:
        return line("You hold the contract. Buy a card, to have one to discard.")
    if plan.melds:
        move = best_down(view)
        melds = move.melds if move else [meld.cards for meld in plan.melds]
        return line("You can go down: ", joined(map(joined, melds), ", "))
    wilds = spare_wilds(view)
    parts = [joined(card or GAP for card in part.with_wilds(wilds, rules)) for part in plan.parts]
    buy = f", {to_buy} by buying" if to_buy else ""
    return line(f"{plan.missing} to go{buy}: ", joined(parts, ", "))

"""How near the hand is to the contract, to opening, or to going out."""

from p2p_rummy.bots import tactics
from p2p_rummy.bots.advice import best_down
from p2p_rummy.player.cards.grouping import spare_wilds
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.parts.laying import has_laid_all_it_may
from p2p_rummy.rules.planning.opening import attempt
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.contract import Progress
from p2p_rummy.rules.search.finder import melds_in_play
from p2p_rummy.rules.search.opening import Attempt
from p2p_rummy.rules.terms import Opening
from p2p_rummy.rules.view import View
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import GAP, Line, Part, joined, line, styled
from p2p_rummy.words.messages import say, say_n, sentences


def hand_title(view: View) -> Line:
    size = say_n("Your {count} card.", "Your {count} cards.", len(view.hand))
    return line(styled(line(size, " "), "title"), _progress_line(view))


def _progress_line(view: View) -> Part:
    if plan := tactics.progress(view, view.hand):
        return _contract_line(view, plan)
    position = view.position
    if note := words_of(position.rules).hand_note(position, view.seat):
        return note
    if opening := position.opening_to_make(view.seat):
        return _opening_line(attempt(position, view.hand, opening), opening)
    points = say_n(
        "{count} point in hand.", "{count} points in hand.", position.rules.worth(view.hand)
    )
    if has_laid_all_it_may(position, view.seat):
        return points
    fitting = tuple(card for card in dict.fromkeys(view.hand) if tactics.fits_table(view, card))
    adding = fitting and say("Can add to the table: {cards}.", cards=fitting)
    melding = _melds_line(tuple(sorted(view.hand)), position.rules, position.packs)
    return sentences(adding, melding) if adding or melding else points


def _melds_line(hand: tuple[Card, ...], rules: Rules, packs: int) -> Part:
    melds = melds_in_play(hand, rules, packs).melds if rules.further_melds else ()
    return say("Can meld: {melds}", melds=tuple(meld.cards for meld in melds)) if melds else ""


def _opening_line(best: Attempt, opening: Opening) -> Part:
    melds = tuple(meld.cards for meld in best.melds)
    if best.opens:
        return say("You can open with {points}: {melds}", points=best.points, melds=melds)
    if best.short and best.lacks_pure:
        lacking = say_n(
            "{count} more point and {meld} to open.",
            "{count} more points and {meld} to open.",
            best.short,
            meld=opening.pure_meld,
        )
    elif best.short:
        lacking = say_n("{count} more point to open.", "{count} more points to open.", best.short)
    elif opening.pure_meld.is_run:
        lacking = say("A run with no wild to open.")
    else:
        lacking = say("A meld with no wild to open.")
    have = melds and say("You have {points}: {melds}", points=best.points, melds=melds)
    return sentences(lacking, have)


def _contract_line(view: View, plan: Progress) -> Part:
    rules, to_buy = view.position.rules, tactics.cards_to_buy(view)
    if plan.melds and to_buy:
        return say("You hold the contract. Buy a card, to have one to discard.")
    if plan.melds:
        move = best_down(view)
        melds = move.melds if move else tuple(meld.cards for meld in plan.melds)
        return say("You can go down: {melds}", melds=melds)
    wilds = spare_wilds(view)
    parts = [joined(card or GAP for card in part.with_wilds(wilds, rules)) for part in plan.parts]
    shown, missing = joined(parts, ", "), plan.missing
    if to_buy:
        return say(
            "{missing} to go, {to_buy} by buying: {melds}",
            missing=missing,
            to_buy=to_buy,
            melds=shown,
        )
    return say("{missing} to go: {melds}", missing=missing, melds=shown)

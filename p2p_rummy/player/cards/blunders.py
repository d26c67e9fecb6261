"""Moves that hardly anyone would make on purpose. No front lights one up, and each is asked about.

A blunder is plain from the person's own cards. Whatever takes judgement is left to the hints.
"""

from functools import lru_cache

from p2p_rummy.bots import tactics
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Discard, Laying, Move, Take
from p2p_rummy.rules.parts.laying import may_lay_off
from p2p_rummy.rules.view import View
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say


@lru_cache(maxsize=32)  # The box asks again whenever the cursor moves.
def way_out(view: View) -> tuple[Move, ...]:
    """Return moves with which the seat on turn goes out for certain, or () if there are none."""
    if view.turn != view.seat:
        return ()
    if view.phase != "play":
        takes = [*[Take()] * view.allows(Take()), *(ways[0] for ways in view.takes.values())]
        for take in takes:
            taken = view.after(take)
            if not taken.hand or way_out(taken):
                return take, *(way_out(taken) if taken.hand else ())
        return ()
    for move in view.offers:
        if not view.after(move).hand:
            return (move,)
    moves = view.lays[0]
    laid = tactics.after_all(view, moves)
    if len(laid.hand) == 1 and laid.allows(last := Discard(laid.hand[0])):
        return *moves, last
    return () if laid.hand else moves


def doubt_about(move: Move, view: View) -> Part:
    """Return the reason to think twice about a legal move, or "" if there is none."""
    if isinstance(move, Laying) or view.turn != view.seat or not (after := view.after(move)).hand:
        return ""  # Laid cards can be taken back.
    if (way := way_out(view)) and view.phase == "play":
        offer = way[0] in view.offers and words_of(view.position.rules).label(view.position, way[0])
        return say("You could go out: {move}.", move=offer) if offer else say("You could go out.")
    if way and not (isinstance(move, Take) and way_out(after)):
        assert isinstance(way[0], Take)
        return say("You could go out with {card}.", card=view.position.discards[-way[0].depth])
    return _doubt_about_throwing(move.card, view) if isinstance(move, Discard) else ""


def _doubt_about_throwing(card: Card, view: View) -> Part:
    if view.position.rules.is_wild(card):
        return say("{card} is wild.", card=card)
    lay_offs = tactics.lay_offs_of(view, card)
    if may_lay_off(view.position, view.seat) and any(map(view.allows, lay_offs)):
        return say("{card} could be laid off.", card=card)
    rest = list(view.hand)
    rest.remove(card)
    if plan := tactics.progress(view, view.hand):
        if (without := tactics.progress(view, rest)) and without.missing <= plan.missing:
            return ""
        if not plan.missing:
            return say("Without {card} you could not go down.", card=card)
        parts = (part.with_wilds([], view.position.rules) for part in plan.parts)
        melds = [list(filter(None, part)) for part in parts if all(part)]
    else:
        openings = [tactics.opening_attempt(view, hand) for hand in (view.hand, rest)]
        if [bool(opening and opening.opens) for opening in openings] == [True, False]:
            return say("Without {card} you could not open.", card=card)
        melding, value = tactics.melding(view, view.hand), view.position.rules.value(card)
        if tactics.melding(view, rest).deadwood <= melding.deadwood - value:
            return ""
        melds = [[laid.card for laid in meld.cards] for meld in melding.melds]
    broken = next((tuple(meld) for meld in melds if card in meld), None)
    return say("{card} is part of your meld {meld}.", card=card, meld=broken) if broken else ""

"""What the box asks when the discard is on offer to the person, or soon may be."""

import math

from p2p_rummy.log.state import State
from p2p_rummy.player.cards.turn import Turn
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.rules.view import View
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_n, sentences


def may_i_question(state: State, view: View, turn: Turn) -> Question:
    text = sentences(_offer(state, view, turn.asked), _buys_left(view))
    choices = [
        choice(say("No thanks"), "pass", answer=False),
        choice(say("May I!"), "mayi", answer=True),
    ]
    asked = Question(Kind.MAY_I, (turn.key, "mayi"), say("MAY I?"), text, choices, turn.asked)
    if (left := turn.seconds_left) is None:
        return asked
    seconds = max(math.ceil(left), 0)
    return asked._replace(ticking=say("Passing in {seconds} s", seconds=seconds), seconds=seconds)


def _offer(state: State, view: View, is_declined: bool) -> Part:
    name, card = state.name(view.position.turn), view.top
    penalty = view.position.rules.may_i_penalty_cards
    if is_declined and penalty:
        return say_n(
            "{name} doesn't want {card}. Do you want it, with {count} penalty card?",
            "{name} doesn't want {card}. Do you want it, with {count} penalty cards?",
            penalty,
            name=name,
            card=card,
        )
    if is_declined:
        return say(
            "{name} doesn't want {card}. Do you want it, with no penalty?", name=name, card=card
        )
    if penalty:
        return say_n(
            "{name} is choosing. If they leave {card}, do you want it, with {count} penalty card?",
            "{name} is choosing. If they leave {card}, do you want it, with {count} penalty cards?",
            penalty,
            name=name,
            card=card,
        )
    return say(
        "{name} is choosing. If they leave {card}, do you want it, with no penalty?",
        name=name,
        card=card,
    )


def _buys_left(view: View) -> Part:
    if not (buys := view.position.deal_of(view.seat).buys):
        return ""
    left = buys - view.position.bought.count(view.seat)
    return say_n("You have {count} buy left.", "You have {count} buys left.", left)

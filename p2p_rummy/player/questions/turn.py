"""What the box asks when the person has a move to make. It offers only what is legal."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from p2p_rummy.bots import tactics
from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import State
from p2p_rummy.player.cards.blunders import way_out
from p2p_rummy.player.cards.hand import Hand
from p2p_rummy.player.cards.readings import next_to_lay_off, readings
from p2p_rummy.player.cards.turn import Turn
from p2p_rummy.player.questions.labels import anyway, label_of, onto_a_meld, told_apart
from p2p_rummy.player.questions.question import BACK, HINT, Choice, Kind, Question, choice
from p2p_rummy.player.questions.taking import start_text, take_choices
from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.moves import Add, Discard, Draw, Move, Slide, Swap, Take
from p2p_rummy.rules.parts.laying import has_laid_all_it_may
from p2p_rummy.rules.view import View
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Part, line
from p2p_rummy.words.messages import say, say_as, say_n, sentences


class _Ending(NamedTuple):
    """The ways to tell the person to discard."""

    now: Part
    then: Part
    instead: Part


_WITH_NOTHING_LAID = _Ending(
    say("Discard a card to end your turn."),
    say("Then discard a card to end your turn."),
    say("If you would rather play on, discard a card to end your turn."),
)
_AFTER_LAYING = _Ending(
    say("Discard a card to show what you laid, and end your turn."),
    say("Then discard a card to show what you laid, and end your turn."),
    say("If you would rather play on, discard a card to show what you laid, and end your turn."),
)


def own_turn_question(state: State, view: View, turn: Turn, hand: Hand) -> Question:
    meant, way, title = hand.meant, way_out(view), say("YOUR TURN")
    key = turn.key, view.phase, len(turn.staged)
    brief: Part = ""
    take, own = take_choices(view), _own_moves(view, meant)
    if view.phase in ("upcard", "draw"):
        draw = [choice(say("Draw from the stock"), "draw")] if view.allows(Draw()) else []
        text, brief = start_text(view, whole=True), start_text(view, whole=False)
        choices = [*draw, *take, *own, HINT, choice(say("Sort"), "sort")]
        if view.phase == "upcard":
            choices[:2] = choices[0]._replace(answer=True), choices[1]._replace(answer=False)
    elif view.phase == "decide":
        asker, title = state.name(view.position.asker or 0), say("MAY I?")
        text = say(
            "{name} asks for {card}. It is your turn, so you may still take it.",
            name=asker,
            card=view.top,
        )
        allow = choice(say("Allow it, and draw"), "allow", answer=True)
        choices = [allow, *(each._replace(answer=False) for each in take), HINT]
    else:
        plays = _plays(view, turn, meant, hand.has_cursor)
        text = _play_text(view, turn)
        choices = [*_going_out(view)[: len(meant) < 2], *plays, *own, *_undo(turn), HINT]
    text = words_of(view.position.rules).prompt(view.position) or text
    if way and isinstance(way[0], Take):
        lure = say("With {card} you can go out.", card=view.position.discards[-way[0].depth])
        text, brief = sentences(text, lure), brief and sentences(brief, lure)
        choices = [each._replace(is_dim=each.command != str(way[0])) for each in choices]
    return Question(Kind.TURN, key, title, text, choices, urgent=True, brief=brief)


def _going_out(view: View) -> list[Choice]:
    """Offer a way out that takes several moves. One that takes a single move has its button."""
    return [choice(say("Go out"), "goout")] if len(way_out(view)) > 1 else []


def _play_text(view: View, turn: Turn) -> Part:
    position, ending = view.position, _AFTER_LAYING if turn.staged else _WITH_NOTHING_LAID
    if _going_out(view):
        return sentences(say("You can go out."), ending.instead)
    if position.freed:
        return say("Lay the wild that you freed. At this table it can't be kept.")
    if has_laid_all_it_may(position, view.seat):
        return sentences(say("You are down, and can lay off next time."), ending.now)
    may_meld = bool(legal_readings(view, "down", ""))
    if contract := position.contract_to_make(view.seat):
        if may_meld:
            return sentences(say("You can go down now."), ending.then)
        return sentences(say("You need {contract} to go down.", contract=contract), ending.now)
    if opening := position.opening_to_make(view.seat):
        if may_meld:
            return sentences(say("You can open now."), ending.then)
        return sentences(say("You need {opening} to open.", opening=opening), ending.now)
    may_add = any(any(map(view.allows, tactics.lay_offs_of(view, card))) for card in set(view.hand))
    can = {
        (True, True): say("You can lay a meld or add to a meld on the table."),
        (True, False): say("You can lay a meld."),
        (False, True): say("You can add to a meld on the table."),
    }
    return sentences(can.get((may_meld, may_add)), ending.now)


def legal_readings(view: View, verb: str, rest: str) -> list[Move]:
    with suppress(RummyError):
        return readings(view, verb, rest)
    return []


def _downs(view: View, meant: Sequence[Card]) -> list[Choice]:
    if len(meant) > 2 and legal_readings(view, "down", spell(meant)):
        return [
            choice(
                say_n("Lay this {count} card", "Lay these {count} cards", len(meant)),
                _typed("down", meant),
            )
        ]
    if len(meant) < 2 and legal_readings(view, "down", ""):
        if view.position.opening_to_make(view.seat):
            return [choice(say_as("lay one's first melds", "Open"), "down")]
        first = view.position.contract_to_make(view.seat)
        return [choice(say("Go down") if first else say("Lay my melds"), "down")]
    return []


def _onto_melds(view: View, meant: Sequence[Card]) -> list[Choice]:
    choices = []
    for verb in ("swap", "add", "slide"):
        if melds := {getattr(move, "meld", 0) for move in legal_readings(view, verb, spell(meant))}:
            label = onto_a_meld(verb, meant, min(melds) if len(melds) == 1 else None)
            choices.append(choice(label, _typed(verb, meant)))
    return choices


def _typed(verb: str, cards: Sequence[Card]) -> str:
    return f"{verb} {spell(cards)}"


def _plays(view: View, turn: Turn, meant: Sequence[Card], has_cursor: bool) -> list[Choice]:
    """Offer what can be done with the cards that are picked, or with the one under the cursor.

    A cursor is always on some card, so with one the plays of the whole hand are offered as well.
    """
    onto_melds = _onto_melds(view, meant) if meant else []
    if len(meant) > 1:
        # If no move fits, trying the likeliest one makes the engine say why.
        why_not = choice(say("Why not these {number}?", number=len(meant)), _typed("down", meant))
        return [*_downs(view, meant), *onto_melds] or [why_not]
    of_the_hand = has_cursor or not meant
    choices = [*(_downs(view, meant) if of_the_hand else []), *onto_melds]
    if of_the_hand and not onto_melds and (card := next_to_lay_off(view)):
        choices.append(choice(say("Lay off {card}", card=card), _typed("add", [card])))
    if not meant:
        return choices
    if view.allows(discard := Discard(meant[0])):
        asks = bool(turn.doubt(discard))
        choices.append(Choice(line(label_of(discard), "…" * asks), str(discard), is_dim=asks))
    label = say("Why not {card}?", card=meant[0])
    return choices or [Choice(label, str(discard), is_dim=True)]


def _undo(turn: Turn) -> list[Choice]:
    return [Choice(say("Undo"), "undo", is_dim=True)] if turn.staged else []


def typed_plays(view: View, turn: Turn) -> list[Choice]:
    """Offer what any one card can do, for a front that has no cursor."""
    found = {
        offer.command: offer
        for card in view.hand
        for offer in (*_downs(view, [card]), *_onto_melds(view, [card]), *_undo(turn))
    }
    ending = choice(say("End your turn with that card"), "discard CARD")
    return [*_going_out(view), *found.values(), *_own_moves(view, ()), ending, HINT]


def _own_moves(view: View, meant: Sequence[Card]) -> list[Choice]:
    """Offer the best of the game's own moves, and any that goes with the card under the cursor."""
    words = words_of(view.position.rules)
    return [
        Choice(
            words.label(view.position, move),
            str(move),
            is_dim=view.phase == "play" and (move,) != way_out(view),
        )
        for at, move in enumerate(view.offers)
        if not at or (meant and list(cards_to_point_at(move)) == list(meant))
    ]


def cards_to_point_at(move: Move) -> Sequence[Card]:
    """Return the cards of the hand that are selected in order to be offered this move."""
    if isinstance(move, Take):
        return ()
    return move.from_hand[:1] if move.shows_the_hand else move.from_hand


def suggesting(question: Question, move: Move) -> Question:
    """Pick the button for that kind of move, and make it stand for exactly this one."""
    choices = list(question.choices)
    commands = [offered.command for offered in choices]
    if str(move) in commands:
        at = commands.index(str(move))
        if isinstance(move, Discard):  # A move that a hint has given is not asked about.
            choices[at] = choice(label_of(move), str(move))
        return question._replace(choices=choices, suggested=at)
    verbs, exact = [command.split()[0] for command in commands], choice(label_of(move), str(move))
    if move.verb not in verbs:
        return question._replace(choices=[exact, *choices], suggested=0)
    at = verbs.index(move.verb)
    is_open = isinstance(move, Add | Swap | Slide)  # Its button may not say which meld.
    choices[at] = exact if is_open else choices[at]._replace(command=str(move))
    return question._replace(choices=choices, suggested=at)


def doubt_question(move: Move, doubt: Part, turn: Turn) -> Question:
    asked, label = anyway(move)
    choices = [BACK, choice(label, str(move), True)]
    if isinstance(move, Discard):
        choices = [choice(say("Keep it"), "back", False), choices[1], *_undo(turn)]
    text = sentences(doubt, asked)
    return Question(Kind.DOUBT, move, say("ARE YOU SURE?"), text, choices, urgent=True)


def which_question(moves: Sequence[Move]) -> Question:
    choices = [Choice(line(f"{n}: ", told_apart(m, moves)), str(m)) for n, m in enumerate(moves, 1)]
    text = say("That can be done in more than one way. Choose one.")
    return Question(Kind.WHICH, tuple(moves), say("WHICH?"), text, [*choices, BACK], urgent=True)

"""What the box asks when the person has a move to make. It offers only what is legal."""

import math
from collections.abc import Sequence
from contextlib import suppress

from p2p_rummy.bots import tactics
from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import State
from p2p_rummy.player.blunders import way_out
from p2p_rummy.player.hand import Hand
from p2p_rummy.player.questions.question import BACK, HINT, Choice, Kind, Question, choice
from p2p_rummy.player.questions.taking import start_text, take_choices
from p2p_rummy.player.readings import next_to_lay_off, readings
from p2p_rummy.player.turn import Turn
from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.moves import Add, Discard, Down, Draw, Move, Slide, Swap, Take
from p2p_rummy.rules.parts.laying import has_laid_all_it_may
from p2p_rummy.rules.view import View
from p2p_rummy.text import count, listing
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Line, joined, line


def own_turn_question(state: State, view: View, turn: Turn, hand: Hand) -> Question:
    meant, way, title = hand.meant, way_out(view), "YOUR TURN"
    key = turn.key, view.phase, len(turn.staged)
    top, brief = line(*view.position.discards[-1:]), line()
    take, own = take_choices(view), _own_moves(view, meant)
    if view.phase in ("upcard", "draw"):
        draw = [choice("Draw from the stock", "draw")] if view.allows(Draw()) else []
        text, brief = start_text(view, whole=True), start_text(view, whole=False)
        choices = [*draw, *take, *own, HINT, choice("Sort", "sort")]
        if view.phase == "upcard":
            choices[:2] = choices[0]._replace(answer=True), choices[1]._replace(answer=False)
    elif view.phase == "decide":
        asker, title = state.name(view.position.asker or 0), "MAY I?"
        text = line(f"{asker} asks for ", top, ". It is your turn, so you may still take it.")
        allow = choice("Allow it, and draw", "allow", answer=True)
        choices = [allow, *(each._replace(answer=False) for each in take), HINT]
    else:
        plays = _plays(view, turn, meant, hand.has_cursor)
        text = _play_text(view, turn)
        choices = [*_going_out(view)[: len(meant) < 2], *plays, *own, *_undo(turn), HINT]
    text = line(words_of(view.position.rules).prompt(view.position)) or text
    if way and isinstance(way[0], Take):
        lure = line(" With ", view.position.discards[-way[0].depth], " you can go out.")
        text, brief = line(text, lure), brief and line(brief, lure)
        choices = [each._replace(is_dim=each.command != str(way[0])) for each in choices]
    return Question(Kind.TURN, key, title, text, choices, urgent=True, brief=brief)


def _going_out(view: View) -> list[Choice]:
    """Offer a way out that takes several moves. One that takes a single move has its button."""
    return [choice("Go out", "goout")] if len(way_out(view)) > 1 else []


def _play_text(view: View, turn: Turn) -> Line:
    position = view.position
    end = (
        "a card to show what you laid, and end your turn."
        if turn.staged
        else "a card to end your turn."
    )
    if _going_out(view):
        return line(f"You can go out. If you would rather play on, discard {end}")
    if position.freed:
        return line("Lay the wild that you freed. At this table it can't be kept.")
    if has_laid_all_it_may(position, view.seat):
        return line(f"You are down, and can lay off next time. Discard {end}")
    if contract := position.contract_to_make(view.seat):
        ready = legal_readings(view, "down", "")
        need = f"You need {contract} to go down. Discard"
        return line(f"{'You can go down now. Then discard' if ready else need} {end}")
    if opening := position.opening_to_make(view.seat):
        need = f"You need {opening} to open. Discard"
        ready = legal_readings(view, "down", "")
        return line(f"{'You can open now. Then discard' if ready else need} {end}")
    may_meld = bool(legal_readings(view, "down", ""))
    may_add = any(any(map(view.allows, tactics.lay_offs_of(view, card))) for card in set(view.hand))
    can = [*["lay a meld"] * may_meld, *["add to a meld on the table"] * may_add]
    return line(f"You can {listing(can, 'or')}. Discard {end}" if can else f"Discard {end}")


def legal_readings(view: View, verb: str, rest: str) -> list[Move]:
    with suppress(RummyError):
        return readings(view, verb, rest)
    return []


def _downs(view: View, meant: Sequence[Card]) -> list[Choice]:
    if len(meant) > 2 and legal_readings(view, "down", cards := spell(meant)):
        return [choice(f"Lay these {len(meant)} cards", f"down {cards}")]
    if len(meant) < 2 and legal_readings(view, "down", ""):
        if view.position.opening_to_make(view.seat):
            return [choice("Open", "down")]
        first = view.position.contract_to_make(view.seat)
        return [choice("Go down" if first else "Lay my melds", "down")]
    return []


def _onto_melds(view: View, meant: Sequence[Card]) -> list[Choice]:
    cards, choices = spell(meant), []
    what = cards if len(meant) == 1 else f"these {len(meant)}"
    for verb, to in (("swap", "in"), ("add", "to"), ("slide", "in")):
        if melds := {getattr(move, "meld", 0) for move in legal_readings(view, verb, cards)}:
            where = f"meld {min(melds)}" if len(melds) == 1 else "a meld…"
            choices.append(
                choice(line(f"{verb.title()} ", what, f" {to} {where}"), f"{verb} {cards}")
            )
    return choices


def _plays(view: View, turn: Turn, meant: Sequence[Card], has_cursor: bool) -> list[Choice]:
    """Offer what can be done with the cards that are picked, or with the one under the cursor.

    A cursor is always on some card, so with one the plays of the whole hand are offered as well.
    """
    cards, onto_melds = spell(meant), _onto_melds(view, meant) if meant else []
    if len(meant) > 1:
        # If no move fits, trying the likeliest one makes the engine say why.
        why_not = choice(f"Why not these {len(meant)}?", f"down {cards}")
        return [*_downs(view, meant), *onto_melds] or [why_not]
    of_the_hand = has_cursor or not meant
    choices = [*(_downs(view, meant) if of_the_hand else []), *onto_melds]
    if of_the_hand and not onto_melds and (card := next_to_lay_off(view)):
        choices.append(choice(line("Lay off ", card), f"add {card}"))
    if not meant:
        return choices
    if view.allows(discard := Discard(meant[0])):
        asks = bool(turn.doubt(discard))
        choices.append(Choice(line("Discard ", cards, "…" * asks), str(discard), is_dim=asks))
    return choices or [Choice(line("Why not ", cards, "?"), f"discard {cards}", is_dim=True)]


def _undo(turn: Turn) -> list[Choice]:
    return [Choice(line("Undo"), "undo", is_dim=True)] if turn.staged else []


def typed_plays(view: View, turn: Turn) -> list[Choice]:
    """Offer what any one card can do, for a front that has no cursor."""
    found = {
        offer.command: offer
        for card in view.hand
        for offer in (*_downs(view, [card]), *_onto_melds(view, [card]), *_undo(turn))
    }
    ending = choice("End your turn with that card", "discard CARD")
    return [*_going_out(view), *found.values(), *_own_moves(view, ()), ending, HINT]


def _own_moves(view: View, meant: Sequence[Card]) -> list[Choice]:
    """Offer the best of the game's own moves, and any that goes with the card under the cursor."""
    words = words_of(view.position.rules)
    return [
        Choice(
            line(words.label(view.position, move)),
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


def label_of(move: Move) -> Line:
    match move:
        case Down():
            return line("Lay ", move.details)
        case Add(cards, meld):
            return line("Add ", spell(cards), f" to meld {meld}")
        case Swap(card, meld):
            return line("Swap ", card, f" in meld {meld}")
        case Slide(card, meld, high):
            return line("Slide ", card, f" in meld {meld} {'high' if high else 'low'}")
    return line(move.verb.title(), " " if move.details else "", move.details)


def doubt_question(move: Move, doubt: str, turn: Turn) -> Question:
    if isinstance(move, Discard):
        text, choices = " Discard it?", [choice("Keep it", "back", False), *_undo(turn)]
        choices.insert(1, choice("Discard it anyway", str(move), True))
    else:
        deed = move.verb.title()
        text, choices = f" {deed} anyway?", [BACK, choice(f"{deed} anyway", str(move), True)]
    return Question(Kind.DOUBT, move, "ARE YOU SURE?", line(doubt, text), choices, urgent=True)


def which_question(moves: Sequence[Move]) -> Question:
    def label(move: Move) -> Line:
        if isinstance(move, Down):
            varying = [laid for meld in move.melds for laid in meld if not _in_all(laid, moves)]
            return joined(varying or [laid for meld in move.melds for laid in meld])
        if isinstance(move, Add):
            return line(joined(move.cards), f" to meld {move.meld}")
        return line(move.details)

    choices = [Choice(line(f"{n}: ", label(move)), str(move)) for n, move in enumerate(moves, 1)]
    text = line("That can be done in more than one way. Choose one.")
    return Question(Kind.WHICH, tuple(moves), "WHICH?", text, [*choices, BACK], urgent=True)


def _in_all(laid: object, moves: Sequence[Move]) -> bool:
    return all(isinstance(m, Down) and any(laid in meld for meld in m.melds) for m in moves)


def may_i_question(state: State, view: View, turn: Turn) -> Question:
    who, left = state.name(view.position.turn), turn.seconds_left
    penalty, buys = view.position.rules.may_i_penalty_cards, view.position.deal_of(view.seat).buys
    cost = count(penalty, "penalty card") if penalty else "no penalty"
    more = (
        f" You have {count(buys - view.position.bought.count(view.seat), 'buy')} left."
        if buys
        else ""
    )
    start = f"{who} doesn't want " if turn.asked else f"{who} is choosing. If they leave "
    do = ". Do" if turn.asked else ", do"
    text = line(start, view.top or "", f"{do} you want it, with {cost}?{more}")
    choices = [choice("No thanks", "pass", answer=False), choice("May I!", "mayi", answer=True)]
    asked = Question(Kind.MAY_I, (turn.key, "may i"), "MAY I?", text, choices, turn.asked)
    if left is None:
        return asked
    seconds = max(math.ceil(left), 0)
    return asked._replace(ticking=f"Passing in {seconds} s", seconds=seconds)

"""What the box asks when a move is yours to make. It offers only what is legal."""

import math
from collections.abc import Sequence
from contextlib import suppress

from p2p_rummy.console.cells import Line, joined, line, with_cards
from p2p_rummy.console.readings import readings
from p2p_rummy.console.scene import Choice, Question, choice
from p2p_rummy.console.turn import Turn
from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import State
from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.laying import needs_contract
from p2p_rummy.rules.moves import Add, Discard, Down, Move
from p2p_rummy.rules.view import View
from p2p_rummy.text import count


def own_turn_question(state: State, view: View, turn: Turn, meant: Sequence[Card]) -> Question:
    key, hint = (turn.key, view.phase, len(turn.staged)), choice("Hint", "hint")
    take = [choice(f"Take {view.top}", "take")] * bool(view.top)
    if view.phase == "draw":
        text = "Draw a card from the stock" + f", or take the discard, {view.top}" * bool(view.top)
        choices = [choice("Draw from the stock", "draw"), *take, hint, choice("Sort", "sort")]
        return Question(key, "YOUR TURN", with_cards(text + "."), choices, urgent=True)
    if view.phase == "decide":
        asker = state.name(view.position.asker or 0)
        said = line(
            f"{asker} asks for ",
            with_cards(f"{view.top}. It is your turn, so you may still take it."),
        )
        return Question(
            key, "MAY I?", said, [choice("Allow it, and draw", "allow"), *take, hint], True
        )
    return Question(
        key, "YOUR TURN", _play_text(view, turn), [*_plays(view, turn, meant), hint], True
    )


def _play_text(view: View, turn: Turn) -> Line:
    position = view.position
    if position.just_down:
        text = "You are down. Discard a card to end your turn; you can lay off next time."
    elif position.deal and needs_contract(position, view.seat):
        ready = options(view, "down", "")
        need = f"You need {position.deal.describe()} to go down. Discard"
        text = f"{'You can go down now. Then discard' if ready else need} a card to end your turn."
    else:
        new = "Lay melds, or add" if position.rules.further_melds else "Add"
        text = f"{new} cards to those on the table. Discard a card to end your turn."
    return line(text, " What you laid shows to the others once you discard." * bool(turn.staged))


def options(view: View, verb: str, rest: str) -> list[Move]:
    with suppress(RummyError):
        return readings(view, verb, rest)
    return []


def _plays(view: View, turn: Turn, meant: Sequence[Card]) -> list[Choice]:
    """What can be done with the cards that are picked, or with the one under the cursor."""
    cards, choices = spell(meant), []
    if len(meant) > 2 and options(view, "down", cards):
        choices.append(choice(f"Lay these {len(meant)} cards", f"down {cards}"))
    elif len(meant) == 1 and options(view, "down", ""):
        first = needs_contract(view.position, view.seat)
        choices.append(choice("Go down" if first else "Lay my melds", "down"))
    what = cards if len(meant) == 1 else f"these {len(meant)}"
    for verb in ("swap", "add", "slide"):
        melds = {getattr(move, "meld", 0) for move in options(view, verb, cards)}
        if melds:
            where = f"meld {min(melds)}" if len(melds) == 1 else "a meld…"
            label = f"{verb.title()} {what} {'to' if verb == 'add' else 'in'} {where}"
            choices.append(choice(label, f"{verb} {cards}"))
    if len(meant) == 1 and view.allows(Discard(meant[0])):
        choices.append(choice(f"Discard {cards}", f"discard {cards}"))
    if not choices:
        # No move fits these cards. Trying the likeliest one makes the engine say why.
        verb = "discard" if len(meant) == 1 else "down"
        choices.append(choice(f"Why not {what}?", f"{verb} {cards}"))
    return choices + [choice("Undo", "undo")] * bool(turn.staged)


def typed_plays(view: View, turn: Turn) -> list[Choice]:
    """The same for --plain, which has no cursor: what any one card can do."""
    found = {c.command: c for card in view.hand for c in _plays(view, turn, [card])}
    laying = [c for command, c in found.items() if not command.startswith("discard")]
    return [*laying, choice("End your turn with that card", "discard CARD"), choice("Hint", "hint")]


def which_question(moves: Sequence[Move]) -> Question:
    def label(move: Move) -> Line:
        if isinstance(move, Down):
            varying = [laid for meld in move.melds for laid in meld if not _in_all(laid, moves)]
            return joined(varying or [laid for meld in move.melds for laid in meld])
        text = str(move).partition(" ")[2]
        return with_cards(text.replace(" to ", " to meld ") if isinstance(move, Add) else text)

    choices = [Choice(line(f"{n}: ", label(move)), str(move)) for n, move in enumerate(moves, 1)]
    text = line("That can be done in more than one way. Choose one, or type its number.")
    return Question(tuple(moves), "WHICH?", text, [*choices, choice("Back", "back")], urgent=True)


def _in_all(laid: object, moves: Sequence[Move]) -> bool:
    return all(isinstance(m, Down) and any(laid in meld for meld in m.melds) for m in moves)


def may_i_question(state: State, view: View, turn: Turn) -> Question:
    who, left = state.name(view.position.turn), turn.seconds_left
    cost = count(view.position.rules.may_i_penalty_cards, "penalty card")
    start = f"{who} doesn't want " if turn.asked else f"{who} is choosing. If they leave "
    text = line(
        start, with_cards(f"{view.top}{'. Do' if turn.asked else ', do'} you want it, with {cost}?")
    )
    choices = [choice("No thanks", "pass"), choice("May I!", "mayi")]
    ticking = "" if left is None else f"Passing in {max(math.ceil(left), 0)} s"
    return Question((turn.key, "may i"), "MAY I?", text, choices, turn.asked, ticking)

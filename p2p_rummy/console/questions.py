"""What the box asks at each moment. It offers only what is legal."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress

from p2p_rummy.console.cells import Line, joined, line, with_cards
from p2p_rummy.console.narration import namer
from p2p_rummy.console.readings import readings
from p2p_rummy.console.scene import Choice, Question
from p2p_rummy.console.turn import Turn
from p2p_rummy.errors import RummyError
from p2p_rummy.log import state as stages
from p2p_rummy.log.state import State
from p2p_rummy.node.snapshot import Snapshot
from p2p_rummy.peer.presence import Missing
from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.laying import needs_contract
from p2p_rummy.rules.moves import Add, Discard, Down, Move
from p2p_rummy.rules.ruleset import table_sizes
from p2p_rummy.rules.view import View
from p2p_rummy.text import count, listing

OFFER_AFTER_S = 30.0
_THINKING_S = 120.0  # a person who is there and has a choice to make gets longer


def choice(label: str, command: str) -> Choice:
    return Choice(with_cards(label), command)


def lobby_question(snapshot: Snapshot) -> Question:
    roster, leave = snapshot.roster, choice("Leave", "quit")
    if snapshot.knocks:
        return knock_question(snapshot)
    silent = snapshot.opener_silent_s
    if not roster or silent:
        text = (
            "This table is private. Waiting to be let in."
            if snapshot.knocking
            else "Calling the table."
        )
        ticking = f"{silent} s so far" * bool(silent)
        return Question(("calling", text), "ONE MOMENT", line(text), [leave], ticking=ticking)
    charter, you = roster.charter, snapshot.seat
    late = [charter.names[s - 1] for s in charter.seats if s not in roster.ready and s != you]
    short = (roster.size or table_sizes(charter.rules)[0]) - len(charter.players)
    late += ["you"] * (bool(you) and not snapshot.is_ready)
    late += [f"{count(short, 'more player')}"] * (short > 0)
    text = "We deal when everyone is ready." + f" Waiting for {listing(late)}." * bool(late)
    choices = [choice("Read the rules", "rules"), leave]
    if you:
        ready = (
            choice("Not ready yet", "unready")
            if snapshot.is_ready
            else choice("I'm ready", "ready")
        )
        choices.insert(snapshot.is_ready, ready)
    if you == 1 and any(player.link != charter.players[0].link for player in charter.players):
        choices.append(choice("Send away…", "kick"))
    urgent = bool(you) and not snapshot.is_ready
    text += " To chat, type: say hello" * (bool(you) and len(charter.players) > 1)
    return Question(("lobby", snapshot.is_ready), "LOBBY", line(text), choices, urgent)


def knock_question(snapshot: Snapshot) -> Question:
    knock = snapshot.knocks[0]
    text = line(f"{knock.name} would like to {'watch' if knock.watch else 'sit down'}.")
    choices = [choice("Let them in", "admit"), choice("Turn them away", "refuse")]
    return Question(knock.link, "SOMEONE IS AT THE DOOR", text, choices, urgent=True)


def table_question(
    snapshot: Snapshot, state: State, turn: Turn, meant: Sequence[Card], always_ask: bool
) -> Question:
    view = turn.view
    if snapshot.done:
        return _end_question(snapshot, state)
    if turn.asked and isinstance(state.stage, stages.Readying):
        text = line(_verified(state, snapshot.seat))
        choices = [
            choice("Next deal", "ready"),
            choice("Score sheet", "score"),
            choice("The melds", "table"),
        ]
        return Question(("ready", state.head), "SCORES", text, choices, urgent=True)
    if view and turn.asked and view.position.turn == view.seat:
        return _own_turn(state, view, turn, meant)
    offered = turn.may_answer and turn.early is None and (always_ask or not turn.passes_unasked)
    if view and offered and turn.asked:
        return _may_i(state, view, turn)
    if snapshot.knocks:
        return knock_question(snapshot)
    if late := overdue(snapshot, state):
        return _missing_question(snapshot, state, late)
    if view and offered and not any(not item.reachable for item in snapshot.missing):
        return _may_i(state, view, turn)
    return _waiting(snapshot, state, turn)


def overdue(snapshot: Snapshot, state: State) -> list[Missing]:
    choosing = isinstance(state.stage, stages.Moving | stages.Readying) and not snapshot.voting
    now = time.monotonic()
    return [
        item
        for item in snapshot.missing
        if snapshot.seat
        and now - item.since >= (_THINKING_S if item.reachable and choosing else OFFER_AFTER_S)
    ]


def _verified(state: State, you: int) -> str:
    out = state.last_hand.went_out if state.last_hand else None
    end = f"{namer(state, you)(out)} went out." if out else "The hand was blocked."
    return f"{end} Deal {state.standing.hands} was verified: every shuffle, card and move holds."


def _end_question(snapshot: Snapshot, state: State) -> Question:
    choices = [choice("Score sheet", "score"), choice("Leave", "quit")]
    if not state.ended:
        text = (
            "The others have gone on without you."
            if snapshot.seat not in state.seats
            else "Saying goodbye."
        )
        return Question("out", "YOU HAVE LEFT THE GAME", line(text), choices[::-1], urgent=True)
    name = namer(state, snapshot.seat)
    single = len(state.winners) == 1 and state.winners != (snapshot.seat,)
    score = count(state.standing.scores[state.winners[0] - 1], "point")
    how = "as the last player left" if len(state.seats) == 1 else f"with {score}"
    text = f"{listing(map(name, state.winners))} {'wins' if single else 'win'} {how}! "
    if snapshot.seat:
        choices.insert(0, choice("Play again", "again"))
    said = line(text, "Every shuffle, card and move was verified.")
    return Question("over", "GAME OVER", said, choices, urgent=True)


def _own_turn(state: State, view: View, turn: Turn, meant: Sequence[Card]) -> Question:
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


def _may_i(state: State, view: View, turn: Turn) -> Question:
    who, left = state.name(view.position.turn), turn.seconds_left
    cost = count(view.position.rules.may_i_penalty_cards, "penalty card")
    start = f"{who} doesn't want " if turn.asked else f"{who} is choosing. If they leave "
    text = line(
        start, with_cards(f"{view.top}{'. Do' if turn.asked else ', do'} you want it, with {cost}?")
    )
    choices = [choice("No thanks", "pass"), choice("May I!", "mayi")]
    ticking = "" if left is None else f"Passing in {max(math.ceil(left), 0)} s"
    return Question((turn.key, "may i"), "MAY I?", text, choices, turn.asked, ticking)


def _away(state: State, items: Sequence[Missing]) -> tuple[str, str]:
    names = [state.name(item.seat) for item in items]
    what = "keeping the table waiting" if all(item.reachable for item in items) else "out of reach"
    seconds = time.monotonic() - max(item.since for item in items)
    return (
        f"{listing(names)} {'is' if len(names) == 1 else 'are'} {what}.",
        f"{seconds:.0f} s so far",
    )


def _missing_question(snapshot: Snapshot, state: State, late: Sequence[Missing]) -> Question:
    seats = tuple(item.seat for item in late)
    text, ticking = _away(state, late)
    others = [s for s in state.seats if s not in seats and not state.charter.player(s).bot]
    keen = [state.name(s) for s in others if s in snapshot.others_giving_up]
    if snapshot.giving_up.issuperset(seats):
        undecided = [
            state.name(s) for s in others if s not in {snapshot.seat, *snapshot.others_giving_up}
        ]
        text += f" You would go on. Waiting for {listing(undecided) or 'the votes'} to agree."
        choices = [choice("Keep waiting after all", "wait")]
    else:
        text += f" {listing(keen)} would go on." * bool(keen)
        alone = len(state.seats) - len(seats) == 1
        outcome = "the game ends and you win" if alone else "they forfeit and you keep your cards"
        text += f" If {'you go' if alone else 'everyone agrees to go'} on, {outcome}."
        choices = [choice("Keep waiting", "wait"), choice("Go on without them", "goon")]
    return Question(
        (seats, len(choices)), "SOMEONE IS MISSING", line(text), choices, len(choices) > 1, ticking
    )


def _waiting(snapshot: Snapshot, state: State, turn: Turn) -> Question:
    title, text, ticking, choices = "WAITING", _doing(snapshot, state), "", []
    if isinstance(stage := state.stage, stages.Shuffling | stages.Blinding):
        done = len(state.seats) - len(stage.waiting)
        ticking = f"{'■' * done}{'·' * len(stage.waiting)} {done} of {len(state.seats)}"
    if state.last_hand and not state.position:
        title, text = "SCORES", f"{_verified(state, snapshot.seat)} {text}"
    if away := [item for item in snapshot.missing if not item.reachable]:
        gone, ticking = _away(state, away)
        text = f"{gone} Play goes on by itself when they are back."
    elif turn.may_answer and turn.early is not None:
        text += " You will ask for the discard." if turn.early else " You will pass."
        choices = [
            choice("Pass after all", "pass") if turn.early else choice("May I after all", "mayi")
        ]
        choices.insert(0, choice("Sort", "sort"))
    return Question(("waiting", turn.key, turn.early), title, line(text), choices, ticking=ticking)


def _doing(snapshot: Snapshot, state: State) -> str:
    owing = [state.name(item.seat) for item in snapshot.missing] or [
        state.name(seat) for seat in state.due if seat != snapshot.seat
    ]
    if snapshot.voting:
        return "The table is agreeing how to go on."
    match state.stage:
        case stages.Moving() if state.in_play.to_move == (state.in_play.turn,):
            mine = state.in_play.turn == snapshot.seat
            return "One moment." if mine else f"It is {state.name(state.in_play.turn)}'s turn."
        case stages.Moving():
            return f"The discard is on offer. Waiting for {listing(owing) or 'the answers'}."
        case stages.Readying():
            return f"Waiting for {listing(owing) or 'everyone'} to be ready."
        case (
            stages.Shuffling(purpose="rebuild") | stages.Blinding() | stages.Sharing(purpose="tags")
        ):
            return "Making a new stock. Everyone keeps their cards."
        case stages.Sharing(purpose="show") | stages.Closing():
            return "Counting up."
        case stages.Sharing():
            return "Dealing."
    return "Shuffling: everyone takes a turn, so nobody can stack the deck."

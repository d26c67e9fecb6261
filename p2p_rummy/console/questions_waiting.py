"""What the box says while the table waits for others, and asks when they take too long."""

import time
from collections.abc import Sequence

from p2p_rummy.console.cells import line
from p2p_rummy.console.narration import hand_verified
from p2p_rummy.console.scene import Question, choice
from p2p_rummy.console.turn import Turn
from p2p_rummy.log import state as stages
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.text import listing

OFFER_AFTER_S = 30.0
_THINKING_S = 120.0  # a person who is there and has a choice to make gets longer


def overdue(snapshot: Snapshot, state: State) -> list[Missing]:
    choosing = isinstance(state.stage, stages.Moving | stages.Readying) and not snapshot.voting
    now = time.monotonic()
    return [
        item
        for item in snapshot.missing
        if snapshot.seat
        and now - item.since >= (_THINKING_S if item.reachable and choosing else OFFER_AFTER_S)
    ]


def _away(state: State, items: Sequence[Missing]) -> tuple[str, str]:
    names = [state.name(item.seat) for item in items]
    what = "keeping the table waiting" if all(item.reachable for item in items) else "out of reach"
    seconds = time.monotonic() - max(item.since for item in items)
    return (
        f"{listing(names)} {'is' if len(names) == 1 else 'are'} {what}.",
        f"{seconds:.0f} s so far",
    )


def _awaiting(state: State, seats: Sequence[int]) -> str:
    people = [seat for seat in seats if not state.charter.player(seat).bot] or seats
    return (
        f"Waiting for {listing(map(state.name, people))}, who may hold your last move. If they "
        f"don't return, you can choose to go on without them after {OFFER_AFTER_S:.0f} s."
    )


def missing_question(snapshot: Snapshot, state: State, late: Sequence[Missing]) -> Question:
    seats = tuple(item.seat for item in late)
    text, ticking = _away(state, late)
    if set(seats) & set(snapshot.awaited):
        text = f"{text.removesuffix('.')}, and may hold your last move."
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


def waiting_question(snapshot: Snapshot, state: State, turn: Turn) -> Question:
    title, text, ticking, choices = "WAITING", _doing(snapshot, state), "", []
    if isinstance(stage := state.stage, stages.Shuffling | stages.Blinding):
        done = len(state.seats) - len(stage.waiting)
        ticking = f"{'■' * done}{'·' * len(stage.waiting)} {done} of {len(state.seats)}"
    if state.last_hand and not state.position:
        title, text = "SCORES", f"{hand_verified(state, snapshot.seat)} {text}"
    if awaited := [item for item in snapshot.missing if item.seat in snapshot.awaited]:
        text, ticking = _awaiting(state, snapshot.awaited), _away(state, awaited)[1]
    elif away := [item for item in snapshot.missing if not item.reachable]:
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

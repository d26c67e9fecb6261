"""What the box says while the table waits for others."""

from collections.abc import Sequence

from p2p_rummy.log import state as stages
from p2p_rummy.log.state import State
from p2p_rummy.peer import patience
from p2p_rummy.peer.ballots.applicants import next_hand
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.absence import (
    is_a_choice_due,
    people_among,
    unheard,
    waited_for,
    who_is_missing,
)
from p2p_rummy.player.narration import last_outcome
from p2p_rummy.player.place import can_apply, is_applying
from p2p_rummy.player.questions.missing import DEAL_ME_IN, so_far
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.player.turn import Turn
from p2p_rummy.text import listing
from p2p_rummy.words.lines import line


def _awaiting(state: State, seats: Sequence[int]) -> str:
    return (
        f"Waiting for {listing(map(state.name, people_among(state, seats)))}, to check that your "
        f"saved game is the latest. After {patience.MISSING_S:.0f} s you can go on without them."
    )


def waiting_question(snapshot: Snapshot, state: State, turn: Turn) -> Question:
    title, text, ticking, choices = "WAITING", _doing(snapshot, state), "", []
    if isinstance(stage := state.stage, stages.Shuffling | stages.Blinding):
        done = len(state.seats) - len(stage.waiting)
        ticking = f"{'■' * done}{'·' * len(stage.waiting)} {done} of {len(state.seats)}"
    if not is_a_choice_due(snapshot) and (slow := waited_for(snapshot)):
        text += f" Waiting for {listing(map(state.name, people_among(state, slow)))}."
    if state.last_hand and not state.position:
        title, text = "SCORES", f"{last_outcome(state, snapshot.seat)} {text}"
    if awaited := [item for item in snapshot.missing if item.seat in snapshot.awaited]:
        text, ticking = _awaiting(state, snapshot.awaited), so_far(snapshot, awaited)
    elif away := unheard(snapshot):
        text = f"{who_is_missing(snapshot, state, away)}. This machine keeps trying."
        ticking = so_far(snapshot, away)
    elif turn.may_answer and turn.early is not None:
        text += " You will ask for the discard." if turn.early else " You will pass."
        other = ("Pass after all", "pass") if turn.early else ("May I after all", "mayi")
        choices = [choice("Sort", "sort"), choice(*other, answer=not turn.early)]
    key = ("waiting", turn.key, turn.early)
    return Question(Kind.WAITING, key, title, line(text), choices, ticking=ticking)


def outside_question(snapshot: Snapshot, state: State, turn: Turn) -> Question:
    """Return what the box shows to a watcher, or to someone who asks to be dealt in."""
    if state.ended:
        who = listing(map(state.name, people_among(state, list(state.out))))
        text = f"Looking for {who}, in case they played on without you."
        return Question(
            Kind.WAITING, "looking", "ONE MOMENT", line(text), [choice("Leave", "quit")]
        )
    if snapshot.catching_up:
        text = f"Checking the game so far. This is deal {state.hand}."
        if slow := waited_for(snapshot) or [item.seat for item in unheard(snapshot)]:
            text += f" Waiting for {listing(map(state.name, people_among(state, slow)))}."
        return Question(Kind.WAITING, "catching up", "ONE MOMENT", line(text))
    waiting = waiting_question(snapshot, state, turn)
    if snapshot.paused:
        waiting = waiting._replace(text=line("The table has stopped for the night."), ticking="")
    if is_applying(snapshot):
        hand = state.hand + 1 if snapshot.seat in state.seats else next_hand(state, snapshot.seat)
        names = (
            state.name(seat) + " (away)" * (seat in snapshot.away)
            for seat in snapshot.yet_to_welcome
        )
        terms = f". {who} must still agree" if (who := listing(names)) else ": all have agreed"
        said = line(f"You ask to play from deal {hand}{terms}. ", waiting.text)
        choices = [choice("Score sheet", "score"), choice("Take it back", "withdraw")]
        return Question(Kind.OUTSIDE, ("applying", terms), "ASKING TO BE DEALT IN", said, choices)
    choices = [DEAL_ME_IN] if can_apply(snapshot) else []
    return waiting._replace(kind=Kind.OUTSIDE, id="watching", choices=choices)


def _doing(snapshot: Snapshot, state: State) -> str:
    owing = [state.name(item.seat) for item in snapshot.missing] or [
        state.name(seat) for seat in state.due if seat != snapshot.seat
    ]
    if snapshot.voting:
        return "The table is agreeing how to go on."
    match state.stage:
        case stages.Moving() if state.due == (state.in_play.turn,):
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

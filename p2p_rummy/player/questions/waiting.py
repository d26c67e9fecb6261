"""What the box says while the table waits for others, and asks when they take too long."""

from collections.abc import Sequence

from p2p_rummy.log import state as stages
from p2p_rummy.log.state import State
from p2p_rummy.peer.ballots.applicants import next_hand
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.player.absence import OFFER_AFTER_S, out_of_reach, who_is_missing
from p2p_rummy.player.lines import line, shortened
from p2p_rummy.player.narration import last_outcome
from p2p_rummy.player.place import can_apply, is_applying
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.player.turn import Turn
from p2p_rummy.text import listing

DEAL_ME_IN = choice("Ask to be dealt in", "dealin")


def _so_far(snapshot: Snapshot, items: Sequence[Missing]) -> str:
    return f"{snapshot.now - max(item.since for item in items):.0f} s so far"


def _awaiting(state: State, seats: Sequence[int]) -> str:
    people = [seat for seat in seats if not state.charter.player(seat).bot] or seats
    return (
        f"Waiting for {listing(map(state.name, people))}, to check that your saved game is the "
        f"latest. After {OFFER_AFTER_S:.0f} s you can go on without them."
    )


def going_on(state: State, without: Sequence[int]) -> tuple[str, str]:
    """Say what would come of going on without these seats, both in full and in brief."""
    out = state.with_machines(without)
    ends = len(state.seats) - len(out) == 1 and not state.winners
    if state.winners and not state.ended_early:
        terms = "The result is fixed, and stands if you go on without them."
    elif not state.is_majority_without(out):
        start = "Going on ends the game. With" if ends else "If you go on with"
        result = "the result is contested and counts in no tally"
        why = "they may have played on elsewhere"
        return f"{start} no majority, {result}: {why}.", f"If you go on, {result}."
    elif ends:
        terms = "If you go on, they forfeit and the game ends."
    else:
        cards = " and you keep your cards" if state.position else ""
        terms = f"If everyone agrees to go on, they forfeit{cards}."
    return terms, terms


def missing_question(snapshot: Snapshot, state: State, late: Sequence[Missing]) -> Question:
    seats = tuple(item.seat for item in late)
    who, ticking = who_is_missing(state, late), _so_far(snapshot, late)
    text = f"{who}."
    if set(seats) & set(snapshot.awaited):
        text = f"{who}, so your saved game may be behind."
    others = [s for s in state.seats if s not in seats and not state.charter.player(s).bot]
    keen = [state.name(s) for s in others if s in snapshot.others_giving_up]
    if agreed := snapshot.giving_up.issuperset(seats):
        decided = {snapshot.seat, *snapshot.others_giving_up}
        undecided = [state.name(seat) for seat in others if seat not in decided]
        text += f" You would go on. Waiting for {listing(undecided) or 'the votes'} to agree."
        brief, choices = line(), [choice("Keep waiting after all", "wait", False)]
    else:
        text += f" {listing(keen)} would go on." if keen else ""
        terms, brief_terms = going_on(state, seats)
        text, brief = f"{text} {terms}", line(shortened(who), f". {brief_terms}")
        choices = [
            choice("Keep waiting", "wait", False),
            choice("Go on without them", "goon", True),
        ]
    key, title = (seats, agreed), "SOMEONE IS MISSING"
    return Question(Kind.MISSING, key, title, line(text), choices, not agreed, ticking, brief=brief)


def waiting_question(snapshot: Snapshot, state: State, turn: Turn) -> Question:
    title, text, ticking, choices = "WAITING", _doing(snapshot, state), "", []
    if isinstance(stage := state.stage, stages.Shuffling | stages.Blinding):
        done = len(state.seats) - len(stage.waiting)
        ticking = f"{'■' * done}{'·' * len(stage.waiting)} {done} of {len(state.seats)}"
    if state.last_hand and not state.position:
        title, text = "SCORES", f"{last_outcome(state, snapshot.seat)} {text}"
    if awaited := [item for item in snapshot.missing if item.seat in snapshot.awaited]:
        text, ticking = _awaiting(state, snapshot.awaited), _so_far(snapshot, awaited)
    elif away := out_of_reach(snapshot):
        text = f"{who_is_missing(state, away)}. This machine keeps trying."
        ticking = _so_far(snapshot, away)
    elif turn.may_answer and turn.early is not None:
        text += " You will ask for the discard." if turn.early else " You will pass."
        other = ("Pass after all", "pass") if turn.early else ("May I after all", "mayi")
        choices = [choice("Sort", "sort"), choice(*other, answer=not turn.early)]
    key = ("waiting", turn.key, turn.early)
    return Question(Kind.WAITING, key, title, line(text), choices, ticking=ticking)


def outside_question(snapshot: Snapshot, state: State, turn: Turn) -> Question:
    """Return what the box shows to a watcher, or to someone who asks to be dealt in."""
    if state.ended or snapshot.catching_up:
        looking = "Looking for the others, in case they played on without you."
        text = looking if state.ended else f"Checking the game so far. This is deal {state.hand}."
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

"""What the box asks when someone takes too long, is gone, or has gone on without the person."""

from collections.abc import Sequence

from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.player.absence import overdue, people_among, thinkers, who_is_missing
from p2p_rummy.player.place import can_follow_the_others
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.text import listing
from p2p_rummy.words.lines import line, shortened

DEAL_ME_IN = choice("Ask to be dealt in", "dealin")
_WAIT, _ASK_TO_GO_ON = (
    choice("Keep waiting", "wait", False),
    choice("Go on without them…", "missing"),
)


def so_far(snapshot: Snapshot, items: Sequence[Missing]) -> str:
    return f"{snapshot.now - max(item.since for item in items):.0f} s so far"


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
    who, ticking = who_is_missing(snapshot, state, late), so_far(snapshot, late)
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
        if slow := thinkers(snapshot, state):
            return _slow_question(snapshot, state, slow, text, ticking)
        terms, brief_terms = going_on(state, seats)
        text, brief = f"{text} {terms}", line(shortened(who), f". {brief_terms}")
        choices = [_WAIT, choice("Go on without them", "goon", True)]
    is_anyone_gone = any(not m.reachable and m.seat not in snapshot.gone_on for m in late)
    key, title = (seats, agreed), "SOMEONE IS MISSING" if is_anyone_gone else "THE TABLE IS HELD UP"
    return Question(Kind.MISSING, key, title, line(text), choices, not agreed, ticking, brief=brief)


def _slow_question(
    snapshot: Snapshot, state: State, slow: Sequence[int], text: str, ticking: str
) -> Question:
    choices = [choice("Wait", "wait", False), choice("Nudge", "nudge")]
    if is_asked := snapshot.hurrying.issuperset(slow):
        text += " You have asked that their stand-in play, and it will in a moment."
    elif state.charter.allows_motions:
        text += " Nudge them, or ask that their stand-in, a bot, play this once."
        choices.append(choice("Let a bot play", "hurry"))
    key, choices = ("slow", *slow, is_asked), [*choices, _ASK_TO_GO_ON]
    return Question(Kind.MISSING, key, "STILL WAITING", line(text), choices, not is_asked, ticking)


def left_behind_question(snapshot: Snapshot, state: State) -> Question:
    """Return what the box asks when the others, with no majority, have put the person out.

    This machine's log still has the person in the game, and stays so unless they choose otherwise.
    """
    names = [state.name(seat) for seat in people_among(state, sorted(snapshot.gone_on))]
    text = f"{listing(names)} {'has' if len(names) == 1 else 'have'} gone on without you."
    choices = [choice("Scores", "score"), choice("Leave…", "quit")]
    choices += [_ASK_TO_GO_ON] * bool(overdue(snapshot))
    if not snapshot.is_seated:
        text += " This machine is fetching their game, so that you can ask to be dealt in."
    elif can_follow_the_others(snapshot):
        text += " You can ask to be dealt in again, from the next deal."
        choices.insert(0, DEAL_ME_IN)
    else:
        text += " No deal is left for you. With no majority, their result is contested."
    key, title = ("left behind", snapshot.is_seated), "THEY HAVE GONE ON"
    return Question(Kind.MISSING, key, title, line(text), choices, snapshot.is_seated)

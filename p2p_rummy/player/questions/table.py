"""Which question is open. Of those that apply, the first one below is; the rest wait behind it."""

from collections.abc import Sequence

from p2p_rummy.log import state as stages
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.absence import out_of_reach, overdue
from p2p_rummy.player.lines import line
from p2p_rummy.player.narration import hand_verified, namer
from p2p_rummy.player.questions.lobby import knock_question, lobby_question
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.player.questions.turn import may_i_question, own_turn_question
from p2p_rummy.player.questions.waiting import missing_question, waiting_question
from p2p_rummy.player.turn import Turn
from p2p_rummy.rules.cards import Card
from p2p_rummy.text import count, listing


def table_question(
    snapshot: Snapshot, turn: Turn, meant: Sequence[Card], always_ask: bool
) -> Question:
    state, view = snapshot.state, turn.view
    if not state:
        return lobby_question(snapshot)
    if snapshot.done:
        return _end_question(snapshot, state)
    if turn.asked and isinstance(state.stage, stages.Readying):
        text = line(hand_verified(state, snapshot.seat))
        looks = [choice("Score sheet", "score"), choice("The melds", "table")]
        choices = [choice("Next deal", "ready", answer=True), *looks]
        return Question(Kind.SCORES, ("ready", state.head), "SCORES", text, choices, urgent=True)
    if view and turn.asked and turn.is_mine:
        return own_turn_question(state, view, turn, meant)
    offered = turn.may_answer and turn.early is None and (always_ask or not turn.passes_unasked)
    if view and offered and turn.asked:
        return may_i_question(state, view, turn)
    if snapshot.knocks:
        return knock_question(snapshot)
    if late := overdue(snapshot):
        return missing_question(snapshot, state, late)
    if view and offered and not out_of_reach(snapshot):
        return may_i_question(state, view, turn)
    return waiting_question(snapshot, state, turn)


def _end_question(snapshot: Snapshot, state: State) -> Question:
    choices = [choice("Score sheet", "score"), choice("Leave", "quit")]
    if not state.ended:
        seated = snapshot.seat in state.seats
        text = "Saying goodbye." if seated else "The others have gone on without you."
        return Question(Kind.END, "out", "YOU HAVE LEFT THE GAME", line(text), choices[::-1], True)
    name = namer(state, snapshot.seat)
    single = len(state.winners) == 1 and state.winners != (snapshot.seat,)
    score = count(state.standing.scores[state.winners[0] - 1], "point")
    how = "as the last player left" if len(state.seats) == 1 else f"with {score}"
    text = f"{listing(map(name, state.winners))} {'wins' if single else 'win'} {how}! "
    if snapshot.seat:
        choices.insert(0, choice("Play again", "again", answer=True))
    said = line(text, "Every shuffle, card and move was verified.")
    return Question(Kind.END, "over", "GAME OVER", said, choices, urgent=True)

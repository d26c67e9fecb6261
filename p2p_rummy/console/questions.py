"""Which question the box shows at each moment of a game."""

from collections.abc import Sequence

from p2p_rummy.console.cells import line
from p2p_rummy.console.narration import hand_verified, namer
from p2p_rummy.console.questions_lobby import knock_question
from p2p_rummy.console.questions_turn import may_i_question, own_turn_question
from p2p_rummy.console.questions_waiting import missing_question, overdue, waiting_question
from p2p_rummy.console.scene import Question, choice
from p2p_rummy.console.turn import Turn
from p2p_rummy.log import state as stages
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.rules.cards import Card
from p2p_rummy.text import count, listing


def table_question(
    snapshot: Snapshot, state: State, turn: Turn, meant: Sequence[Card], always_ask: bool
) -> Question:
    view = turn.view
    if snapshot.done:
        return _end_question(snapshot, state)
    if turn.asked and isinstance(state.stage, stages.Readying):
        text = line(hand_verified(state, snapshot.seat))
        choices = [
            choice("Next deal", "ready"),
            choice("Score sheet", "score"),
            choice("The melds", "table"),
        ]
        return Question(("ready", state.head), "SCORES", text, choices, urgent=True)
    if view and turn.asked and view.position.turn == view.seat:
        return own_turn_question(state, view, turn, meant)
    offered = turn.may_answer and turn.early is None and (always_ask or not turn.passes_unasked)
    if view and offered and turn.asked:
        return may_i_question(state, view, turn)
    if snapshot.knocks:
        return knock_question(snapshot)
    if late := overdue(snapshot, state):
        return missing_question(snapshot, state, late)
    if view and offered and not any(not item.reachable for item in snapshot.missing):
        return may_i_question(state, view, turn)
    return waiting_question(snapshot, state, turn)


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

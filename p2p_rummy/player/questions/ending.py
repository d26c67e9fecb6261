"""What the box says once the game is over, or goes on without the person."""

from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.narration import namer
from p2p_rummy.player.place import can_apply
from p2p_rummy.player.questions.lobby import keeping
from p2p_rummy.player.questions.missing import DEAL_ME_IN
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.text import count, listing
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Part, line, shortened


def end_question(snapshot: Snapshot, state: State) -> Question:
    if not state.ended:
        return _out_question(snapshot, state)
    choices = [choice("Scores", "score"), choice("Check", "check"), choice("Replay", "replay")]
    if snapshot.seat:
        again = choice("Play again", "again", answer=True)
        choices = [again, *choices, choice("Review", "review"), choice("Tally", "tally")]
    choices += [choice("Save the page", "savepage"), *keeping(snapshot), choice("Leave", "quit")]
    text, brief = (_contested if state.contested else _won)(state, snapshot.seat)
    out = "You were out at the end. " if snapshot.seat in state.out else ""
    said = line(out, "Ended early, by agreement. " if state.ended_early else "", text)
    keen = listing(map(state.name, sorted(snapshot.again - {snapshot.seat})))
    note = f"{keen} would like to play again." if keen else ""
    return Question(
        Kind.END, "over", "GAME OVER", said, choices, True, note=note, brief=line(out, brief)
    )


def _won(state: State, you: int) -> tuple[str, Part]:
    """Say who won, both in full and in brief."""
    if not state.named_winners:
        return ("No deal was finished, so nobody wins, and the game counts in no tally.",) * 2
    single = len(state.winners) == 1 and state.winners != (you,)
    score = count(state.standing.scores[state.winners[0] - 1], "point")
    if made := words_of(state.charter.rules).made(state.standing.record(state.winners[0]).downs):
        score = f"{made} and {score}"
    how = "as the last player left" if len(state.seats) == 1 else f"with {score}"
    text = f"{listing(map(namer(state, you), state.winners))} {'wins' if single else 'win'} {how}!"
    return text, text


def _contested(state: State, you: int) -> tuple[str, Part]:
    """Say why nobody is called the winner, both in full and in brief."""
    seats = sorted({removal.seat for removal in state.contested})
    people = [seat for seat in seats if not state.charter.player(seat).bot] or seats
    who = listing("you" if seat == you else state.name(seat) for seat in people)
    doubt = "" if you in people else ", who may have played on elsewhere"
    start = "The result is contested, and counts in no tally"
    return (
        f"{start}: with no majority, play went on without {who}{doubt}.",
        line(f"{start}: play went on without ", shortened(who), "."),
    )


def _out_question(snapshot: Snapshot, state: State) -> Question:
    choices, removal = (
        [choice("Leave", "quit"), choice("Scores", "score")],
        state.out.get(snapshot.seat),
    )
    text = "The others have gone on without you." if removal else "Saying goodbye."
    if removal in state.contested:
        text = "Play went on without you and with no majority, so it is contested."
    if removal and can_apply(snapshot):
        text += " You can ask to be dealt in again."
        choices.insert(0, DEAL_ME_IN)
    elif removal and snapshot.barred:
        text += f" You can't be dealt in again: {snapshot.barred}."
    has_left = not removal or removal.why == "left"
    title = "YOU HAVE LEFT THE GAME" if has_left else "YOU ARE OUT OF THE GAME"
    return Question(Kind.END, "out", title, line(text), choices, urgent=True)

"""What the table asks of each person: to deal someone in, to end the game, or to pause."""

from p2p_rummy.log.state import State
from p2p_rummy.peer.ballots.motions import END, Motion
from p2p_rummy.peer.snapshot import InGame
from p2p_rummy.player.company.people import People
from p2p_rummy.player.company.place import is_playing
from p2p_rummy.player.company.reminders import (
    open_knocks,
    open_motions,
    proposal,
)
from p2p_rummy.player.questions.applicant import applicant_question
from p2p_rummy.player.questions.lobby import knock_question
from p2p_rummy.player.questions.question import Kind, Question, choice
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_n, sentences


def motion_question(snapshot: InGame, people: People) -> Question | None:
    if knocks := open_knocks(snapshot):
        return knock_question(knocks[0])
    for applicant in snapshot.applicants:
        if applicant.motion.mine is None:
            return applicant_question(snapshot.state, applicant, people)
    return stopping_question(snapshot)


def stopping_question(snapshot: InGame) -> Question | None:
    for motion in open_motions(snapshot):
        if motion.mine is None and (motion.id == END or is_playing(snapshot)):
            return _question_on(snapshot.state, motion)
    return None


def ending_terms(state: State) -> Part:
    terms = say("The scores stand.")
    if state.position:
        terms = say("The scores stand, and deal {deal} is not scored.", deal=state.hand)
    out = [state.name(seat) for seat in state.out if not state.charter.player(seat).bot]
    last = say_n(
        "{who} is out, and so last.", "{who} are out, and so last.", len(out), who=all_of(out)
    )
    return sentences(terms, out and last)


def _question_on(state: State, motion: Motion) -> Question:
    play_on = choice(say("Play on"), "playon", False)
    if motion.id == END:
        title, terms = say("END THE GAME?"), ending_terms(state)
        choices = [play_on, choice(say("End the game"), "end now", True)]  # no words
    else:
        title, terms = say("STOP FOR THE NIGHT?"), say("The game can be resumed another day.")
        choices = [choice(say("Stop for tonight"), "pause", True), play_on]
    text = sentences(proposal(state, motion), terms)
    return Question(Kind.MOTION, motion.id, title, text, choices, urgent=True)

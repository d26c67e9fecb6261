"""What the table asks of each person: to deal someone in, to end the game, or to pause."""

from p2p_rummy.log.identity import lenders_computer
from p2p_rummy.log.state import State
from p2p_rummy.peer.ballots.applicants import Applicant
from p2p_rummy.peer.ballots.motions import END, PAUSE, Motion
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.absence import overdue, seconds_to_the_offer, unheard, who_is_missing
from p2p_rummy.player.people import People
from p2p_rummy.player.place import is_playing
from p2p_rummy.player.questions.lobby import knock_question
from p2p_rummy.player.questions.question import Choice, Kind, Question, choice
from p2p_rummy.player.reminders import (
    left_unshown,
    open_knocks,
    open_motions,
    proposal,
    same_key,
    unaware_of_pause,
)
from p2p_rummy.text import listing
from p2p_rummy.words.lines import at_most, line, styled


def motion_question(snapshot: Snapshot, state: State, people: People) -> Question | None:
    if knocks := open_knocks(snapshot):
        return knock_question(knocks[0])
    for applicant in snapshot.applicants:
        if applicant.motion.mine is None:
            return _applicant_question(state, applicant, people)
    return stopping_question(snapshot, state)


def stopping_question(snapshot: Snapshot, state: State) -> Question | None:
    for motion in open_motions(snapshot):
        if motion.mine is None and (motion.id == END or is_playing(snapshot)):
            return _question_on(state, motion)
    return None


def ending_terms(state: State) -> str:
    terms = f"The scores stand{f', and deal {state.hand} is not scored' if state.position else ''}."
    if out := [state.name(seat) for seat in state.out if not state.charter.player(seat).bot]:
        terms += f" {listing(out)} {'is' if len(out) == 1 else 'are'} out, and so last."
    return terms


def _applicant_question(state: State, applicant: Applicant, people: People) -> Question:
    player, is_back, hand, score, motion, has_new_key, _ = applicant
    name, brief = player.spelt, ""
    if has_new_key:
        title, doubt = "ANOTHER COMPUTER", f"Say yes only if {name} tells you that it is theirs."
        text = line(f"Another computer asks for {name}'s seat, with {score} so far. {doubt}")
        brief = f"Another computer asks for {name}'s seat. Ask them if it is theirs."
    elif unshown := left_unshown(state, applicant):
        title, brief = f"{name.upper()} IS BACK", f"{unshown} Deal them in again at deal {hand}?"
        text = line(f"Deal {name} in again at deal {hand}, with {score} so far? {unshown}")
    elif is_back:
        title = f"{name.upper()} IS BACK"
        terms = "the worst score for each deal missed"
        if state.charter.counts_cards_left:
            terms += ", and any cards that they left with"
        text = line(
            f"Deal {name} in again at deal {hand}? {name} has {score} so far, with {terms}."
        )
        brief = f"Deal them in again at deal {hand}, with {score} so far?"
    else:
        title = "ADD A BOT?" if player.bot else f"{name.upper()} HAS ARRIVED"
        text = line(f"Deal {name} in at deal {hand}, level with the last ({score} now)?")
        if same := same_key(state, applicant):
            brief = f"{same} Deal them in, with {score}?"
            text = line(styled(f"{same} ", "alert"), text)
        elif people.doubts(player):
            text = line(styled(f"{name} has {people.note(player)}. ", "alert"), text)
        elif note := people.note(player):
            text = line(text, f" This is {note}.")
    if player.lender:
        text = line(text, f" {name} plays on {lenders_computer(player.lender, state.charter)}.")
    choices = [
        Choice(line("Deal ", at_most(name, 10), " in"), "admit", True),
        choice("Not now", "refuse", False),
    ]
    agreed = _agreed(state, motion)
    return Question(Kind.APPLICANT, motion.id, title, text, choices, True, agreed, brief=brief)


def _agreed(state: State, motion: Motion) -> str:
    if len(motion.ayes) > 1:
        names = listing(map(state.name, motion.ayes))
        return f"{names if len(names) <= 12 else len(motion.ayes)} have agreed"
    return "".join(f"{state.name(seat)[:12]} has agreed" for seat in motion.ayes)


def _question_on(state: State, motion: Motion) -> Question:
    play_on = choice("Play on", "playon", False)
    if motion.id == END:
        title, terms = "END THE GAME?", ending_terms(state)
        choices = [play_on, choice("End the game", "end now", True)]
    else:
        title, terms = "STOP FOR THE NIGHT?", "The game can be resumed another day."
        choices = [choice("Stop for tonight", "pause", True), play_on]
    text = line(f"{proposal(state, motion)} {terms}")
    return Question(Kind.MOTION, motion.id, title, text, choices, urgent=True)


def paused_question(snapshot: Snapshot, state: State) -> Question:
    """Return what the box shows at a table that has stopped for the night.

    Going on without someone is kept behind a second question, so that no stray key does it.
    """
    people = [s for s in state.seats if s != snapshot.seat and not state.charter.player(s).bot]
    here = [state.name(seat) for seat in people if seat in snapshot.here]
    coming = [state.name(seat) for seat in people if seat not in snapshot.here]
    last = state.charter.game.hands and state.charter.last_hand
    deal = f"Deal {state.hand} of {last}" if last else f"Deal {state.hand}"
    ticking = ""
    if agreed := any(motion.id == PAUSE and motion.mine for motion in snapshot.motions):
        text = f"{deal} is saved on this machine."
        if snapshot.unaware:
            text += f" {unaware_of_pause(snapshot, state)}"
        elif away := unheard(snapshot):
            text += f" {who_is_missing(snapshot, state, away)}."
        text += f" {listing(here)} would play on." if here else ""
        choices = [choice("Leave", "quit later"), choice("Play on", "playon")]
    else:
        text = f"{deal}. Here: {listing(['you', *here])}."
        text += f" Still to come: {listing(coming)}." if coming else ""
        keen = [state.name(seat) for seat in people if seat in snapshot.others_giving_up]
        if keen := ["You", *keen] if snapshot.giving_up else keen:
            text += f" {listing(keen)} would go on without them."
        if unheard(snapshot) and not overdue(snapshot):
            ticking = f"or go on in {seconds_to_the_offer(snapshot):.0f} s"
        more = choice("Go on without them…" if overdue(snapshot) else "More…", "missing")
        choices = [choice("Wait", "wait"), choice("Play something else", "tables"), more]
    key = "paused", agreed
    return Question(Kind.PAUSED, key, "STOPPED FOR THE NIGHT", line(text), choices, agreed, ticking)

"""Reminders of what is going on apart from the cards, such as a knock or a proposal to stop.

Each is told once among the events, and is noted on the box for as long as it lasts.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from p2p_rummy.log.admission import seat_for
from p2p_rummy.log.state import State
from p2p_rummy.peer.ballots.applicants import Applicant
from p2p_rummy.peer.ballots.motions import END, PAUSE, Motion
from p2p_rummy.peer.knocks import Knock
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.absence import out_of_reach
from p2p_rummy.player.place import is_playing
from p2p_rummy.text import listing

AIMS = {END: "end the game now", PAUSE: "stop for the night"}


class Reminder(NamedTuple):
    id: Hashable  # If the reminder has a question of its own, this is that question's id.
    text: str
    advice: str = ""  # This says what the person has to do about it, if anything.


def reminders(snapshot: Snapshot, is_typed_at: bool = True) -> list[Reminder]:
    """Return the current reminders, starting with those that wait for the person to act."""
    state = snapshot.state
    found = _reminders(snapshot, state, is_typed_at) if state and is_playing(snapshot) else ()
    return sorted(found, key=lambda reminder: not reminder.advice)


def open_knocks(snapshot: Snapshot) -> list[Knock]:
    """Return the knocks that still need an answer.

    Whoever already asks to be dealt in was let in by someone else. Their knock is left out, so that
    the person gets one question about them and not two.
    """
    inside = {applicant.player.link for applicant in snapshot.applicants}
    return [knock for knock in snapshot.knocks if knock.link not in inside]


def open_motions(snapshot: Snapshot) -> list[Motion]:
    """Return the motions to end or to pause that are not yet settled.

    A pause that has been agreed is left out, although its ayes stay in the snapshot.
    """
    return [motion for motion in snapshot.motions if not (motion.id == PAUSE and snapshot.paused)]


def proposal(state: State, motion: Motion) -> str:
    return f"{listing(map(state.name, motion.ayes))} would like to {AIMS[motion.id]}."


def unaware_of_pause(snapshot: Snapshot, state: State) -> str:
    return f"{listing(map(state.name, snapshot.unaware))} may not have heard of the pause."


def is_pause_unheard(snapshot: Snapshot) -> bool:
    """Tell whether the person has proposed a pause, and nobody else is there to hear of it."""
    lost = {item.seat for item in out_of_reach(snapshot)}
    return bool(snapshot.unaware) and not snapshot.paused and lost.issuperset(snapshot.unaware)


def left_unshown(state: State, applicant: Applicant) -> str:
    """Return a warning if the applicant left after a hand without showing their cards, or ""."""
    removal = state.out.get(seat_for(state, applicant.player))
    if not removal or not removal.unshown or removal.left_with:
        return ""
    return f"They left as deal {removal.hand} ended, without showing their cards."


def same_key(state: State, applicant: Applicant) -> str:
    """Return a warning if a latecomer has the same identity key as another seat, or ""."""
    if not (seat := applicant.housemate) or applicant.is_back:
        return ""
    score = state.standing.scores[seat - 1]
    return f"{applicant.player.spelt} has the key of {state.name(seat)}, whose score is {score}."


def _reminders(snapshot: Snapshot, state: State, is_typed_at: bool) -> Iterator[Reminder]:
    def how(answers: str) -> str:
        in_turn = snapshot.asked and state.position and state.position.turn == snapshot.seat
        if not is_typed_at:
            return "You are asked after your turn." if in_turn else "Please answer below."
        return (
            f"You are asked after your turn, or type {answers}." if in_turn else f"Type {answers}."
        )

    away = "type away" if is_typed_at else "choose Away in the menu"
    advice = f"Play, or {away} and a bot plays for you." if snapshot.asked else ""
    if snapshot.hurried_by and snapshot.asked:
        asker = state.name(snapshot.hurried_by[0])
        yield Reminder("hurried", f"{asker} asks that your stand-in play.", "Play, or it will.")
    if snapshot.dropped_by_some:
        yield Reminder("dropped", "Someone would go on without you.", advice)
    elif snapshot.is_slow and not snapshot.gone_on:
        yield Reminder("slow", "The others may soon go on without you.", advice)
    if snapshot.sitting_out and out_of_reach(snapshot):
        text = "You sit out once two who stay have heard of it."
        withdraw = "Type withdraw" if is_typed_at else "Send /withdraw under Talk"
        yield Reminder("sitting out", text, f"{withdraw} to play on.")
    for knock in open_knocks(snapshot):
        yield Reminder(knock.link, f"{knock.name} is at the door.", how("admit or refuse"))
    for applicant in snapshot.applicants:
        if applicant.motion.mine is None or not snapshot.paused:
            yield _application(state, applicant, how("admit or refuse"))
    for motion in open_motions(snapshot):
        if motion.mine is None:
            yield Reminder(motion.id, proposal(state, motion), how(f"{motion.id} or playon"))
        elif motion.mine and motion.id == PAUSE and is_pause_unheard(snapshot):
            risk = "If you leave, they may go on without you, and you forfeit."
            yield Reminder("unheard", "Nobody has heard that you would like to stop.", risk)
        elif motion.mine and motion.undecided:
            names = listing(map(state.name, motion.undecided))
            yield Reminder(
                (motion.id, names), f"Waiting for {names} to agree to {AIMS[motion.id]}."
            )


def _application(state: State, applicant: Applicant, how: str) -> Reminder:
    motion, name = applicant.motion, applicant.player.spelt
    if motion.mine is None:
        doubt = left_unshown(state, applicant) or same_key(state, applicant)
        doubt = "That is from another computer." if applicant.has_new_key else doubt
        advice = f"{doubt} {how}".lstrip()
        return Reminder(motion.id, f"{name} asks to be dealt in.", advice)
    if motion.undecided:
        names = listing(map(state.name, motion.undecided))
        return Reminder((motion.id, names), f"Waiting for {names} to agree to deal {name} in.")
    return Reminder((motion.id, ""), f"All agree to deal {name} in at deal {applicant.hand}.")

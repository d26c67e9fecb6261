"""Two logs of one game: whether they part ways, and what each branch rests on."""

from collections.abc import Iterator
from itertools import product, takewhile
from pathlib import Path
from typing import NamedTuple

from p2p_rummy.log.audit import Finding, accuse
from p2p_rummy.log.charter import Player
from p2p_rummy.log.entries import Entry, Step, are_twins
from p2p_rummy.log.evidence import twin_offence
from p2p_rummy.log.reader import LogReader
from p2p_rummy.log.state import State
from p2p_rummy.store.logfile import read_lines
from p2p_rummy.text import clean, listing
from p2p_rummy.words.messages import say


class Side(NamedTuple):
    """A side is one of the two logs that are compared, with what its audit found."""

    path: Path
    finding: Finding
    state: State  # This is the state after the log's last step that held.

    def steps(self) -> Iterator[Step]:
        """Return the log's steps, up to and including the first that did not hold.

        Past that one, nobody knows who has which seat.
        """
        steps = (step for _, step in LogReader(read_lines(self.path)).steps())
        return takewhile(lambda step: step.lines[0].step <= self.state.step, steps)


def compare(one: Side, other: Side) -> Finding | None:
    """Return a finding of a cheat or a fork, or None if the logs agree as far as both go."""
    for ours, theirs in zip(one.steps(), other.steps(), strict=False):
        for first, second in product(ours.lines, theirs.lines):
            if isinstance(first, Entry) and are_twins(first, second):
                offence = say("{offence}, one in each log", offence=twin_offence(first))
                return accuse(other.state, first.seat, first.step, offence)
        # Entries with no twins among them agree, though one log may end before it has them all.
        if ours.ballot != theirs.ballot and ours.signed and theirs.signed:
            step = ours.lines[0].step
            # Past a fixed result they can differ only in whose signatures they did without.
            return None if 0 < one.state.fixed_at <= step else _fork(one, other, step)
    return None


def _fork(one: Side, other: Side, step: int) -> Finding:
    # The branch with the most support is described, and named first.
    first, second = sorted((one, other), key=lambda branch: _support(branch, step), reverse=True)
    reason = (
        f"{clean(str(first.path))} and {clean(str(second.path))} part ways at step {step}, with "
        f"no proof against anyone. The first {_ending(first.state)}. "
        f"The second {_ending(second.state)}. {_overlap(first, second, step)}"
    )
    return Finding("forked", reason, first.state)


def _support(branch: Side, step: int) -> tuple[bool, int, int]:
    """Return a key that ranks a branch: by a fair verdict, then machines that stayed, then length.

    Keys that joined after the parting don't count, since anyone can make them up.
    """
    state = branch.state
    stayed = [
        s for s in state.seats_at(step) if s in state.seats and state.charter.held_since(s) < step
    ]
    voices = state.charter.voices(stayed, state.seats_at(step))
    return branch.finding.verdict == "fair", voices, state.step


def _overlap(one: Side, other: Side, step: int) -> str:
    """Say who signed on both branches after they parted at `step`."""
    # At the parting itself an honest seat may sign both an entry and a vote, so that is left out.
    theirs = _signers_after(other, step)
    both = [player for player in _signers_after(one, step) if player in theirs]
    if not both:
        return "Nobody signed on both branches: the table was split, and each part went on alone."
    entrants = _admitted_from(one.state, step) | _admitted_from(other.state, step)
    groups = {
        "signed on both branches after that": [p.name for p in both if p not in entrants],
        "went over from one branch to the other by being dealt in, which is allowed": [
            p.name for p in both if p in entrants
        ],
    }
    return " ".join(f"{listing(names)} {deed}." for deed, names in groups.items() if names)


def _signers_after(branch: Side, number: int) -> list[Player]:
    """Return the players who signed anything on this branch after step `number`.

    Seat numbers would not do, as each branch may have given the same one to a different latecomer.
    """
    charter = branch.state.charter
    lines = (line for step in branch.steps() for line in step.signed if line.step > number)
    seats = {charter.player_at(line.seat, line.step): line.seat for line in lines}
    return sorted(seats, key=seats.__getitem__)


def _admitted_from(state: State, step: int) -> set[Player]:
    later = (came for came in state.admitted if came.step >= step)
    return {state.charter.player_at(came.seat, came.step + 1) for came in later}


def _ending(state: State) -> str:
    if not state.ended:
        return "has no signed end"
    ending = "early ending" if state.ended_early else "ending"
    signers, winners = (listing(map(state.name, seats)) for seats in (state.seats, state.winners))
    if moved := [state.name(seat) for seat in state.seats if state.charter.held_since(seat)]:
        return f"has an {ending} won by {winners}, with another key signing for {listing(moved)}"
    if not state.out:
        return f"has the {ending} that everyone signed, won by {winners}"
    text = f"has an {ending} signed only by {signers}, won by {winners}"
    if absent := [seat for seat, removal in state.out.items() if removal.why == "absent"]:
        return f"{text}, with {listing(map(state.name, absent))} declared absent"
    return text

"""Two logs of one game: whether they part ways, and what each branch rests on."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from p2p_rummy.log.audit import Finding, accuse
from p2p_rummy.log.entries import Entry, Step, are_twins
from p2p_rummy.log.evidence import twin_offence
from p2p_rummy.log.reader import LogReader
from p2p_rummy.log.state import State
from p2p_rummy.store.logfile import read_lines
from p2p_rummy.text import clean, listing


class Branch(NamedTuple):
    path: Path
    finding: Finding
    state: State  # after its last step that held

    def steps(self) -> Iterator[Step]:
        return (step for _, step in LogReader(read_lines(self.path)).steps())


def compare(one: Branch, other: Branch) -> Finding | None:
    """None if they tell of the same play, as far as both go."""
    for ours, theirs in zip(one.steps(), other.steps(), strict=False):
        for first, second in product(ours.lines, theirs.lines):
            if isinstance(first, Entry) and are_twins(first, second):
                return accuse(other.state, first.seat, f"{twin_offence(first)}, one in each log")
        # Entries with no twins among them agree, though one log may end before it has them all.
        if ours.ballot != theirs.ballot and ours.signed and theirs.signed:
            step = ours.lines[0].step
            # Past a fixed result they can differ only in whose signatures they did without.
            return None if 0 < one.state.fixed_at <= step else _fork(one, other, step)
    return None


def _fork(one: Branch, other: Branch, step: int) -> Finding:
    # The one that rests on the most people is described, and named first.
    first, second = sorted((one, other), key=_support, reverse=True)
    # At the parting itself an honest seat may sign both an entry and a vote, so that is left out.
    both = sorted(_signers_after(one, step) & _signers_after(other, step))
    overlap = (
        f"{listing(map(one.state.name, both))} signed on both branches after that."
        if both
        else "Nobody signed on both branches: the table was split, and each part went on alone."
    )
    reason = (
        f"{clean(str(first.path))} and {clean(str(second.path))} part ways at step {step}, with "
        f"no proof against anyone. The first {_ending(first.state)}. "
        f"The second {_ending(second.state)}. {overlap}"
    )
    return Finding("forked", reason, first.state)


def _support(branch: Branch) -> tuple[bool, int, int]:
    state = branch.state
    return branch.finding.verdict == "fair", len(state.charter.machines(state.seats)), state.step


def _signers_after(branch: Branch, number: int) -> set[int]:
    return {line.seat for step in branch.steps() for line in step.signed if line.step > number}


def _ending(state: State) -> str:
    if not state.ended:
        return "has no signed end"
    winners = listing(map(state.name, state.winners))
    if state.seats == state.charter.seats:
        return f"has the ending that everyone signed, won by {winners}"
    text = f"has an ending signed only by {listing(map(state.name, state.seats))}, won by {winners}"
    if absent := [removal.seat for removal in state.removed if removal.why == "absent"]:
        return f"{text}, with {listing(map(state.name, absent))} declared absent"
    return text

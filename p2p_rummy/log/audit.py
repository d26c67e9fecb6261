"""The verdict on a log, from the log alone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.entries import Entry, Step, are_twins
from p2p_rummy.log.evidence import twin_offence
from p2p_rummy.log.reader import CutShort, Damaged, LogReader, Unreadable
from p2p_rummy.log.referee import Cheated, Incomplete, Referee
from p2p_rummy.log.state import Removal, State
from p2p_rummy.text import listing

Verdict = Literal["fair", "damaged", "cheated", "forked", "unreadable", "unfinished", "contested"]
Observer = Callable[[State, Step, State], None]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str
    state: State | None = None  # This is the state after the last valid step.
    cheat: int | None = None


def accuse(state: State, seat: int, step: int, offence: str) -> Finding:
    """Return the finding that whoever had the seat at this step cheated.

    A key that took the seat over is not called by its name, since the others could have made it up.
    """
    who = f"{state.name(seat)} (seat {seat})"
    if since := state.charter.held_since(seat, step):
        signers = listing(map(state.name, state.seats_at(since)))
        who = f"A key that took the seat of {who} at step {since}, on the word of {signers},"
    return Finding("cheated", f"{who} signed {offence}.", state, seat)


def audit(lines: Iterable[tuple[int, str]], observe: Observer | None = None) -> Finding:
    """Replay a log from its numbered lines, and return the verdict on it.

    `observe` is called for each valid step, with the state before, the step and the state after.
    """
    referee = None
    try:
        reader = LogReader(lines)
        referee = Referee(reader.header.charter)
        foul, incomplete = None, 0
        for line, step in reader.steps():
            if foul:
                continue  # Damage anywhere outweighs a foul, so read on to the end.
            if incomplete:
                raise Damaged(incomplete, "a line of this step is missing")
            before = referee.state
            try:
                foul = _judge(referee, line, step)
            except Incomplete:
                incomplete = line
            if observe and referee.state is not before:
                observe(before, step, referee.state)
        if (extra := reader.cut_line or incomplete) and referee.state.ended:
            raise Damaged(extra, "it comes after the end of the game")
    except Unreadable as error:
        return Finding("unreadable", error.phrase)
    except CutShort:
        return Finding("unfinished", "The log is cut short within its first line.")
    except Damaged as error:
        reason = f"{error} The file is not what the players signed: ask one for their copy."
        return Finding("damaged", reason, referee.state if referee else None)
    return foul or conclude(referee.state)


def _judge(referee: Referee, line: int, step: Step) -> Finding | None:
    state = referee.state
    for one, other in pairwise(step.lines):
        if isinstance(one, Entry) and are_twins(one, other):
            return accuse(state, one.seat, state.step, f"{twin_offence(one)} (line {line})")
    try:
        referee.apply(step)
    except Cheated as error:
        return accuse(state, error.seat, state.step, f"{error}, at step {state.step} (line {line})")
    except Malformed as error:
        raise Damaged(line, error) from None
    return None


def conclude(state: State) -> Finding:
    """Return the verdict on a log whose every step held, given the state after the last."""
    cheats = [accuse(state, r.seat, r.step, r.offence) for r in state.removed if r.why == "cheated"]
    if cheats:
        reason = " ".join(finding.reason for finding in cheats) + " The others went on."
        return Finding("cheated", reason, state, cheats[0].cheat)
    if not state.ended:
        reason = f"All holds up to step {state.step - 1}, but the game has no signed end."
        return Finding("unfinished", reason, state)
    if claims := [_claim(state, removal) for removal in state.contested]:
        return Finding("contested", " ".join(["Every proof holds, but", *claims]), state)
    reason = "Every signature, proof and move holds, and all who remained signed the result."
    if state.ended_early:
        reason += " They agreed to end the game early."
    return Finding("fair", reason, state)


def _claim(state: State, removal: Removal) -> str:
    """Say on whose word a contested absence rests, and why that is not enough."""
    signers = state.charter.voices(removal.signers, removal.seats)
    table = len(state.charter.computers(removal.seats))
    claim = (
        f"{state.name(removal.seat)} was declared absent on the word of "
        f"{listing(map(state.name, removal.signers))} alone, "
        f"{signers} of {table} people's machines."
    )
    if table < len(state.charter.machines(removal.seats)):
        claim += " A lender and their guests count as one."
    if 2 * signers > table:
        claim += " A latecomer's does not count until it has been dealt cards."
    if 0 < state.fixed_at <= removal.step:
        claim += " That was after an early end, whose result needs a majority too."
    return claim

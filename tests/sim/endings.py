"""Finished logs that a few seats make by themselves, from a part of a real one."""

from p2p_rummy.log.entries import Ballot, Departure, Step, Vote
from p2p_rummy.peer.ledger.chain import Replayed


def signed_by(seats, state, ballot):
    place = {"step": ballot.step, "prev": ballot.prev, "ballot": ballot.id, "yes": True}
    return ballot, *(seat.sign(state, Vote(seat=seat.number, **place)) for seat in seats)


def forged_ending(charter, steps, seats, *out):
    """After these steps the seats call all the rest absent, and sign a result as soon as they can.

    `out` gives other reasons for some. Returns None if the seats have no way to end the game there.
    """
    log = Replayed(charter)
    for step in steps:
        log.apply(step)
    state = log.referee.state
    seats = {seat.number: seat for seat in seats if seat.number in state.seats}
    reasons = {n: Departure(n, "absent") for n in state.seats if n not in seats}
    reasons |= {departure.seat: departure for departure in out}
    if not seats or not reasons or state.ended or (len(seats) > 1 and not charter.allows_motions):
        return None
    ballot = Ballot(state.step, state.head, 1, tuple(reasons.values()))
    log.apply(Step(signed_by(seats.values(), state, ballot)))
    while not (state := log.referee.state).ended:
        if len(seats) > 1 and not state.fixed_at:
            ballot = Ballot(state.step, state.head, 1, (), end=True)
            log.apply(Step(signed_by(seats.values(), state, ballot)))
        else:
            log.apply(Step(tuple(seats[n].entry(state, seats[n].duty(state)) for n in state.due)))
    return list(log)

"""Who holds the table up. Every function here is a pure function of the facts.

A seat that is named here for long enough can be called absent, although it can be heard. So a seat
is named only if it could do what it owes: not while it is locked, or waits for somebody else.
"""

from collections.abc import Sequence

from p2p_rummy.peer.ballots.facts import Facts
from p2p_rummy.peer.ledger.polls import Poll


def holding_up(facts: Facts) -> list[int]:
    """Return the seats that this head waits for."""
    return _holding_up_a_ballot(facts) + list(facts.awaited) + _due(facts)


def holding_up_a_pause(facts: Facts, resting: Sequence[int] | None) -> list[int]:
    """Return the seats that a paused table waits for. Nobody owes an entry there.

    `resting` holds the seats that are not back yet. It is None until the person here is back.
    """
    return _holding_up_a_ballot(facts) + ([] if resting is None else [*resting, *_elsewhere(facts)])


def _holding_up_a_ballot(facts: Facts) -> list[int]:
    """Return the seats that hold up a ballot on this head.

    A seat that leaves a ballot unanswered holds up those whom the ballot has locked. So does a seat
    that said no to the latest ballot on an absence, while its ping agrees to that absence.
    """
    polls = facts.polls.on(facts.state.head)
    silent = [seat for poll in polls if not poll.no for seat in poll.silent]
    if not polls or not (absent := set(polls[-1].ballot.absent)):
        return silent
    pings = {seat: facts.pings[seat] for seat in facts.state.seats if seat in facts.pings}
    return silent + [s for s in polls[-1].no if s in pings and absent <= set(pings[s].give_up)]


def _due(facts: Facts) -> list[int]:
    """Return the seats that owe the next entry, or the next ballot."""
    polls = facts.polls.on(facts.state.head)
    if lock := facts.lock:
        return [seat for seat in facts.owing if seat in lock.ballot.seats]
    if facts.must_go:
        return _owing_a_removal(polls, facts)
    # A seat that is locked while a fellow voter is out of reach is not withholding anything.
    stuck = [poll for poll in polls if poll.alive and not facts.reachable >= set(poll.silent)]
    due = [seat for seat in facts.owing if not any(seat in poll.yes for poll in stuck)]
    return due + _elsewhere(facts)


def _owing_a_removal(polls: Sequence[Poll], facts: Facts) -> list[int]:
    """Return whoever has said no to the removal, or else the seat that has to propose it."""
    voters = [seat for seat in facts.state.seats if seat not in facts.must_go]
    if not facts.reachable >= set(voters):
        return []
    tried = [poll for poll in polls if poll.valid and facts.must_go <= set(poll.ballot.seats)]
    return list(tried[-1].no) if tried and tried[-1].no else voters[:1]


def _elsewhere(facts: Facts) -> list[int]:
    """Return the seats on a head that is unknown here. They owe the steps that lead to it."""
    known, seats = facts.history.numbers, facts.state.seats
    return [seat for seat, ping in facts.pings.items() if seat in seats and ping.head not in known]

"""The decisions about ballots, on facts that are simply stated. No machine is running."""

import re
from pathlib import Path

import pytest

from p2p_rummy import peer
from p2p_rummy.log.entries import Ballot, Departure, Vote
from p2p_rummy.peer.ballots import fork_choice, proposing, voting, waiting
from p2p_rummy.peer.ballots.facts import Facts, Stance
from p2p_rummy.peer.ledger.chain import Replayed
from p2p_rummy.peer.ledger.polls import Poll, Polls
from p2p_rummy.peer.messages import Ping
from tests.sim.forger import Forger

CHARTER = Forger().state.charter
WITHOUT_CY = Stance({}, {3}, (), may_end=False, all_would_end=False, to_admit=None)
FRESH = proposing.Proposer(stride=7, waited_s=60.0, set_aside=())


def facts_of(seat, *polls, giving_up=(), reachable=(1, 2)):
    """The first step is open. The seats `giving_up` say that they would go on without seat 3."""
    history, known = Replayed(CHARTER), Polls()
    state = history.referee.state
    for poll in polls:
        known.open(poll, 0, (1,))
    pings = {
        other: Ping(1, 1, state.head, False, (), (3,) if other in giving_up else (), (), seat=other)
        for other in reachable
        if other != seat
    }
    signed = state, history, state.due, known, set(), {}
    return Facts(*signed, (seat,), False, False, (), {seat, *reachable}, pings)


def poll_on(absent, yes, no=(), attempt=1):
    out = tuple(Departure(seat, "absent") for seat in absent)
    ballot = Ballot(1, CHARTER.hash, attempt, out)
    poll = Poll(ballot, tuple(s for s in (1, 2, 3) if s not in absent), True, len(absent) == 1)
    for seat in (*yes, *no):
        vote = Vote(seat=seat, step=1, prev=ballot.prev, ballot=ballot.id, yes=seat in yes)
        (poll.yes if vote.yes else poll.no)[seat] = vote
    return poll


def test_the_lowest_voter_proposes_once_every_voter_has_agreed_by_ping():
    assert not proposing.next_ballot(facts_of(1), WITHOUT_CY, FRESH)
    assert not proposing.next_ballot(facts_of(2, giving_up=[1]), WITHOUT_CY, FRESH)
    ballot = proposing.next_ballot(facts_of(1, giving_up=[2]), WITHOUT_CY, FRESH)
    assert (list(ballot.absent), ballot.attempt) == ([3], 7)


def test_a_proposal_outranks_what_its_voters_backed_and_waits_longer_after_each_no():
    facts = facts_of(1, poll_on([3], yes=[1], no=[2], attempt=20), giving_up=[2])
    assert proposing.next_ballot(facts, WITHOUT_CY, FRESH).attempt == 27
    assert not proposing.next_ballot(facts, WITHOUT_CY, FRESH._replace(waited_s=0.4))


@pytest.mark.parametrize(("absent", "attempt", "yes"), [({3}, 6, 1), ({3}, 5, 0), (set(), 6, 0)])
def test_a_yes_takes_the_persons_consent_and_an_attempt_above_the_lock(absent, attempt, yes):
    lock, poll = poll_on([1], yes=[2], attempt=5), poll_on([3], yes=[1], attempt=attempt)
    stance = WITHOUT_CY._replace(absent=absent)
    assert voting.approves(poll, facts_of(2, lock, poll), stance) == yes


def test_a_machine_follows_a_majority_that_removed_it_and_not_one_seat_that_removed_all():
    majority, alone = poll_on([3], yes=[1, 2]), poll_on([2, 3], yes=[1])
    assert [way.poll for way in fork_choice.ways_on(facts_of(3, majority))] == [majority]
    assert not list(fork_choice.ways_on(facts_of(3, alone)))


def test_a_seat_that_is_locked_while_its_fellow_voter_is_out_of_reach_holds_nobody_up():
    stuck = poll_on([3], yes=[1])
    assert 1 not in waiting.holding_up(facts_of(3, stuck, reachable=[1]))
    assert 1 in waiting.holding_up(facts_of(3, stuck, reachable=[1, 2]))


def test_no_part_reaches_through_the_ledger_or_the_table_to_get_at_another():
    parts = "chain|evidence|polls|ledger|presence|guard|branch|motions|membership|gossip"
    through = re.compile(rf"^(?!from ).*(ledger|table|room)\.({parts})\.\w.*", re.M)
    files = Path(peer.__file__).parent.rglob("*.py")
    assert not [found[0] for file in files for found in through.finditer(file.read_text("utf-8"))]

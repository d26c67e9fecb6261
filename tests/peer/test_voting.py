"""Each reason for a no, for not proposing, and for not following a ballot, on its own."""

import pytest
from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.log import bodies
from p2p_rummy.log.checks import Foul
from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import Departure, sign
from p2p_rummy.peer.ledger.polls import Poll, attempt_limit
from p2p_rummy.peer.messages import Items, Ping, Status, pack
from p2p_rummy.rules.moves import Take
from tests.sim.cheats import ballot_by, foul
from tests.sim.scenes import in_play, let_play, to_move

pytestmark = pytest.mark.usefixtures("without_the_curve")
NO_DI = Departure(4, "absent")


class Table:
    """Ann, Bo, Cy and Di, whose machines do only what a test has them do."""

    def __init__(self):
        self.world = in_play(machines=4)
        self.ann, self.bo, self.cy, self.di = (machine.table for machine in self.world.machines)
        self.seats = {n: s for m in self.world.machines for n, s in m.table.seats.items()}
        *_, self.before, self.now = self.bo.ledger.chain.referee.recent.values()

    def ballot(self, voters, attempt=1, *out, on=None):
        seats = [self.seats[n] for n in voters]
        return ballot_by(seats, on or self.now, attempt, *(out or [NO_DI]))

    def answer(self, items):
        """Bo's, once he is ready to go on without Di."""
        self.bo.presence.give_up_on([4])
        self.bo.ledger.take(items)
        poll, yes = self.bo.voter.next_vote()
        self.bo.signing.vote(poll, yes)
        return yes

    def twins(self):
        mover = self.seats[self.now.due[0]]
        return [mover.entry(self.now, bodies.Play(move)) for move in ("draw", "take")]

    def ping(self, to, seat, **said):
        usual = {"held": False, "removed": (), "give_up": (), "addresses": (), "count": 10**15}
        ping = Ping(seat=seat, step=self.now.step, head=self.now.head, **usual | said)
        assert to.presence.hear(sign(ping, self.now.table, self.seats[seat].signer), b"")


@pytest.fixture
def table():
    return Table()


def test_a_yes_goes_only_to_a_higher_attempt_than_the_last_and_below_the_limit(table):
    attempts = 5, 4, 6, attempt_limit(1), attempt_limit(1) - 1
    assert [table.answer(table.ballot([1], n)) for n in attempts] == [
        True,
        False,
        True,
        False,
        True,
    ]


def test_a_ballot_on_an_earlier_head_gets_a_no(table):
    assert not table.answer(table.ballot([1], on=table.before))


def test_a_ballot_whose_evidence_is_too_old_to_check_gets_a_no(table):
    lost = table.seats[4].entry(replace(table.now, head=bytes(32)), bodies.Ready())
    assert not table.answer(table.ballot([1], 1, Departure(4, "cheated", (encode(lost),))))


def test_on_a_fork_only_a_ballot_with_the_twins_gets_a_yes_and_only_a_player_is_held(table):
    watcher = table.world.add_watcher()
    table.world.run(lambda: watcher.table and watcher.table.state.head == table.now.head)
    for hearer in (table.bo, watcher.table):
        hearer.ledger.take(table.twins())
    assert table.bo.branch.is_held and not watcher.table.branch.is_held
    assert not table.answer(table.ballot([1]))


def test_only_the_lowest_seat_that_would_remain_proposes_and_only_when_all_would_agree(table):
    for machine in (table.ann, table.bo):
        machine.presence.give_up_on([4])
    for seat in (2, 3):
        assert table.ann.voter.next_ballot(100) is None
        table.ping(table.ann, seat, give_up=(4,))
    for seat in (1, 3):
        table.ping(table.bo, seat, give_up=(4,))
    assert table.bo.voter.next_ballot(100) is None
    assert table.ann.voter.next_ballot(100).out == (NO_DI,)
    table.ann.ledger.take(table.ballot([1], attempt_limit(1) - 1))
    assert table.ann.voter.next_ballot(200) is None  # no attempt is left


def test_nothing_is_proposed_once_the_game_has_ended(table):
    let_play(table.world)
    table.ann.ledger.take([foul(table.world.machines[3], table.ann.state)])
    assert table.ann.ledger.evidence.seats and table.ann.voter.next_ballot(10**6) is None


def test_a_ballot_that_is_completed_late_is_not_applied_by_a_voter_who_has_moved_on(table):
    assert table.answer(table.ballot([1], 1)) and table.answer(table.ballot([1], 2))
    table.bo.ledger.take(table.ballot([1, 3], 1))
    table.bo.branch.settle()
    assert next(iter(table.bo.ledger.polls)).complete and table.bo.state.head == table.now.head


def test_a_ballot_is_not_followed_once_its_voters_have_played_on_without_it(table):
    first = next(iter(table.di.ledger.chain.referee.recent.values()))
    table.di.ledger.take(table.ballot([1, 2, 3], on=first))
    table.di.branch.settle()
    assert table.di.state.head == table.now.head


def test_a_ballot_on_a_head_that_has_been_left_behind_is_not_followed(table):
    ballot, *votes = table.ballot([1, 2, 3], on=replace(table.now, head=bytes(32)))
    poll = Poll(ballot, (1, 2, 3), valid=True, has_majority=True)
    poll.yes = {vote.seat: vote for vote in votes}
    table.di.ledger.polls.open(poll, 0, ())
    table.di.branch.settle()
    assert table.di.state.head == table.now.head


def test_a_ballot_that_makes_a_machine_go_back_is_stored_first(table):
    mover, *_ = to_move(table.world)
    others = [n for n in table.seats if n not in mover.seats]
    table.world.isolate(mover)
    mover.table.play(mover.seats[0], [Take()], table.now.step)
    mover.work()
    items = table.ballot(others, 1, Departure(mover.seats[0], "absent"))
    mover.hear(table.now.charter.player(others[0]).link, pack(Items(items)))
    assert mover.table.state.seats == tuple(others) and encode(items) in mover.disk.journal


def test_whom_a_head_waits_for_while_a_ballot_is_open(table):
    bo, (due,) = table.bo, table.now.due
    assert bo.waiting_for() == [due]
    bo.ledger.take([table.seats[4].entry(table.now, bodies.Result((), ()))])
    assert bo.waiting_for() == [1]  # it should propose to remove the cheat
    bo.presence._heard[table.now.charter.player(3).link] -= 60
    assert bo.waiting_for() == []  # but it can't, while a voter is out of reach


def test_a_locked_machine_waits_only_for_those_whom_its_ballot_would_remove(table):
    (due,) = table.now.due
    *_, silent, out = (seat for seat in table.seats if seat != due)
    backers = [seat for seat in table.seats if seat not in (silent, out)]
    locked = table.world.machines[due - 1].table
    locked.ledger.take(table.ballot(backers, 1, Departure(out, "absent")))
    assert locked.ledger.lock and locked.waiting_for() == [silent]


def test_a_false_ballot_of_its_own_is_an_error_and_is_never_signed(table):
    with pytest.raises(Foul):
        table.ann.signing.propose(table.ballot([], 1, Departure(4, "left"))[0])
    assert not table.ann._effects.journal


@pytest.mark.parametrize("twins_in_ballot", [False, True])
def test_twins_on_a_head_that_a_ballot_has_settled_do_not_make_a_machine_go_back(
    table, twins_in_ballot
):
    (mover,) = table.now.due
    gone, own, other = (seat for seat in table.seats if seat != mover)
    machine, twins = table.world.machines[own - 1].table, table.twins()
    if twins_in_ballot:
        out, cheat = Departure(mover, "cheated", tuple(map(encode, twins))), gone
        _, yes = table.ballot([gone], 9)
        twins = [yes, table.seats[gone].sign(table.now, replace(yes, yes=False))]
    else:
        out, cheat = Departure(gone, "absent"), mover
    machine.ledger.take(table.ballot([n for n in table.seats if n != out.seat], 1, out))
    machine.branch.settle()
    settled = machine.state.head
    machine.ledger.evidence.add(Departure(cheat, "cheated", tuple(map(encode, twins))))
    table.ping(machine, other, held=True)
    machine.branch.settle()
    assert machine.ledger.twins() and machine.state.head == settled != table.now.head


def test_after_a_restart_a_ballot_on_a_head_that_it_had_passed_is_answered_at_once(table):
    machine = table.world.machines[1]
    machine.resume()
    bo = machine.table
    bo.ledger.take(table.ballot([1]))
    assert bo.voter.next_vote() is None
    bo.ledger.take(table.ballot([1], on=table.before))
    assert bo.voter.next_vote()[0].ballot.prev == table.before.head


def test_after_a_restart_a_ballot_that_its_own_backers_have_outvoted_gets_no_answer(table):
    ballot, *votes = table.ballot([1, 2, 3], 2)
    table.bo.ledger.take([ballot, *votes])
    table.bo.branch.settle()
    table.bo.ledger.take(table.ballot([1], 1))
    assert table.bo.voter.next_vote()
    guard = table.bo.guard
    guard._resumed, guard._votes_known_before = True, 0
    guard._known_polls = {player.link: set() for player in table.now.charter.players}
    assert table.bo.voter.next_vote() is None


def test_after_a_restart_only_a_signed_ping_of_a_seat_stands_for_its_machine(table):
    ann, bo, *_ = table.world.machines
    bo.resume()

    def is_heard(**changes):
        for _ in range(2):
            ping = replace(table.cy.gossip._heartbeat.pings()[0], **changes)
            bo.table.guard.hear({ann.link: Status(ping.step, ping.head, (), (), (), (ping,))})
        return 3 not in bo.table.guard.awaited

    assert [is_heard(seat=5), is_heard(held=True), is_heard()] == [False, False, True]


def test_a_ping_from_another_branch_is_passed_on_at_once(table):
    ping = table.cy.gossip._heartbeat.pings()[0]
    passed = [
        table.bo.gossip._exchange._may_pass_on(p, []) for p in (ping, replace(ping, head=bytes(32)))
    ]
    assert passed == [False, True]


def test_nobody_is_asked_to_move_and_no_move_is_taken_while_a_seat_has_to_go(table):
    mover, other, *_ = to_move(table.world)
    mover.table.ledger.take([foul(other, table.now)])
    assert not mover.table.asked
    with pytest.raises(IllegalMove, match="moved on"):
        mover.table.play(mover.seats[0], [Take()], table.now.step)


def test_a_yes_bars_a_machine_from_moving(table):
    (due,) = table.now.due
    *voters, out = sorted(table.seats, key=lambda seat: seat != due)
    mover = table.world.machines[due - 1].table
    mover.ledger.take(table.ballot(sorted({min(voters), due}), 1, Departure(out, "absent")))
    assert mover.ledger.lock and not mover.asked

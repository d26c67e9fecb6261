"""No cheat can freeze a game, or get a card opened twice. A bot makes no majority."""

import pytest

from p2p_rummy.log import bodies
from p2p_rummy.log.audit import audit
from p2p_rummy.log.entries import Departure, sign
from p2p_rummy.peer.ledger import polls
from p2p_rummy.peer.ledger.polls import attempt_limit
from p2p_rummy.peer.messages import Items, Ping, Status, pack
from tests.sim import cheats
from tests.sim.cheats import proposal
from tests.sim.scenes import in_play, let_play, to_move

pytestmark = pytest.mark.usefixtures("without_the_curve")

HIGHEST = attempt_limit(1) - 1


def assert_rid_of(cheat, honest, seats):
    """The cheat gives itself away and goes, and the others agree to go on without its machine."""
    world = cheat.world
    cheats.broadcast(cheat, cheats.foul(cheat, honest[0].table.state))
    cheat.stop()
    for machine in honest:
        machine.give_up_after_s = 10
    world.run(
        lambda: all(1 not in m.table.state.seats or m.table.membership.leaving for m in honest)
    )
    assert honest[0].table.state.seats == seats
    let_play(world)
    finding = audit(honest[0].disk.lines())
    assert (finding.verdict, finding.cheat, finding.state.ended) == ("cheated", 1, True)


def with_di_away(*agreeing, **settings):
    world = in_play(machines=4, **settings)
    world.isolate(world.machines[3])
    world.run_for(10)
    for at in agreeing:
        world.machines[at].table.presence.give_up_on(world.machines[3].seats)
    return world


@pytest.mark.parametrize("attempt", [5, HIGHEST])
def test_a_ballot_that_failed_leaves_room_for_the_next(attempt):
    world = with_di_away(1)
    ann, bo, cy, di = world.machines
    bo.hear(ann.link, pack(Items(proposal(ann, attempt, Departure(4, "absent")))))
    world.run_for(2)
    (poll,) = bo.table.ledger.polls
    assert 2 in poll.yes and 3 in poll.no
    world.cuts.clear()
    world.run_for(5)
    assert_rid_of(ann, [bo, cy, di], (2, 3, 4))


@pytest.mark.parametrize("attempt", [5, 2**53 - 1])
def test_a_cheat_and_her_bot_cannot_set_the_next_attempt(attempt):
    world = in_play(machines=4, bots=1)
    ann, *honest = world.machines
    cheats.broadcast(ann, *proposal(ann, attempt, Departure(5, "absent")))
    world.run_for(2)
    assert_rid_of(ann, honest, (3, 4, 5))


def test_a_ballot_that_is_too_high_to_outrank_is_taken_into_the_next():
    world = in_play(machines=5, bots=1, version=2)
    ann, bo, cy, di, ed = world.machines
    world.isolate(di, ed)
    world.run_for(10)
    for machine in (bo, cy):
        machine.table.presence.give_up_on([5, 6])
    out = Departure(5, "absent"), Departure(6, "absent")
    cheats.broadcast(ann, *proposal(ann, attempt_limit(2) - 1, *out, seats=[1]))
    ann.tamper = lambda link, message: [] if isinstance(message, Items) else [pack(message)]
    world.run_for(2)
    world.cuts.clear()  # both are back, and her bot never votes
    assert bo.table.ledger.lock.silent == [2]
    assert_rid_of(ann, [bo, cy, di, ed], (3, 4))


def test_a_flood_of_ballots_cannot_hide_the_one_that_locked_a_peer(monkeypatch):
    monkeypatch.setattr(polls, "_BYTES_PER_SPONSOR", 4 * polls._LEAST_BYTES)
    world = with_di_away(2)
    ann, bo, cy, di = world.machines
    world.cuts.add(frozenset((bo, cy)))
    for attempt in range(4):
        bo.hear(ann.link, pack(Items(proposal(ann, attempt, Departure(3, "absent")))))
    ann.tamper = lambda link, message: []
    items = proposal(ann, HIGHEST // 3, Departure(4, "absent"))
    cy.hear(ann.link, pack(Items(items)))
    assert cy.table.ledger.lock
    world.cuts.clear()
    world.run_for(3)
    assert_rid_of(ann, [bo, cy, di], (2, 3, 4))


def test_a_seat_that_keeps_saying_no_does_not_wear_the_proposer_out():
    world = in_play()
    ann, bo, cy = world.machines
    bo.table.voter._approves = lambda poll: False
    cy.table.membership.leave()
    world.run_for(600)
    assert 3 < len(list(ann.table.ledger.polls)) < 12


@pytest.mark.parametrize("writes", range(4))
def test_a_power_cut_on_the_way_back_to_a_fork_does_not_open_a_card_twice(writes):
    world = in_play()
    mover, accomplice, honest = to_move(world)
    seat, fork = mover.table.seats[mover.seats[0]], honest.table.state
    signer = accomplice.table.seats[accomplice.seats[0]]
    mover.stop(), accomplice.stop()

    def say(move):
        honest.hear(mover.link, pack(Items((seat.entry(fork, bodies.Play(move)),))))

    def claim(machine, by, held):
        place = {"step": fork.step, "head": fork.head, "held": held, "count": 10**9}
        ping = Ping(seat=by.number, removed=(), give_up=(), addresses=(), **place)
        pings = (sign(ping, fork.table, by.signer),)
        honest.hear(machine.link, pack(Status(fork.step, fork.head, (), (), (), pings)))

    say("draw")
    opened = honest.table.state.head
    assert honest.seats[0] in honest.table.ledger.chain.pending  # its share is out
    claim(accomplice, signer, held=True)
    honest.disk.fuse = writes
    say("take")
    assert honest.table is None
    honest.resume()
    claim(accomplice, signer, held=False), claim(mover, seat, held=False)
    say("take")
    assert honest.table.state.head in (fork.head, opened)
    assert honest.table.ledger.evidence.seats == {seat.number}


def test_a_person_and_her_bot_are_no_majority_against_another_person():
    world = in_play(machines=2, bots=1)
    ann, bo = world.machines
    world.isolate(bo)
    ann.give_up_after_s = 5
    world.run(lambda: ann.table.state.removed)
    world.cuts.clear()
    world.thinking = False
    world.run(lambda: ann.table.state.ended)
    finding = audit(ann.disk.lines())
    assert finding.verdict == "contested" and "1 of 2 people's machines" in str(finding.reason)
    assert bo.table.state.seats == (1, 2, 3)


def test_two_people_are_a_majority_against_one_with_two_bots():
    world = in_play(machines=3, bots=2)
    ann, bo, cy = world.machines
    world.isolate(ann)
    bo.give_up_after_s = cy.give_up_after_s = 5
    world.run(lambda: bo.table.state.removed)
    world.cuts.clear()
    let_play(world)
    assert audit(bo.disk.lines()).verdict == "fair" and ann.table.state.seats == (4, 5)

"""Going back from a fork loses nothing that a machine must remember, and gives a cheat nothing."""

import pytest
from msgspec.structs import replace

from p2p_rummy.log import bodies
from p2p_rummy.log.audit import audit
from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import Departure, Entry, Goodbye, Step, Vote
from p2p_rummy.log.referee import WINDOW, Referee
from p2p_rummy.log.state import Closing
from p2p_rummy.peer import requests
from p2p_rummy.peer.ballots.motions import END
from p2p_rummy.peer.messages import pack
from p2p_rummy.rules.moves import Take
from tests.peer.test_coming_and_going import CONTRACT, playing, told, with_people
from tests.peer.test_finality import (
    claim_to_be,
    double_vote_on,
    head_at,
    own_seat,
    tell,
    with_a_yes_and_a_no,
)
from tests.peer.test_handover import bring
from tests.sim.cheats import ballot_by
from tests.sim.endings import forged_ending
from tests.sim.oracle import is_over
from tests.sim.scenes import to_move
from tests.sim.world import World

pytestmark = pytest.mark.usefixtures("without_the_curve")


def send_back(victim, sender, cheat, witness, step):
    """One seat votes both ways on a ballot that it made up, and another says that it is held."""
    head, state = head_at(victim, step), victim.table.state
    twins = tuple(map(encode, double_vote_on(state, cheat, step, head)))
    out = (
        Departure(seat, "cheated", twins) if seat == cheat.number else Departure(seat, "absent")
        for seat in state.seats
        if seat != witness.number
    )
    claim_to_be(victim, sender, witness, step, head, held=True)
    tell(victim, sender, *ballot_by([witness], state, step, *out))
    assert victim.table.state.head == head


def overheard(machine):
    """All the items that it sends from now on."""
    items = []
    machine.tamper = lambda _, m: items.extend(getattr(m, "items", ())) or [pack(m)]
    return items


def test_going_back_to_the_showing_spoils_nothing_but_going_further_afterwards_does():
    world = playing(machines=4)
    world.run(lambda: any(is_over(machine.table.state) for machine in world.machines))
    ahead = next(machine for machine in world.machines if is_over(machine.table.state))
    over, last_move = ahead.table.state, ahead.table.ledger.chain.steps[-1]
    victim = next(m for m in reversed(world.machines) if not is_over(m.table.state))
    others = [machine for machine in world.machines if machine is not victim]
    witness, cheat, leaver = sorted(
        map(own_seat, others), key=lambda s: s.number not in ahead.seats
    )
    sender = ahead
    for machine in others:
        machine.stop()

    # The goodbye comes with the last move, so the victim shows only after the ballot on it.
    goodbye = leaver.sign(over, Goodbye(seat=leaver.number, step=1))
    tell(victim, sender, *last_move.lines, goodbye)
    voters = sorted([witness, cheat], key=lambda seat: seat.number)
    tell(
        victim,
        sender,
        *ballot_by(voters, over, 1, Departure(leaver.number, "left", (encode(goodbye),))),
    )
    assert (
        victim.table.state.step == over.step + 1
        and victim.seats[0] in victim.table.ledger.chain.pending
    )
    send_back(victim, sender, cheat, witness, over.step)
    assert not victim.table.ledger.chain.finality.is_spoilt(victim.table.state)
    send_back(victim, sender, cheat, witness, over.step - 1)
    victim.stop(), victim.resume()
    assert victim.table.ledger.chain.finality.is_spoilt(victim.table.state)


def test_a_move_and_the_twins_that_undid_it_are_both_remembered_after_a_power_cut():
    world = playing()
    with_people(world)
    mover, witness, cheat = to_move(world)
    seats, state = (own_seat(cheat), own_seat(witness)), mover.table.state
    cheat.stop(), witness.stop()
    mover.handle(requests.MakeMoves((Take(),), state.step))
    mover.disk.journal = mover.disk.journal[: mover.disk.journal_synced]
    mover.stop(), mover.resume()
    send_back(mover, witness, *seats, state.step)
    mover.stop(), mover.resume()
    world.run_for(1)
    assert mover.table.branch.is_held
    assert mover.table.ledger.chain.pending[mover.seats[0]].entry.body["move"] == "take"


@pytest.mark.parametrize("restarts", [False, True])
def test_a_yes_on_a_branch_that_it_left_is_never_followed_by_a_no(restarts):
    world = playing(machines=4, version=2, thinking=True)
    world.run_for(2)
    mover, *rest = to_move(world)
    *_, honest = rest
    cheat, witness, leaver = map(own_seat, (mover, *rest[:2]))
    for machine in (mover, *rest[:2]):
        machine.stop()
    sent, fork = overheard(honest), honest.table.state
    tell(honest, mover, cheat.entry(fork, bodies.Play("take")))
    state, steps = honest.table.state, list(honest.table.ledger.chain.steps)
    goodbye = encode(leaver.sign(state, Goodbye(seat=leaver.number, step=1)))
    cheats = sorted([cheat, witness], key=lambda seat: seat.number)
    ballot, *ayes = ballot_by(cheats, state, 1, Departure(leaver.number, "left", (goodbye,)))
    tell(honest, mover, ballot, ayes[0])

    def votes():
        own = (i for i in sent if isinstance(i, Vote) and i.seat in honest.seats)
        return {vote for vote in own if vote.ballot == ballot.id}

    passed = Step((ballot, *sorted([*ayes, *votes()], key=lambda vote: vote.seat)))
    send_back(honest, mover, cheat, witness, fork.step)
    if restarts:
        honest.stop(), honest.resume()
    bring(world, forged_ending(world.header.charter, [*steps, passed], cheats), honest)
    tell(honest, mover, ballot, ayes[0])
    assert honest.table.state.ended and [vote.yes for vote in votes()] == [True]


def test_a_bot_signs_with_its_own_key_though_the_one_before_it_was_never_seated():
    world, yes, no = with_a_yes_and_a_no(asker=0)
    ann, bo, cy = world.machines
    tell(ann, cy, yes)
    ann.handle(requests.AddBot())
    tell(bo, cy, no)
    world.run(limit_s=150)
    state = audit(ann.disk.lines()).state
    assert state.ended and state.charter.player(4).key == ann.keyring.signer(2).public


def test_giving_up_a_branch_does_not_undo_what_was_final_before_it():
    world = playing(machines=2, bots=1)
    ann, cy = world.machines
    world.run(lambda: ann.table.state.hand == 3 and ann.table.state.position)
    ending = forged_ending(world.header.charter, [], [own_seat(cy)])
    cy.stop()
    ann.give_up_after_s = 4
    world.run(lambda: ann.table.state.removed)
    world.thinking = True
    ann.stop(), ann.resume(apply=True)
    bring(world, ending, ann)
    assert ann.table.state.standing.hands == 2 and "elsewhere, from step 1 on" in told(ann)


def test_an_ending_with_no_majority_does_not_take_the_place_of_a_result_that_is_fixed():
    world = World(seed=1, machines=2, rules=CONTRACT, hands=1)
    ann, bo = world.machines
    seat = own_seat(bo)
    seat.duty = lambda s, duty=seat.duty: None if isinstance(s.stage, Closing) else duty(s)
    world.run(lambda: isinstance(ann.table.state.stage, Closing))
    del seat.duty
    bo.stop()
    chain = ann.table.ledger.chain
    bring(world, forged_ending(world.header.charter, chain.steps[: chain.final - 1], [seat]), ann)
    ann.give_up_after_s = 4
    world.run()
    assert audit(ann.disk.lines()).verdict == "fair"


def test_an_ending_with_a_line_that_no_log_may_hold_is_not_taken():
    world = playing()
    world.thinking = True
    world.run_for(1)
    ann, bo, cy = world.machines
    junk = ballot_by(
        [own_seat(cy)], ann.table.state, 1, Departure(1, "cheated", (bytes(1_190_000),))
    )
    proof = Departure(3, "cheated", tuple(map(encode, junk)))
    ending = forged_ending(
        world.header.charter, ann.table.ledger.chain.steps, [own_seat(bo)], proof
    )
    bo.stop(), cy.stop()
    bring(world, ending, ann, 6)
    assert not ann.table.state.ended


@pytest.mark.parametrize("flaw", [Departure(8, "absent"), Departure(3, "cheated", (b"junk",))])
@pytest.mark.parametrize("too_old", ["its head", "its first evidence"])
def test_a_ballot_that_is_too_old_to_judge_is_still_checked_for_its_form(flaw, too_old):
    world = playing(machines=4)
    ann, bo, _, di = world.machines
    world.run(lambda: di.table.state.step > WINDOW + 2)
    state, out = di.table.state, (flaw,)
    if too_old == "its head":
        state = replace(state, step=1, head=state.table)
    else:
        lost = own_seat(bo).sign(state, Entry(seat=2, step=1, prev=bytes(32), body={}))
        out = Departure(2, "cheated", (encode(lost),)), flaw
    tell(di, ann, *ballot_by([own_seat(ann)], state, 1, *out))
    assert not list(di.table.ledger.polls)
    di.handle(requests.Answer(END, True))
    world.run()
    # On a recent head, a seat that is not at the table is a foul that needs no old evidence.
    is_provable = too_old == "its first evidence" and flaw.seat == 8
    assert audit(di.disk.lines()).verdict == ("cheated" if is_provable else "fair")


def test_going_back_to_the_end_of_one_hand_spoils_the_next():
    world = World(seed=1, machines=2, hands=2)
    world.run()
    chain = world.machines[0].table.ledger.chain
    referee, states = Referee(chain.state.charter), []
    for step in chain.steps:
        referee.apply(step)
        states.append(referee.state)
    over = next(state for state in states if state.position and is_over(state))
    marks = chain.finality.marks_for_going_back(over, over.head, [1, 2])
    assert (marks.shown, marks.spoilt) == ((over.deck.base,), (chain.state.deck.base,))

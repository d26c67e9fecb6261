import random

import pytest
from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.log import bodies
from p2p_rummy.log.audit import audit
from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import Departure, Goodbye, sign
from p2p_rummy.log.state import Moving, Readying
from p2p_rummy.peer.ledger import polls
from p2p_rummy.peer.messages import Items, pack
from p2p_rummy.peer.seat import Seat
from p2p_rummy.rules.moves import Discard, Draw, Pass
from tests.rules.chance import Whimsical
from tests.sim import cheats
from tests.sim.cheats import proposal
from tests.sim.once import each_check_once
from tests.sim.world import World

RULES = {"based_on": "basic", "cards_dealt": 5, "may_i": True, "stalemate_rounds": 2}


def in_play(machines=3, **settings):
    world = World(seed=7, machines=machines, rules=RULES, **settings)
    world.pace_s = 1.0
    world.run(lambda: all(isinstance(m.table.state.stage, Moving) for m in world.machines))
    return world


@pytest.mark.parametrize("cut", [False, True])
def test_on_a_sound_network_nothing_waits_for_a_status_even_through_a_third(cut):
    world = in_play()
    if cut:
        world.cuts.add(frozenset(world.machines[1:]))
    world.run_for(3)
    world.pace_s, world.delay_s = 0.0, 0.001
    for machine in world.machines:
        machine.work()
    began = world.now
    world.run(
        lambda: all(m.table.state.ended and m.table.is_settled(world.now) for m in world.machines)
    )
    assert world.now - began < 0.9


def test_the_shares_of_a_deal_are_made_before_the_last_ready_and_kept_back_until_it(monkeypatch):
    world = in_play(hands=2)
    ann, bo, cy = world.machines
    made, let_out, duty = [], [], Seat.duty

    def noting(seat, state):
        body = duty(seat, state)
        if isinstance(body, bodies.Shares) and state.stage.purpose == "deal":
            made.append(body.proof)
        return body

    def observe(_, effects):
        let_out.extend([*effects.journal, *effects.log, *(frame for _, frame in effects.sends)])

    def is_out(proof):
        return any(proof in data or encode(proof) in data for data in let_out)

    monkeypatch.setattr(Seat, "duty", noting)
    world.observe = observe
    world.run(lambda: cy.table.state.hand == 2)
    cy.automation.autoplay = False
    world.run(lambda: isinstance(ann.table.state.stage, Readying))
    world.run_for(30)
    assert bo.table.ledger.chain.owing == (3,)
    assert len(made) == 3
    assert not any(map(is_out, made))
    cy.table.ready(3)
    cy.work()
    world.run(lambda: all(isinstance(m.table.state.stage, Moving) for m in world.machines))
    assert len(made) == 3
    assert all(map(is_out, made))


def test_a_move_for_an_earlier_state_is_refused():
    world = in_play()
    table = next(m.table for m in world.machines if m.table.asked)
    (seat,), step = table.asked, table.state.step
    table.play(seat, [Draw()], step)
    with pytest.raises(IllegalMove, match="moved on"):
        table.play(seat, [Draw()], step)


def test_nobody_is_removed_for_absence_until_all_the_others_agree():
    world = in_play()
    ann, bo, cy = world.machines
    cy.stop()
    world.run_for(200)
    assert [(item.seat, item.reachable) for item in ann.table.presence.missing] == [(3, False)]
    ann.table.presence.give_up_on([3])
    world.run_for(60)
    assert ann.table.state.seats == (1, 2, 3) and not ann.table.ledger.lock
    cards = bo.table.seats[2].view(bo.table.state).hand
    bo.table.presence.give_up_on([3])
    world.run(lambda: bo.table.state.removed and isinstance(bo.table.state.stage, Moving))
    assert set(cards) <= set(bo.table.seats[2].view(bo.table.state).hand)
    cy.resume()
    world.run()
    assert cy.table.membership.leaving and cy.table.state.seats == (1, 2)


def test_a_bot_goes_with_the_person_who_runs_it():
    world = in_play(machines=4, bots=1)
    world.machines[0].stop()
    for machine in world.machines:
        machine.give_up_after_s = 5
    world.run()
    assert [r[:3] for r in world.machines[1].table.state.removed] == [
        (s, "absent", (3, 4, 5)) for s in (1, 2)
    ]


def test_one_seat_cannot_stop_the_others_by_calling_them_absent():
    world = in_play()
    ann, bo, cy = world.machines
    cheats.broadcast(cy, *proposal(cy, 1, Departure(1, "absent"), Departure(2, "absent")))
    ann.give_up_after_s = bo.give_up_after_s = 5
    world.run()
    assert ann.table.state.seats == bo.table.state.seats == (1, 2) and cy.table.state.seats == (3,)


def test_a_no_is_remembered_after_a_restart_however_many_ballots_came_before(monkeypatch):
    world = in_play()
    ann, bo, _ = world.machines
    ballot, vote = proposal(ann, 7, Departure(3, "absent"))
    bo.hear(ann.link, pack(Items((ballot, vote))))
    monkeypatch.setattr(polls, "_BYTES_PER_SPONSOR", 0)
    bo.stop()
    bo.resume()
    assert list(bo.table.ledger.polls.get(ballot.id).no) == [2]


def test_a_cheat_can_neither_use_up_the_attempts_nor_pass_as_absent_or_gone():
    world = in_play(machines=4)
    ann, bo, cy, di = world.machines
    state, seat = ann.table.state, ann.table.seats[1]
    for attempt in (2**32 - 1, 2**53 - 1):
        cheats.broadcast(ann, *proposal(ann, attempt, Departure(4, "absent")))
    goodbye = sign(Goodbye(seat=1, step=state.step), state.table, seat.signer)
    laundering = proposal(bo, 5, Departure(1, "left", (encode(goodbye),)))
    for machine in (cy, di, bo):
        machine.hear(ann.link, pack(Items((goodbye, seat.entry(state, bodies.Ready())))))
    cy.hear(bo.link, pack(Items(laundering)))
    assert list(cy.table.ledger.polls.get(laundering[0].id).no) == [3]
    world.run(lambda: di.table.state.ended)
    assert [removal[:2] for removal in di.table.state.removed] == [(1, "cheated")]


def test_forged_entries_and_a_flood_from_a_seat_change_nothing():
    world = in_play()
    flooder = world.machines[2]
    seat, state = flooder.table.seats[3], flooder.table.state
    cheats.broadcast(flooder, replace(seat.entry(state, bodies.Ready()), seat=1))
    for n in range(20):
        cheats.broadcast(
            flooder,
            *(
                seat.entry(replace(state, head=bytes([n, k] * 16)), bodies.Ready())
                for k in range(20)
            ),
        )
        flooder.table.say("spam", world.now)
    world.run()
    assert audit(world.machines[0].disk.lines()).verdict == "fair"
    assert [notice.text for notice in world.machines[0].notices] == ["spam"] * 10


def test_a_private_game_is_shown_only_to_a_watcher_who_is_let_in():
    world = in_play(private=True)
    watcher, table = world.add_watcher(), world.machines[1].table
    world.run_for(3)
    assert not watcher.table and table.knocks.waiting(world.now)[0].name == "Wat"
    table.knocks.answer(watcher.link, True)
    world.run(lambda: watcher.table and watcher.table.state.ended)
    assert watcher.disk.log == world.machines[1].disk.log


def test_a_seat_that_lost_its_journal_and_its_log_gets_its_own_entries_back():
    world = in_play()
    world.make_bot = lambda: Whimsical(random.Random(1))
    world.run_for(4)
    machine = world.machines[0]
    machine.stop()
    machine.disk.journal, machine.disk.log = b"", machine.disk.log.splitlines(keepends=True)[0]
    machine.resume()
    world.run()
    assert audit(machine.disk.lines()).verdict == "fair"


class Drawer:
    def move(self, view):
        return {"draw": Draw(), "offer": Pass()}.get(view.phase) or Discard(view.hand[0])


@pytest.mark.slow
def test_a_seat_may_leave_at_any_step_of_a_game_with_reshuffles():
    rules = RULES | {"cards_dealt": 16, "stalemate_rounds": 2}
    stages = set()
    with each_check_once():
        for step in range(1, 40):
            world = World(seed=9, machines=3, rules=rules)
            world.make_bot = Drawer
            table = world.machines[2].table
            world.run(lambda t=table, n=step: t.state.step >= n or t.state.ended)
            if table.state.ended:
                break
            stages.add(getattr(table.state.stage, "purpose", type(table.state.stage).__name__))
            table.membership.leave()
            world.run()
            assert audit(world.machines[0].disk.lines()).verdict == "fair"
    assert stages >= {"Committing", "deal", "Moving", "draw", "restock"}

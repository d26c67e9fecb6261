"""The edges of asking to play, sitting out and keeping a seat."""

import pytest
from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.log.obstacles import NoDealLeft
from p2p_rummy.peer import requests
from p2p_rummy.peer.ballots.applicants import why_not
from p2p_rummy.peer.ballots.motions import PAUSE
from p2p_rummy.peer.messages import Status
from p2p_rummy.peer.patience import to_read
from p2p_rummy.peer.stand_in import StandIn
from tests.peer.test_coming_and_going import CONTRACT, playing
from tests.sim.forger import application, stranger
from tests.sim.scenes import to_move

pytestmark = pytest.mark.usefixtures("without_the_curve")


@pytest.mark.parametrize(("machines", "hands", "words"), [(2, 4, "would end"), (3, 1, "last deal")])
def test_sitting_out_needs_a_game_that_goes_on(machines, hands, words):
    stay = playing(machines, hands=hands).machines[0].table.membership
    with pytest.raises(IllegalMove, match=words):
        stay.sit_out()
    assert stay.fate == "kept"


def test_nobody_is_dealt_in_when_no_deal_is_left():
    state = playing(2).machines[0].table.state
    assert not why_not(state, stranger().player(0, "Liz"))
    for last in (
        replace(state, fixed_at=1),
        replace(state, charter=replace(state.charter, hands=1)),
    ):
        assert why_not(last, stranger().player(0, "Liz")) == NoDealLeft()


def test_a_player_cannot_ask_to_be_dealt_in_and_a_machine_asks_for_one_seat_at_a_time():
    world = playing(2)
    ann, bo = world.machines
    ann.core.handle(requests.AskToPlay(), world.now)
    assert ann.table.membership._applying.player is None
    heard = []
    for local in (1, 2):
        bot, signer = bo.keyring.player(local, f"Bot {local}"), bo.keyring.signer(local)
        heard.append(
            ann.table.applicants.hear(application(ann.table.state, bot, signer), world.now)
        )
    assert heard == [True, False]


def test_a_latecomer_asks_once_it_is_level_each_second_and_then_keeps_its_seat():
    world = playing(2)
    world.thinking = True
    liz = world.add_latecomer()
    world.run(lambda: liz.table and liz.table.membership._applying.player)
    applying = liz.table.membership._applying
    world.run_for(3)
    assert liz.table.membership.fate == "former"
    assert [bool(applying.application(world.now + s)) for s in (2, 2.5, 3.1)] == [True, False, True]
    liz.table.presence.pings.clear()
    assert applying.application(world.now + 9) is None


def test_a_watcher_has_no_pause_to_note():
    world = playing(2)
    watcher = world.add_watcher()
    world.run(lambda: watcher.table)
    watcher.table.motions.answer(PAUSE, True)
    assert watcher.table.motions.tend(world.now) is None


def test_a_bot_that_is_asked_for_again_gets_its_old_seat():
    world = playing(3, bots=1)
    ann = world.machines[0].table
    ann.ledger.chain.state = replace(ann.state, seats=(1, 3, 4))
    ann.membership._applying.ask_for_bot()
    assert ann.membership._applying.player == ann.state.charter.player(2)


def test_the_clock_shows_only_in_ones_own_turn():
    world = playing(2, CONTRACT | {"turn_seconds": 30})
    clocks = [(StandIn(), machine.table) for machine in to_move(world)]
    for clock, table in clocks:
        clock.keep_time(table, 0)
    assert [clock.seconds_left for clock, _ in clocks] == [30 + to_read(4), None]


def test_a_player_is_settled_only_after_the_end_and_a_watcher_as_soon_as_it_sees_that():
    world = playing(2, hands=1)
    watcher, ann = world.add_watcher(), world.machines[0].table
    world.run(lambda: watcher.table)
    ann.presence.pings = {k: replace(p, removed=(1,)) for k, p in ann.presence.pings.items()}
    assert not ann.is_settled(world.now + 60)
    world.run(lambda: watcher.table.state.ended)
    watcher.table.presence.pings.clear()
    watcher.table.gossip._exchange.answer(
        b"another watcher", Status(1, b"", (), (), (), ()), world.now
    )
    assert watcher.table.is_settled(world.now)


def test_an_applicant_is_not_spoken_of_once_it_is_seated():
    world = playing(2)
    ann = world.machines[0].table
    assert ann.applicants.hear(
        application(ann.state, stranger().player(0, "Liz"), stranger().signer(0)), world.now
    )
    ann.ledger.chain.state = replace(ann.state, seats=(1, 2, 3))
    assert not ann.applicants.describe()

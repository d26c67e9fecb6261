import re

import pytest

from p2p_rummy.peer.patience import to_read
from p2p_rummy.peer.requests import MakeMoves, SetAway, SetReady
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.rules import engine
from p2p_rummy.rules.moves import Draw
from p2p_rummy.rules.view import View
from p2p_rummy.words.lines import as_text
from tests.player.seated import SHORT, in_play, sit_down
from tests.player.staging import lobby, table

pytestmark = pytest.mark.usefixtures("without_the_curve")


def test_a_stand_in_plays_the_table_is_told_and_so_is_whoever_comes_back():
    world = in_play(machines=2)
    mover, other = sit_down(*world.machines)
    mover.enter("menu")
    mover.press("Away")
    assert mover.kind is Kind.AWAY
    world.run(lambda: other.kind is Kind.TURN)
    assert f"{mover.host.name} has stepped away" in other.story
    assert mover.enter("anything at all") and not mover.message
    world.run_for(1)
    assert re.search(r"played for you: it (drew|took) .*discarded \w+\.$", mover.story)
    assert other.story.endswith(f"{mover.host.name} is back.")


def test_a_long_absence_is_summed_up():
    world = in_play(machines=2)
    (ann,) = sit_down(world.machines[0])
    ann.enter("away")
    world.run(lambda: ann.state.hand == 3)
    ann.enter("here")
    world.run_for(1)
    turns = len(re.findall("Your stand-in .*discarded", ann.story.rpartition("stand-in played")[0]))
    assert turns > 1 and f"Your stand-in played {turns} turns" in ann.story


def test_taking_over_in_mid_turn_makes_no_move_and_the_turn_can_be_finished():
    world = in_play(machines=2)
    mover, other = sit_down(*world.machines)
    mover.enter("away")
    world.run(lambda: mover.player.turn.view.phase == "play")
    discard = f"discard {mover.player.hand.cards[0]}"
    mover.enter(discard)
    world.run_for(5)
    assert mover.requests == [SetAway(True), SetAway(False)] and mover.player.picking
    assert mover.enter(discard)
    world.run(lambda: other.kind is Kind.TURN, 5)


def test_what_was_staged_goes_back_into_the_hand():
    gran = table("4S 5S 6S KC 9D", rules="basic")
    assert gran.enter("down 4-6s") and gran.cards == "9D KC"
    assert gran.enter("away") and gran.cards == "4S 5S 6S 9D KC"
    gran.update(standing_in=True, asked=False)
    gran.enter("here")
    gran.update()
    assert gran.enter("x kc") and gran.sent == ["discard KC"]


def test_an_early_may_i_is_not_sent_on_a_snapshot_that_crossed_the_away():
    gran = table("3S 3H", others=2, drawn=False, turn=2, discards="QS")
    assert gran.enter("mayi; away")
    view = gran.known["view"]
    offer = View(1, engine.play(view.position, 2, Draw()), view.deck, view.scores)
    gran.update(view=offer, asked=True, handled=0)
    assert gran.player.question().kind is Kind.AWAY
    assert not any(isinstance(request, MakeMoves) for request in gran.requests)


def test_away_in_the_lobby_is_ready_too_and_holds_for_the_game():
    gran = lobby()
    assert gran.enter("away") and gran.requests == [SetReady(True), SetAway(True)]
    assert gran.player.question().kind is Kind.AWAY
    gran.update(is_away=True)
    assert gran.player.question().kind is Kind.AWAY


def test_the_clock_shows_also_under_the_menu_and_then_the_stand_in_plays_one_turn():
    world = in_play(machines=2, rules=SHORT | {"turn_seconds": 20})
    mover, other = sit_down(*world.machines)
    world.run_for(10 + to_read(4))
    mover.enter("menu")
    assert as_text(mover.player.question().ticking) in ("7 s left", "8 s left")
    world.run(lambda: mover.kind is Kind.AWAY, 10)
    world.run(lambda: other.kind is Kind.TURN and mover.kind is Kind.WAITING, 5)
    assert "Your time is up" in mover.story and "played for you" in mover.story
    assert "stepped away" not in other.story

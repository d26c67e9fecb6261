import pytest

from p2p_rummy.player.questions.question import Kind
from p2p_rummy.words.lines import as_text
from tests.player.seated import Seated, in_play, sit_down
from tests.player.staging import THEIR_TURN, table

pytestmark = pytest.mark.usefixtures("without_the_curve")


def test_end_asks_twice_one_no_is_enough_and_game_over_says_that_it_was_early():
    world = in_play(machines=2)
    mover, other = sit_down(*world.machines)
    assert mover.enter("end") and not mover.requests
    mover.enter("y")
    world.run_for(1)
    assert other.asked.endswith("end the game now. The scores stand, and deal 1 is not scored.")
    assert not mover.scene.can_take("") and mover.scene.can_take("draw")
    other.enter("1")
    world.run_for(2)
    assert "would rather play on" in mover.story and other.kind is Kind.WAITING
    other.enter("end now")
    world.run_for(1)
    assert mover.kind is Kind.TURN and "like to end" in as_text(mover.player.question().note)
    mover.enter("end now")
    world.run_for(3)
    assert other.asked.startswith("Ended early, by agreement.")
    assert "Deal 1 is not scored." in other.story


def test_a_proposal_can_be_taken_back():
    world = in_play(machines=2)
    mover, other = sit_down(*world.machines)
    mover.enter("pause")
    world.run(lambda: other.kind is Kind.MOTION, 1)
    mover.enter("menu")
    mover.press("Stop…", "Play on")
    world.run(lambda: other.kind is Kind.WAITING, 1)


def stopped(machines):
    world = in_play(machines)
    mover, *others = sit_down(*world.machines)
    mover.enter("pause")
    world.run_for(1)
    for other in others:
        other.press("Stop for tonight")
    world.run_for(1)
    return world, mover, *others


def test_right_after_a_pause_all_may_play_on():
    world, mover, other = stopped(2)
    assert mover.buttons == ["Leave", "Play on"]
    assert not mover.enter("draw") and "stopped for the night" in mover.message
    other.press("Play on")
    world.run_for(1)
    assert mover.asked.endswith(f"{other.host.name} would play on.")
    mover.press("Play on")
    world.run(lambda: mover.kind is Kind.TURN, 2)


def test_the_next_day_shows_who_is_back_and_offers_no_win_for_being_first():
    world, *_ = stopped(3)
    for machine in world.machines:
        machine.stop()
    (ann,) = sit_down(world.machines[0])
    assert ann.buttons[-1] == "More…"
    world.run_for(300)
    assert ann.asked == "Deal 1 of 4. Here: you. Still to come: Bo and Cy."
    assert ann.buttons == ["Wait", "Play something else", "Go on without them…"]
    assert not ann.enter("y")
    ann.press("Go on without them…")
    assert (
        "contested" in ann.asked and "win" not in ann.asked and "Go on without them" in ann.buttons
    )
    ann.press("Back")
    sit_down(world.machines[1])
    assert ann.asked.endswith("Here: you and Bo. Still to come: Cy.")
    sit_down(world.machines[2])
    assert ann.kind is not Kind.PAUSED and "Play goes on." in ann.story


def test_a_latecomer_hears_that_all_have_agreed_and_that_the_table_has_stopped():
    world = in_play(machines=2)
    people = sit_down(*world.machines)
    liz = Seated(world.add_latecomer())
    for word, told in (("admit", "deal 2: all have agreed."), ("pause", "stopped for the night")):
        for person in people:
            world.run_for(3)
            assert told not in liz.asked and person.enter(word)
        world.run_for(3)
        assert told in liz.asked
    people[0].host.stop()
    world.run_for(60)
    assert liz.asked.endswith("stopped for the night.")
    assert "to deal Liz in" not in as_text(people[1].player.question().note)


def test_cards_that_were_laid_and_not_shown_go_back_at_a_pause_which_says_so():
    gran = table("7C 7D 7S 2H 9D", rules="basic")
    gran.enter("down; quit")
    assert gran.asked.startswith("Discard first")
    gran.update(paused=True, asked=False)
    assert len(gran.cards.split()) == 5 and "back in your hand" in gran.story


def test_what_was_said_of_waiting_goes_when_play_goes_on():
    gran = table("7C 7D 7S 2H 9D", **THEIR_TURN, rules="basic")
    gran.update(paused=True)
    gran.enter("wait")
    assert gran.message.startswith("Waiting.")
    gran.update()
    assert not gran.message


def test_whoever_has_paused_is_told_who_is_out_of_reach_and_is_promised_nothing():
    world, mover, other = stopped(2)
    assert mover.asked == "Deal 1 of 4 is saved on this machine."
    other.host.stop()
    world.run_for(5)
    assert mover.asked.endswith(f"{other.host.name} is out of reach.")


@pytest.mark.parametrize("others", ["people", "autoplay"])
@pytest.mark.parametrize("cut_off_s", [0, 5])
def test_a_pause_that_nobody_has_heard_stops_nothing_and_says_so(others, cut_off_s):
    world = in_play()
    world.thinking = True
    person, *_ = sit_down(*world.machines[: 3 if others == "people" else 1])
    world.isolate(person.host)
    world.run_for(cut_off_s)
    person.enter("pause")
    world.run_for(6)
    assert "Nobody has heard" in person.story and "you forfeit" in person.story
    assert "stopped for the night" not in person.story and person.kind is not Kind.PAUSED
    world.cuts.clear()
    world.run_for(3)
    assert (person.kind is Kind.PAUSED) == (others == "autoplay")


def test_a_pause_names_whoever_was_out_of_reach_when_it_was_agreed():
    world = in_play()
    mover, other, third = sit_down(*world.machines)
    world.isolate(third.host)
    mover.enter("pause"), other.enter("pause")
    world.run_for(5)
    assert mover.kind is Kind.PAUSED and f"{third.host.name} may not have heard" in mover.asked

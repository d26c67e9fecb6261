"""What each front says when someone is gone or slow, to them and to the others."""

import pytest

from p2p_rummy.peer.ballots.motions import hurrying
from p2p_rummy.peer.requests import Answer
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.web.front import MANNERS
from p2p_rummy.words.lines import as_text
from tests.people.fronts import FRONTS, Page
from tests.player.seated import SHORT, Seated, in_play, sit_down
from tests.sim.world import NAMES

pytestmark = pytest.mark.usefixtures("without_the_curve")

LONG_NAMES = tuple(f"{name} Wolfeschlegelsteinhausen" for name in NAMES)


def seen_on(kind, person):
    front = kind(person.player.preferences)
    front.show(person.scene)
    return " ".join(front.look().text.replace("║", " ").split())


@pytest.mark.parametrize("front", FRONTS)
def test_every_front_says_who_is_missing_and_offers_to_go_on(front):
    world = in_play()
    (ann,) = sit_down(world.machines[0])
    world.machines[1].stop()
    if ann.kind is Kind.TURN:
        ann.enter("draw")
    world.run_for(35)
    assert "Bo is out of reach" in (text := seen_on(front, ann))
    assert "Go on without them" in text


def test_a_page_shows_a_contested_end_among_long_names():
    world = in_play(machines=4, names=LONG_NAMES)
    (ann,) = sit_down(world.machines[0], manners=MANNERS)
    for machine in world.machines[1:]:
        machine.stop()
    if ann.kind is Kind.TURN:
        ann.enter("draw")
    world.run_for(35)
    ann.press("Go on without them")
    world.run(lambda: ann.kind is Kind.END)
    assert "The result is contested" in seen_on(Page, ann)


def a_slow_player(**table):
    """Bo has his turn, and thinks. Ann waits."""
    world = in_play(**{"machines": 2, "bots": 2, "names": ("Ann", "Sam", "Kim", "Bo")} | table)
    world.run(lambda: world.machines[1].table.asked)
    bo, ann = sit_down(*world.machines[:2])
    assert bo.host.name == "Bo" and bo.kind is Kind.TURN
    return world, bo, ann


def test_a_slow_player_is_warned_before_anyone_can_go_on_without_them():
    world, bo, ann = a_slow_player()
    rings = bo.rings
    world.run(lambda: any(label.startswith("Go on") for label in ann.buttons))
    assert "go on without you" in bo.story and bo.rings > rings
    assert "go on without you" in as_text(bo.player.question().note)


def test_a_slow_player_who_is_put_out_is_told_at_once_and_comes_back():
    world, bo, ann = a_slow_player()
    world.run_for(125)
    ann.enter("goon")
    world.run_for(2)
    assert "Ann has gone on without you" in bo.asked
    world.run_for(10)
    assert all("out of reach" not in seen_on(front, bo) for front in FRONTS)
    assert all("missing" not in seen_on(front, bo) for front in FRONTS)
    bo.press("Ask to be dealt in")
    world.run_for(3)
    assert "You ask to play from deal 2" in bo.asked
    ann.enter("admit; away")
    world.run(
        lambda: (
            bo.state and bo.player.snapshot.is_seated and bo.state.position and bo.state.hand == 2
        )
    )
    assert not bo.state.contested


def test_whoever_is_put_out_of_the_last_deal_is_not_offered_a_way_back():
    world, bo, ann = a_slow_player(rules=SHORT | {"deals": SHORT["deals"][:1]})
    world.run_for(125)
    ann.enter("goon")
    world.run_for(2)
    assert "Ann has gone on without you" in bo.asked
    assert "Ask to be dealt in" not in bo.buttons


def test_one_seat_that_claims_to_have_gone_on_does_not_keep_the_others_from_playing():
    world = in_play(machines=3)
    world.run(lambda: world.machines[0].table.asked)
    (ann,) = sit_down(world.machines[0])
    world.isolate(alone := world.machines[2])
    alone.give_up_after_s = 4
    world.run(lambda: alone.table.state.removed)
    alone.stop()
    world.cuts.clear()
    alone.resume()
    world.run_for(0.5)
    assert ann.kind is Kind.TURN


def test_a_slow_player_is_not_called_missing_and_can_be_nudged():
    world, bo, ann = a_slow_player()
    world.run_for(125)
    assert "MISSING" not in as_text(ann.player.question().title)
    assert "Bo" in ann.asked
    ann.press("Nudge")
    world.run_for(1)
    assert "Ann nudges the table." in bo.story


def test_the_others_can_ask_that_a_slow_players_stand_in_play_one_turn():
    world, bo, ann = a_slow_player()
    world.run_for(125)
    turn = bo.state.position.turns
    ann.press("Let a bot play")
    world.run_for(2)
    assert bo.kind is Kind.TURN and 0 < bo.player.question().seconds <= 10
    assert "Ann asks that your stand-in play" in bo.story
    world.run(lambda: bo.state.position.turns > turn, 20)
    world.run_for(1)
    assert not bo.state.removed and not bo.player.snapshot.standing_in
    assert "Your stand-in played for you" in bo.story


def test_nobody_can_have_a_stand_in_play_for_someone_who_has_only_begun_to_think():
    world, bo, ann = a_slow_player()
    step = bo.state.step
    ann.host.handle(Answer(hurrying(bo.player.snapshot.seat, step), True))
    world.run_for(60)
    assert bo.state.step == step and bo.player.question().seconds is None


def test_a_stand_in_can_be_asked_to_go_on_from_the_score_sheet():
    world = in_play(machines=2)
    ann, bo = sit_down(*world.machines)
    for person in (ann, bo):
        person.enter("away")
    world.run(lambda: bo.state.standing.hands)
    bo.enter("here")
    world.run_for(125)
    ann.press("Let a bot play")
    world.run(lambda: bo.state.position, 20)
    assert not bo.state.removed


def test_nobody_is_offered_to_go_on_while_the_slow_players_own_clock_still_runs():
    world, bo, ann = a_slow_player(rules=SHORT | {"turn_seconds": 300})
    world.run(lambda: bo.kind is Kind.AWAY)
    assert Kind.MISSING not in ann.kinds and "go on without you" not in bo.story


def test_a_watcher_follows_a_table_with_no_majority_once_the_one_put_out_has():
    world, bo, ann = a_slow_player()
    wat = Seated(world.add_watcher())
    world.run_for(125)
    ann.enter("goon")
    world.run_for(2)
    bo.press("Ask to be dealt in")
    world.run(lambda: bo.state.out)
    assert "out of reach" not in bo.asked
    world.run(lambda: wat.state.out, 10)


def test_whoever_ended_the_game_alone_and_looks_for_the_others_is_told_so_and_can_leave():
    world = in_play()
    ann, *others = world.machines
    for machine in others:
        machine.stop()
    ann.give_up_after_s = 4
    world.run(lambda: ann.table.state.ended)
    ann.stop()
    ann.resume(apply=True)
    person = Seated(ann)
    world.run_for(20)
    assert person.asked == "Looking for Bo and Cy, in case they played on without you."
    assert "Leave" in person.buttons


def test_someone_who_is_back_from_a_pause_is_not_said_to_have_missed_it():
    world = in_play(machines=2)
    ann, bo = sit_down(*world.machines)
    for person in (ann, bo):
        person.enter("pause")
    world.run_for(2)
    sit_down(bo.host)
    assert "would play on" in ann.asked and "may not have heard" not in ann.asked

"""What --plain tells someone who can't see the table."""

import re

import pytest

from p2p_rummy.console.front.plain import Plain
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.store.home import Home
from tests.player.seated import SHORT, in_play, sit_down
from tests.processes import run


@pytest.fixture
def listen(tmp_path, capsys):
    """Returns, for a person, a function that gives what has been said since it was last called."""

    def listen(person):
        front = Plain(Home(tmp_path), ascii_only=False)
        person.player.manners = front.manners._replace(scripted=False)
        front.show(person.scene)

        def heard():
            front.changed()
            return capsys.readouterr().out

        return heard

    return listen


def test_whoever_sits_down_out_of_turn_hears_their_cards_and_whose_turn_it_is_once(listen):
    world = in_play(machines=2)
    mover, other = sit_down(*world.machines)
    heard = listen(other)
    said = heard()
    assert f"Your hand: {other.cards}" in said and f"It is {mover.host.name}'s turn" in said
    world.run_for(5)
    assert not heard()


def test_a_slow_may_i_is_told_to_whoever_waits_and_the_penalty_card_is_named(listen):
    world = in_play(machines=2, rules=SHORT | {"may_i": True, "may_i_seconds": 0})
    mover, other = sit_down(*world.machines)
    heard = listen(mover)
    heard()
    mover.enter("draw")
    world.run_for(0.5)
    assert not heard()
    world.run_for(2)
    assert f"Waiting for {other.host.name}" in heard()
    before = set(other.cards.split()) | {str(other.player.turn.view.top)}
    other.enter("mayi")
    world.run(lambda: mover.kind is Kind.TURN)
    mover.enter("allow")
    world.run(lambda: mover.player.picking)
    world.run_for(1)
    (penalty,) = set(other.cards.split()) - before
    assert f"drew {penalty} as a penalty" in other.story and penalty not in mover.story


def test_in_ones_own_turn_a_lost_player_is_told_and_away_asks_for_enter(listen):
    world = in_play(machines=2)
    mover, other = sit_down(*world.machines)
    heard = listen(mover)
    other.host.stop()
    world.run_for(10)
    assert f"{other.host.name} is out of reach." in heard()
    mover.enter("away")
    assert "Press Enter to take over." in heard()
    mover.enter("here")
    mover.enter("score")
    assert re.search(r"Total: \w+ 0, \w+ 0\n", heard())


def test_a_row_of_a_form_takes_an_answer_in_words_and_lists_those_that_it_has():
    said = run("--name", "Gran", input="2\nhelp 2\n2 shang\n2 rummy\n1 x\nquit\n").stdout
    assert said.count("Game: Contract Rummy (Seven deals, ") == 2 and "number alone" in said
    assert "2: Game            Shanghai Rummy" in said and said.count("'help 2' lists") == 1

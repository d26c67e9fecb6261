"""Rules that families have published, and the presets, played through."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from p2p_rummy import load_rules, play_game
from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.log.audit import audit
from p2p_rummy.rules.house.settings import settings_of
from p2p_rummy.rules.scoring import MAX_HANDS
from tests.sim.world import World

FOLDER = Path(__file__).with_name("families")


@pytest.mark.parametrize("name", "abfhkl")
def test_a_family_s_game_plays_to_a_fair_end(name, without_the_curve):
    world = World(1, 2, settings_of(load_rules(FOLDER / f"{name}.toml")), hands=MAX_HANDS)
    world.run(limit_s=3600)
    finding = audit(world.machines[0].disk.lines())
    assert finding.verdict == "fair" and 1 < finding.state.standing.hands < 40


def test_the_may_i_preset_is_set_a():
    ours, theirs = load_rules("may-i"), load_rules(FOLDER / "a.toml")
    assert replace(theirs, based_on=ours.based_on, name=ours.name) == ours


@pytest.mark.parametrize("name", ["shanghai", "liverpool"])
def test_every_level_can_make_a_preset_s_contracts(name):
    went_down = set()

    class Watched:
        def __init__(self, level):
            self.level = level

        def move(self, view):
            move = LEVELS[self.level]().move(view)
            if str(move).startswith("down"):
                went_down.add((self.level, view.position.hand))
            return move

    rules = load_rules(name)
    play_game([Watched(level) for level in LEVELS], rules, seed=2)
    assert {level for level, _ in went_down} == set(LEVELS)
    assert {hand for _, hand in went_down} == set(range(1, len(rules.deals) + 1))

import random

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.fitting.network import carried_over
from benchmarks.fitting.tables import GAMES, stages_of
from p2p_rummy import load_bot, load_rules
from p2p_rummy.bots.judgement.games import judgement_of
from p2p_rummy.bots.judgement.games.basic import BASIC
from p2p_rummy.bots.judgement.games.gin import deadwood
from p2p_rummy.bots.judgement.games.gin.guesses import mask_of
from p2p_rummy.bots.judgement.networks import forecaster, shipped, shipped_weights
from p2p_rummy.rules.cards import PACK
from p2p_rummy.rules.moves import Discard
from p2p_rummy.rules.search.finder import best_melds
from tests.bots.positions import seated

LATE = ["1: AC 2C 3C 4C", "2: 9C 9D 9H 9S", "2: JS QS KS"], "2H 10H JC KC KD 10D"


@pytest.mark.parametrize("game", GAMES)
def test_each_weights_file_has_the_inputs_of_the_code_by_name(game):
    for stage in stages_of(game):
        assert shipped_weights(game).stages[stage.name].inputs == stage.inputs and shipped(stage)
        assert len(set(stage.inputs)) == len(stage.inputs)


def test_weights_for_other_inputs_are_refused_with_the_input_and_the_command():
    weights = shipped_weights("basic").stages[BASIC.name]
    for inputs, words in (
        ([*weights.inputs, "Table.luck"], "Table.luck"),
        (weights.inputs[1:], weights.inputs[0]),
        (weights.inputs[::-1], "their order"),
    ):
        with pytest.raises(ValueError, match=f"{words}.*benchmarks.fitting basic"):
            forecaster(BASIC, replace(weights, inputs=inputs))


@pytest.mark.parametrize("rules", ["basic", "contract", "romme", "500", "gin"])
def test_the_fitter_and_the_bot_work_out_the_same_numbers(rules):
    view = seated(rules, "2C 6C 9C 10C 9D QD 6H 10H JH 2S KS", (10,), (), "KC 4D", turns=5)
    situations = [option.features for option in judgement_of(view).options()]
    stage = situations[0].stage
    weights = shipped_weights(stage.game).stages[stage.name]
    networks = carried_over(stage, weights, np.random.default_rng(0))
    for ours, theirs in zip(shipped(stage)(situations), networks.forecast(situations), strict=True):
        assert [*ours[:3], *ours.chances] == pytest.approx([*theirs[:3], *theirs.chances], abs=1e-3)


def test_the_fast_deadwood_of_gin_is_the_exact_one():
    rng, rules = random.Random(0), load_rules("gin")
    for _ in range(300):
        low = rng.randint(1, 8)
        hand = rng.sample([card for card in PACK if low <= card.rank < low + 6], 11)
        left = [best_melds(set(hand) - {card}, rules).deadwood for card in hand]
        assert deadwood.points(deadwood.unmelded(mask_of(hand[1:]))) == left[0]
        assert deadwood.after_a_discard(mask_of(hand)) == min(left)


def margin_of_laying(**changes):
    view = seated(changes.pop("rules", "basic"), "AD 3D KH 3S 4S 5S 7S", (3,), *LATE, **changes)
    options = judgement_of(view).options()
    laying, holding = (
        next(option for option in options if isinstance(option.moves[0], Discard) == holds)
        for holds in (False, True)
    )
    return laying.worth - holding.worth


def test_to_hold_a_meld_back_costs_more_when_being_caught_would_end_the_game():
    assert margin_of_laying(scores=(6, 85)) > margin_of_laying(scores=(0, 0)) + 1


def test_doubling_is_a_reason_to_go_out_in_one_turn():
    def margin(doubles):
        rules = {"based_on": "basic", "all_in_one_turn_doubles": doubles}
        view = seated(rules, "2C 3C 4C 7H 8H 9H 10H 5D 6D AS 2S", (10,), (), "KC", turns=3)
        options = judgement_of(view).options()
        holding = next(option for option in options if len(option.moves) == 1)
        return holding.worth - max(options, key=lambda o: len(o.moves[0].from_hand)).worth

    assert margin(True) > margin(False)


def test_in_gin_it_knocks_for_the_game_and_plays_on_for_a_large_bonus():
    def worth_of_knocking(rules="gin", **changes):
        view = seated(
            rules, "2C 3C 4C 7H 8H 9H 10S JS QS 3D KD", (10,), (), "KC", turns=9, **changes
        )
        options = judgement_of(view).options()
        knock, discard = (
            next(option for option in options if isinstance(option.moves[0], Discard) == plays_on)
            for plays_on in (False, True)
        )
        return knock.worth - discard.worth

    rich = {"based_on": "gin", "gin_bonus": 50}
    assert worth_of_knocking(scores=(99, 60)) > max(worth_of_knocking(), 0)
    assert worth_of_knocking(rich) < worth_of_knocking()


def test_in_500_it_does_not_go_out_into_a_lost_game():
    def move(scores):
        melds = ["2: 9C 9D 9H", "2: JS QS KS", "1: 2D 3D 4D"]
        view = seated("500", "5D 6D 7D", (2,), melds, "KC 4H 8S", scores=scores)
        while view.phase == "play":
            view = view.after(load_bot("sharp").move(view))
        return view.position.went_out

    assert move((200, 200)) == 1 and move((380, 490)) is None

"""Rommé, Kalooki and the keys that they brought, and which game may have which key."""

import json

import pytest
from msgspec.structs import replace

from p2p_rummy import View, load_bot, load_rules, parse_move, play_game
from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import spell
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.playable import check_rules

LEVELS = ["easy", "steady"]
OF_GIN = {
    "knock_limit": 5,
    "gin_bonus": 20,
    "undercut_bonus": 10,
    "big_gin_bonus": 31,
    "spades_double": True,
}
OF_BASIC = {"scoring": "own hand", "opening_points": 30, "opening_needs": "pure run"}
NOT_OF_GIN = {
    "top_discard": "must be played",
    "set_suits": "always different",
    "aces": "high",
    "final_discard": "optional",
    "may_i": True,
    "going_out_bonus": 10,
}
OF_500 = {"buried_card": "new meld"}
FOREIGN_KEYS = {
    "basic": OF_GIN | OF_500,
    "romme": OF_GIN | OF_500,
    "contract": OF_GIN | OF_500 | OF_BASIC | {"top_discard": "must be played"},
    "500": OF_GIN | OF_BASIC | {"may_i": True, "going_out_bonus": 10},
    "gin": OF_BASIC | OF_500 | NOT_OF_GIN,
}


def ruling(*moves, **changes):
    case = {"rules": "romme", "discards": "KC", "stock": "2C 3D 8C"}
    return judge_cases({"case": [case | changes | {"moves": list(moves)}]})[0]


def view_after(*moves, **changes):
    result = ruling(*moves, **changes)
    assert not result.refused, result.reason
    return View(1, result.position, result.position.rules.setup(2, 1).deck, result.scores)


def refusals(folder, preset, key, value):
    """Return what is said of the setting in a file, and in rules that were built directly."""
    path = folder / "ours.toml"
    path.write_text(f'based_on = "{preset}"\n{key} = {json.dumps(value)}\n')
    with pytest.raises(RulesError) as from_a_file:
        load_rules(path)
    with pytest.raises(RulesError) as built_directly:
        check_rules(replace(load_rules(preset), **{key: value}))
    return str(from_a_file.value).removeprefix(str(path)), str(built_directly.value)


@pytest.mark.parametrize(
    ("preset", "key"), [(preset, key) for preset, keys in FOREIGN_KEYS.items() for key in keys]
)
def test_a_key_of_another_game_is_refused_by_name(preset, key, tmp_path):
    for refusal in refusals(tmp_path, preset, key, FOREIGN_KEYS[preset][key]):
        assert f"{key} has no meaning" in refusal


@pytest.mark.parametrize(
    ("preset", "key", "value"),
    [
        ("basic", "next_dealer", "loser"),
        ("contract", "next_dealer", "loser"),
        ("500", "next_dealer", "loser"),
        ("500", "top_discard", "once down"),
        ("500", "top_discard", "must be played until down"),
    ],
)
def test_a_value_of_another_game_is_refused_by_name(preset, key, value, tmp_path):
    for refusal in refusals(tmp_path, preset, key, value):
        assert f'{key} = "{value}" has no meaning' in refusal


@pytest.mark.parametrize(
    ("preset", "key", "value"),
    [
        ("gin", "knock_limit", -1),
        ("gin", "knock_limit", 11),
        ("gin", "gin_bonus", 1001),
        ("gin", "undercut_bonus", -1),
        ("gin", "big_gin_bonus", 1001),
        ("romme", "opening_points", -1),
        ("romme", "opening_points", 151),
    ],
)
def test_a_number_just_outside_its_range_is_refused_by_name(preset, key, value, tmp_path):
    for refusal in refusals(tmp_path, preset, key, value):
        assert key in refusal


@pytest.mark.parametrize(("final_discard", "most"), [("required", 100), ("optional", 110)])
def test_an_opening_may_ask_for_all_that_a_hand_can_lay_and_no_more(final_discard, most):
    table = {"based_on": "basic", "final_discard": final_discard}
    assert house_rules(table | {"opening_points": most}).opening_points == most
    with pytest.raises(RulesError, match="opening_points"):
        house_rules(table | {"opening_points": most + 1})


def test_a_short_opening_changes_nothing_and_may_be_made_up():
    position = {"hands": ["10H 10S 10D 2H 3H 4H 5H 9D", "6C"], "drawn": True}
    short = ruling("1 down 10H 10S 10D, 2H 3H 4H", **position)
    assert "39 points, and you need 40" in str(short.reason)
    view = view_after(**position)
    assert short.position == view.position
    assert view.after(parse_move("down 10H 10S 10D, 2H 3H 4H 5H")).is_down(1)


def test_a_view_lists_a_discard_that_was_taken_to_open_with():
    moves = "1 take 1 down 10C JC QC KC", "1 discard 4D"
    view = view_after(*moves, rules="kalooki", hands=["10C JC QC 4D 9D", "6C"])
    assert (spell(view.took(1)), spell(view.threw(1))) == ("KC", "4D")


@pytest.mark.parametrize(("before", "winners"), [(243, None), (244, [1])])
def test_romme_goes_on_until_someone_reaches_the_target(before, winners):
    position = {"hands": ["4D", "6C"], "melds": ["1: 10H JH QH KH"], "drawn": True}
    result = ruling("1 discard 4D", scores=[240, before], **position).as_json()
    assert (result["scores"], result["winners"]) == ([240, before + 6], winners)


@pytest.mark.parametrize("preset", ["romme", "kalooki"])
def test_the_steady_bot_opens_and_then_lays_off_every_card_that_it_can(preset):
    hands, melds = ["10H JH QH KH 8S 9S 4S 2D", "6C 3H"], ["2: 5S 6S 7S"]
    view, bot = view_after(rules=preset, hands=hands, melds=melds, drawn=True), load_bot("steady")
    for _ in range(10):
        if view.phase == "play":
            view = view.after(bot.move(view))
    assert view.position.went_out == 1


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", ["romme", "kalooki"])
def test_bots_play_a_short_game_that_the_lowest_total_wins(preset, players):
    rules = house_rules({"based_on": preset, "target_score": 20})
    outcome = play_game([load_bot(LEVELS[seat % 2]) for seat in range(players)], rules, seed=1)
    assert max(outcome.scores) >= 20
    assert {outcome.scores[seat - 1] for seat in outcome.winners} == {min(outcome.scores)}

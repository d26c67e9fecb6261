"""A flaw names keys to someone who has a file, and questions to someone who has a form."""

import pytest

from p2p_rummy import load_rules
from p2p_rummy.errors import RulesError
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.words.house.keys import WORDS
from p2p_rummy.words.viewer import Viewer, viewing


def deal(contract, cards=11, **more):
    return {"based_on": "contract", "deals": [{"cards": cards, "contract": contract} | more]}


WORTHLESS = dict.fromkeys(["ace", "court", *map(str, range(2, 11))], 0)
# Rules that a form can state, each with the keys that are at fault
FLAWED = [
    (deal("run 3") | {"shortest_run": 4}, "shortest_run"),
    (deal("run 14", 14) | {"aces": "low"}, "aces"),
    (deal("set 6") | {"set_suits": "different", "wilds_in_meld": 1}, "set_suits wilds_in_meld"),
    (deal("run 3, " * 5, 15) | {"same_suit_runs": "never"}, "same_suit_runs"),
    (deal("run 5, run 5, run 5") | {"may_i": False}, "may_i"),
    (deal("run 5, run 5, run 5") | {"may_i": False, "final_discard": "required"}, "may_i"),
    (deal("run 5, run 5, run 5", may_i_limit=1), "may_i_limit"),
    (deal("set 3", 20, all_at_once=True) | {"set_suits": "different"}, "set_suits"),
    ({"based_on": "romme", "swap_when": "not down"}, "swap_when"),
    ({"based_on": "basic", "opening_points": 100, "cards_dealt": 3}, "opening_points cards_dealt"),
    ({"based_on": "basic", "points": WORTHLESS}, ""),
]


def refusal_of(table):
    with pytest.raises(RulesError) as refused:
        house_rules(table)
    return refused.value


@pytest.mark.parametrize("front", ["screen", "plain", "page"])
@pytest.mark.parametrize(("table", "keys"), FLAWED)
def test_the_shell_is_told_the_keys_and_a_form_its_questions(table, keys, front):
    refusal = refusal_of(table)
    assert all(key in str(refusal) for key in keys.split())
    with viewing(Viewer(front=front)):
        assert all(str(WORDS[key].asks) in str(refusal) for key in keys.split())
        assert not {"_", "="} & set(str(refusal)) and "--" not in str(refusal)


def test_a_flaw_in_a_file_names_its_key_even_in_a_menu(tmp_path):
    (tmp_path / "r.toml").write_text('based_on = "contract"\ncards_dealt = 10')
    with viewing(Viewer(front="page")), pytest.raises(RulesError) as refused:
        load_rules(tmp_path / "r.toml")
    with viewing(Viewer(front="page")):
        assert "r.toml: Deal 7" in str(refused.value) and "may_i is off" in str(refused.value)

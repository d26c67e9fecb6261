import random
from pathlib import Path

import pytest

from p2p_rummy import load_rules
from p2p_rummy.errors import RulesError
from p2p_rummy.rules.house.prose import describe, differences
from p2p_rummy.rules.house.writing import as_toml
from tests.processes import run
from tests.rules.chance import random_rules

SHANGHAI = Path(__file__).parents[3] / "docs" / "shanghai.toml"
TEXT = """based_on = "contract"
name = "Gran's"
aces = "low"
may_i = false
jokers = 4
wild_ranks = ["J"]
[points]
"9" = 5
[[deals]]
cards = 9
contract = "set 3, run 4"
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_rules(path)

    return load


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.upper().replace("GRAN'S", "Gran's"),
        TEXT.replace("false", "False"),
        TEXT.replace("false", '"no"'),
        TEXT.replace("= 4", '= " 4 "').replace("= 5", '= "5"').replace("= 9", "= 9.0"),
        TEXT.replace('"low"', '" Low "').replace("set 3, run 4", " Set  3 ,RUN of 4"),
        TEXT.replace('"low"', "low").replace("may_i", "May I"),
        TEXT.replace('"low"', "“low”").replace(" = ", "\u00a0= "),
        TEXT.replace('["J"]', '"j"'),
    ],
)
def test_a_file_means_the_same_however_it_was_saved_or_typed(load, saved):
    assert load(saved) == load(TEXT)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Name the game"),
        ("based_on = 'gin'", '"basic", "contract" or "classic"'),
        ("based_on = 'basic'\njokres = 2", "Did you mean 'jokers'"),
        ("based_on = 'basic'\njokers = 2\nJokers = 3", "given twice"),
        ("based_on = 'basic'\njokers = 13", "from 0 to 12"),
        ("based_on = 'basic'\njokers = true", "whole number"),
        ("based_on = 'basic'\njokers = 1.5", "whole number"),
        ("based_on = 'basic'\npacks = [1, 2]", "seven"),
        ("based_on = 'basic'\nfurther_melds = true", "no meaning in Basic Rummy"),
        ("based_on = 'basic'\nmay_i_limit = 3", "add may_i = true"),
        ("based_on = 'contract'\ntarget_score = 50", "no meaning in Contract Rummy"),
        ("based_on = 'basic'\npacks = 1\ncards_dealt = 26", "Too few cards"),
        ("based_on = 'contract'\ncards_dealt = 10", "Deal 7: the contract takes 13 cards"),
        ("based_on = 'contract'\ndeals = []", "at least one deal"),
        ("based_on = 'contract'\n[[deals]]\ncards = 9", "doesn't state its contract"),
        ("based_on = 'contract'\n[[deals]]\ncards = 9\ncontract = 'pair 2'", "isn't a meld"),
        (
            "based_on = 'contract'\npacks = 1\n[[deals]]\ncards = 9\ncontract = 'set 5'",
            "no set of 5",
        ),
        ("based_on = 'basic'\n[points]\nqueen = 1", r"in \[points\]"),
        ("based_on = 'basic'\nwild_ranks = ['Z']", "takes ranks"),
        ("version = 2\nbased_on = 'gin'\nknock = 10", "Upgrade"),
        ("based_on = = 3", "line 1"),
        ("x = " + "[" * 5000, "isn't valid TOML"),
        ("#" * 70_000, "limit of 64 KiB"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_rules_are_refused_with_the_cause(load, text, words):
    with pytest.raises(RulesError, match=words):
        load(text)


def test_too_few_cards_for_this_table_are_refused_before_it_opens(tmp_path):
    (tmp_path / "r.toml").write_text('based_on = "contract"\npacks = 1')
    result = run("new", "--rules", tmp_path / "r.toml", "--players", 8, "--autoplay")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Too few cards: 8 players" in result.stderr


def test_rules_printed_as_toml_load_as_the_same_rules(load):
    presets = [load_rules(name) for name in ("basic", "contract", "classic", SHANGHAI)]
    for rules in presets + [random_rules(random.Random(seed)) for seed in range(40)]:
        assert load(as_toml(rules)) == rules
        told = " ".join(text for texts in describe(rules).values() for text in texts)
        # With nothing wild, the rule for swapping one is not described.
        assert all(text in told for text in differences(rules) if "swap" not in text)


def test_the_words_follow_the_rules(load):
    assert differences(load_rules("contract")) == []
    assert differences(load('based_on = "basic"\ntarget_score = 250\naces = "low"')) == [
        "Aces are low: A 2 3 is a run, and Q K A is not.",
        "The first to reach 250 wins.",
    ]
    assert "Deal 2: 10 cards, a set of 3 and a run of 4." in run("rules", "classic").stdout


def test_the_shanghai_example():
    rules = load_rules(SHANGHAI)
    assert [deal.cards for deal in rules.deals] == [11] * 10
    assert (rules.may_i_limit, rules.wild_ranks, rules.points.wild) == (3, (2,), 50)

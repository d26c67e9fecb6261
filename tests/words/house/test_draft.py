import functools
import random

import pytest

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.house.build import house_rules, preset
from p2p_rummy.words.house.draft import RulesDraft
from p2p_rummy.words.house.form import Setting
from p2p_rummy.words.house.prose import differences


def follow(page, key):
    (link,) = (row for row in page.rows() if row.key == key)
    return link.follow()


def settings_on(draft, *keys):
    """The questions on the page to which these links lead."""
    page = functools.reduce(follow, keys, draft.first_page())
    return [row for row in page.rows() if isinstance(row, Setting)]


def told(rules):
    return [*map(str, differences(rules).values())]


def every_question(draft):
    return settings_on(draft) + settings_on(draft, "more")


def answer(questions, asks, shown):
    for _ in range(40):
        (setting,) = (setting for setting in questions() if str(setting.asks) == asks)
        if str(setting.shown) == shown:
            return
        setting.change(setting.after(1))
    raise AssertionError(f"{shown} is not on offer")


@pytest.mark.parametrize("name", PRESETS)
def test_a_draft_that_nobody_has_changed_is_its_preset(name):
    draft = RulesDraft(preset(name))
    assert draft.rules() == preset(name) and not draft.is_changed


def test_two_answers_make_two_differences():
    draft = RulesDraft(preset("shanghai"))
    answer(lambda: settings_on(draft), "Can you buy once you are down?", "no")
    answer(lambda: settings_on(draft), "How many wilds may a meld hold?", "any number")
    assert told(draft.rules()) == [
        "A meld may hold any number of wilds.",
        "Once you are down, you can't say May I.",
    ]


def test_a_rank_that_is_made_wild_counts_as_a_wild():
    draft = RulesDraft(preset("shanghai"))
    answer(lambda: settings_on(draft), "Is any rank wild?", "2s")
    assert draft.rules() == house_rules({"based_on": "shanghai", "wild_ranks": ["2"]})
    assert [draft.rules().value(Card(rank, "S")) for rank in (2, 3)] == [15, 5]


def test_a_question_that_makes_no_difference_is_not_asked_and_its_answer_is_dropped():
    draft = RulesDraft(preset("basic"))
    asked = [str(setting.asks) for setting in every_question(draft)]
    assert not any("wild" in asks and "rank" not in asks for asks in asked)
    answer(lambda: every_question(draft), "How many jokers?", "2")
    answer(lambda: every_question(draft), "Can you discard a wild?", "no")
    assert draft.rules().first_version == 2
    answer(lambda: every_question(draft), "How many jokers?", "none")
    assert draft.rules() == preset("basic")


def test_contracts_and_points_are_changed_with_no_file():
    draft = RulesDraft(preset("contract"))
    answer(lambda: settings_on(draft, "deals"), "How many cards in every deal?", "13")
    deals = follow(draft.first_page(), "deals")
    assert follow(follow(deals, "deal 7"), "remove") is None
    assert str(follow(deals, "add").title) == "Deal 7"
    answer(lambda: settings_on(draft, "deals", "deal 7"), "Meld 3", "none")
    answer(lambda: settings_on(draft, "deals", "deal 7"), "Meld 2", "a run of 7")
    answer(lambda: settings_on(draft, "deals", "deal 7"), "A bonus for going out?", "25")
    answer(lambda: settings_on(draft, "points"), "Each 9", "5")
    assert told(draft.rules())[-1] == (
        "Deal 7: 13 cards, a set of 3 and a run of 7; 25 points off for going out."
    )
    assert draft.rules().points.ranks == ((9, 5),)


@pytest.mark.parametrize("name", PRESETS)
def test_any_run_of_answers_gives_rules_or_a_reason(name):
    rng, draft, playable = random.Random(name), RulesDraft(preset(name)), 0
    for _ in range(60):
        deals = [("deals",), ("deals", "deal 1")] if draft.start.deals else []
        pages = [
            (),
            ("more",),
            *([] if draft.start.terms.most_players == 2 else [("points",)]),
            *deals,
        ]
        settings = [s for keys in pages for s in settings_on(draft, *keys)]
        assert all(setting.shown for setting in settings)
        setting = rng.choice(settings)
        setting.change(setting.after(rng.choice([-1, 1])))
        try:
            playable += bool(draft.rules())
        except RulesError as error:
            assert str(error).endswith(".")
    assert playable

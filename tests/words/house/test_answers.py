"""Each answer to each question of each game reads back as given, and is what is played."""

import json

import pytest

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.house.build import preset
from p2p_rummy.words.house.draft import RulesDraft
from p2p_rummy.words.house.form import Setting
from tests.words.house.test_draft import answer, settings_on

CARDS, BUYS = "How many cards in every deal?", "How many buys each in a hand?"
MAY_I, BONUS = "Can you buy a discard (May I)?", "A bonus for going out?"


def row(draft, asks, *page):
    return next(
        (setting for setting in settings_on(draft, *page) if str(setting.asks) == asks), None
    )


def shown(draft, asks, *page):
    return str(getattr(row(draft, asks, *page), "shown", None))


def pick(draft, asks, words, *page):
    setting = row(draft, asks, *page)
    setting.change(next(value for value, text in setting.offers.items() if str(text) == words))


def test_the_number_of_cards_that_is_picked_is_dealt_until_it_is_by_deal_again():
    draft = RulesDraft(preset("contract"))
    pick(draft, CARDS, "11", "deals")
    assert [deal.cards for deal in draft.unchecked.deals] == [11] * 7
    pick(draft, CARDS, "by deal", "deals")
    assert draft.rules() == preset("contract")


def test_by_deal_is_not_offered_where_the_deals_have_never_differed():
    assert "by deal" not in map(
        str, row(RulesDraft(preset("shanghai")), CARDS, "deals").offers.values()
    )


def test_a_limit_on_buys_holds_in_every_deal():
    draft = RulesDraft(preset("shanghai"))
    pick(draft, BUYS, "1")
    assert [deal.buys for deal in draft.unchecked.terms.deals] == [1] * 10
    with pytest.raises(RulesError, match="Deal 10: the contract takes 15 cards"):
        draft.rules()
    pick(draft, BUYS, "by deal")
    assert draft.rules() == preset("shanghai")


def test_an_answer_for_the_whole_game_is_not_shown_while_a_deal_has_its_own():
    draft = RulesDraft(preset("contract"))
    assert shown(draft, MAY_I) == "by deal"
    pick(draft, MAY_I, "yes")
    assert all(deal.buys is None for deal in draft.rules().terms.deals)
    answer(lambda: settings_on(draft, "deals", "deal 2"), BONUS, "25")
    assert shown(draft, BONUS, "more") == "by deal"
    pick(draft, BONUS, "10", "more")
    assert {deal.bonus for deal in draft.rules().terms.deals} == {10}


def pages_of(draft):
    links = [row.key for row in draft.first_page().rows() if not isinstance(row, Setting)]
    deals = [("deals", f"deal {len(draft.start.deals)}")] if draft.start.deals else []
    return [(), *((key,) for key in links), *deals]


@pytest.mark.parametrize("name", PRESETS)
def test_every_answer_is_shown_again_by_the_form_the_rules_and_the_next_evening(name):
    start, faults = preset(name), []
    for page in pages_of(RulesDraft(start)):
        for setting in settings_on(RulesDraft(start), *page):
            asks, offers = str(setting.asks), [*map(str, setting.offers.values())]
            # The long lists are of numbers, which are all alike.
            for words in offers if len(offers) < 8 else {*offers[:2], *offers[9:11], offers[-1]}:
                pick(draft := RulesDraft(start), asks, words, *page)
                copies = {"the form": draft}
                try:
                    copies["the next evening"] = RulesDraft(
                        start, json.loads(json.dumps(draft.changes))
                    )
                except RulesError as error:
                    faults.append(f"{asks} {words}: forgotten, since {error}")
                if not words.startswith("as "):  # Rules have a value in place of "as in others".
                    copies["the rules"] = RulesDraft(draft.unchecked)
                for which, copy in copies.items():
                    said = shown(copy, asks, *page)
                    if said != words and not (copy is not draft and said.startswith("as ")):
                        faults.append(f"{asks} {words}: {which} says {said}")
    assert not faults, "\n".join(faults)

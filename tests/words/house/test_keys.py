"""Every key of every game has its words."""

import pytest

from p2p_rummy.rules.catalogue import PRESETS, FullRules, meaningful
from p2p_rummy.rules.games.contract.keys import DealKeys
from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.keys.declaration import declared
from p2p_rummy.words.house.games.contract.deal import DEAL_WORDS
from p2p_rummy.words.house.keys import WORDS
from p2p_rummy.words.house.sentences import statements

RECORDS = pytest.mark.parametrize(("record", "words"), [(FullRules, WORDS), (DealKeys, DEAL_WORDS)])


@RECORDS
def test_each_key_has_one_entry_and_each_entry_a_key(record, words):
    assert words.keys() == declared(record).keys()


@RECORDS
def test_every_key_is_asked_in_words_that_fit_a_narrow_screen(record, words):
    own_pages = {"based_on", "name", "deals", "points", "contract"}
    for key, rule in declared(record).items():
        asks, labels = str(words[key].asks), words[key].labels(rule.offers).values()
        assert bool(asks) != (key in own_pages), key
        assert len(asks) <= 33 and all(len(str(label)) <= 14 for label in labels), key


@RECORDS
def test_each_value_on_offer_is_a_number_or_has_an_answer_and_no_answer_is_idle(record, words):
    for key, rule in declared(record).items():
        if words[key].asks:
            unnamed = set(rule.offers) - words[key].answers.keys()
            assert len(rule.offers) > 1 and all(type(value) is int for value in unnamed), key
            assert words[key].answers.keys() <= set(rule.offers), key


@pytest.mark.parametrize("name", PRESETS)
def test_each_key_of_a_game_has_a_sentence(name):
    said = statements(preset(name))
    for key in meaningful(preset(name)).keys() - {"based_on", "name"}:
        assert str(said[WORDS[key].told_with or key].text).endswith("."), key

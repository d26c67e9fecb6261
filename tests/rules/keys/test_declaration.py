from typing import Annotated, Literal

import msgspec
import pytest
from msgspec.structs import asdict

from p2p_rummy.errors import RulesError
from p2p_rummy.log.encoding import Malformed, decode, encode
from p2p_rummy.rules.catalogue import PRESETS, FullRules
from p2p_rummy.rules.games.contract.keys import DealKeys
from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.keys.declaration import HouseRule, declared
from p2p_rummy.rules.playable import check_rules
from p2p_rummy.words.games.usual import A_TURN
from p2p_rummy.words.house.entry import RuleWords
from p2p_rummy.words.house.keys import WORDS
from p2p_rummy.words.house.prose import describe, differences
from p2p_rummy.words.house.writing import as_toml
from p2p_rummy.words.messages import say

CONTRACT = preset("contract")


class LaterDeal(DealKeys, frozen=True):
    prize: Annotated[int, HouseRule((0, 900), since=4)] = 500


class LaterRules(FullRules, frozen=True, kw_only=True):
    """What a later release might declare."""

    deals: Annotated[tuple[LaterDeal, ...], declared(FullRules)["deals"]]
    may_i_penalty_cards: Annotated[int, HouseRule((0, 3), default=1, later={0: 3})]
    knocks: Annotated[Literal["at will"] | int, HouseRule((1, 3), since=2)] = "at will"


KNOCKS = RuleWords(
    says=lambda rules: "" if rules.knocks == "at will" else f"Knock {rules.knocks} times.",
    under=A_TURN,
    note=lambda span: say("or {span}", span=span),
)


def later(deal=None, **changes):
    deals = [asdict(each) | (deal or {}) for each in CONTRACT.deals]
    return msgspec.convert(asdict(CONTRACT) | {"deals": deals} | changes, LaterRules)


@pytest.mark.parametrize("record", [FullRules, DealKeys])
def test_only_a_later_key_may_be_missing_from_the_encoding(record):
    for field in msgspec.structs.fields(record):
        assert field.required == (declared(record)[field.name].since == 1), field.name


def test_later_keys_at_their_defaults_leave_the_encoding_as_it_was():
    # Values that equal the defaults, but are other objects, as they are when read from a file.
    assert encode(later({"prize": int("500")}, knocks=" at will".strip())) == encode(CONTRACT)
    assert decode(encode(CONTRACT), LaterRules) == later()


@pytest.mark.parametrize(
    ("changed", "default"), [(b'"knocks":2', b'"knocks":"at will"'), (b'"prize":7', b'"prize":500')]
)
def test_a_default_that_is_spelled_out_is_not_canonical(changed, default):
    rules = later({"prize": 7}, knocks=2)
    assert decode(encode(rules), LaterRules) == rules
    with pytest.raises(Malformed, match="canonical"):
        decode(encode(rules).replace(changed, default), LaterRules)


def test_the_first_version_is_that_of_the_latest_key_or_value_in_use():
    assert [preset(name).first_version for name in PRESETS] == [1] * 3 + [2] * 3 + [3] * 5
    assert later(may_i_penalty_cards=2).first_version == 1
    assert later(knocks=2).first_version == 2
    assert later(knocks=2, may_i_penalty_cards=0).first_version == 3
    assert later({"prize": 0}).first_version == 4


def test_reading_checks_and_words_follow_from_a_declaration_and_an_entry(monkeypatch):
    monkeypatch.setattr(PRESETS["contract"], "Keys", LaterRules)
    monkeypatch.setitem(WORDS, "knocks", KNOCKS)
    knocks = declared(LaterRules)["knocks"]
    assert [knocks.read(value, "knocks") for value in ("At_Will", " 2", 3)] == ["at will", 2, 3]
    with pytest.raises(RulesError, match="knocks must be from 1 to 3, not 4"):
        check_rules(later(knocks=4))
    with pytest.raises(RulesError, match="Deal 1: prize must be from 0 to 900, not 901"):
        check_rules(later({"prize": 901}))
    assert describe(later()) == describe(CONTRACT)
    rules = later({"prize": 7}, knocks=2)
    assert describe(rules)[A_TURN][-1] == "Knock 2 times."
    assert differences(rules)["knocks"] == "Knock 2 times."
    assert f"{'knocks = 2':38} # or 1 to 3\n" in as_toml(rules)
    assert 'contract = "set 3, set 3"\nprize = 7\n' in as_toml(rules)

from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.words.games import words_of
from p2p_rummy.words.house.prose import summary
from p2p_rummy.words.lines import as_text

BASIC, CONTRACT = preset("basic"), preset("contract")


def test_those_who_stay_win_and_ties_share():
    assert Standing((5, 9, 9, 30)).winners(CONTRACT, [2, 3, 4]) == (2, 3)
    assert Standing((120, 9, 30)).winners(BASIC, [2, 3]) == (3,)


def test_basic_ends_when_someone_still_seated_reaches_the_target():
    assert not Standing((120, 9, 99)).is_final(BASIC, [2, 3])
    assert Standing((100, 9, 30)).is_final(BASIC, [1, 2, 3])


def test_contract_ends_with_its_last_deal_whatever_the_scores():
    assert not Standing((500, 0), ((0, 0),) * 6).is_final(CONTRACT, [1, 2])
    assert Standing((0, 0), ((0, 0),) * 7).is_final(CONTRACT, [1, 2])


def test_each_game_has_its_own_headings():
    assert as_text(words_of(BASIC).heading(2, 5)) == "Deal 2: first to 100"
    assert as_text(words_of(CONTRACT).heading(3, 5)) == "Deal 3 of 5: two runs of 4"
    assert str(summary(BASIC, 2)) == "Basic Rummy: 1 pack. First to 100 wins. May I is off."
    assert str(summary(CONTRACT, 3)) == (
        "Contract Rummy: 7 deals, 2 packs and 2 jokers. Lowest score wins. May I is on."
    )

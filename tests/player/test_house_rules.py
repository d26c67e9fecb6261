"""What a person is shown and offered follows the table's rules."""

from p2p_rummy import load_rules
from p2p_rummy.player.cards.progress import hand_title
from p2p_rummy.words.house.draft import RulesDraft
from p2p_rummy.words.lines import as_text
from tests.player.staging import DOWN, THEIR_TURN, lobby, table


def house(**keys):
    return {"based_on": "contract"} | keys


def title(staged):
    return as_text(hand_title(staged.player.turn.view))


def test_the_line_of_progress_puts_wilds_only_where_they_may_go():
    hand = "KS JK JK 7C 7D 7H 2D"
    assert "You can go down" in title(table(hand))
    assert "1 to go: 7C 7D 7H, " in (limited := title(table(hand, rules=house(wilds_in_meld=1))))
    assert limited.endswith(" JK _")


def test_it_says_when_the_hand_must_grow():
    assert "1 to go, 1 by buying: " in title(table("3-QH KS KD", rules="shanghai", deal=8))
    exact = house(final_discard="required", deals=[{"cards": 3, "contract": "run 4"}])
    assert "Buy a card, to have one to discard" in title(table("3-6H", rules=exact))


def test_a_bare_down_lays_longer_melds_where_they_are_allowed():
    staged = table("KS KH KD KC 7C 7D 7S 2D", rules="liverpool")
    assert staged.enter("down") and staged.cards == "2D"


def test_cards_that_are_picked_go_down_as_longer_melds():
    staged = table("KS KH KD KC 7C 7D 7S 7H 2D", rules="liverpool")
    assert staged.enter("down KS KH KD KC 7C 7D 7S") and staged.cards == "2D 7H"


def test_a_wild_is_declared_for_you_round_the_corner():
    staged = table("KS JK 2S 9D", DOWN, rules=house(aces="round the corner"))
    assert staged.enter("down KS JK 2S; discard 9D")
    assert staged.sent == ["down KS 2S JK=AS", "discard 9D"]


def test_nothing_is_offered_that_the_table_forbids():
    once_down = table("9D 4C", DOWN, rules="liverpool", drawn=False, discards="QS")
    assert "Take QS" not in once_down.buttons and "take" not in once_down.asked
    swapping = table("10S 2D", DOWN, rules=house(swap_from="nowhere", slide=False))
    swapping.player.hand.pick(swapping.cards.split().index("10S"))
    assert not any(button.startswith(("Swap", "Slide")) for button in swapping.buttons)


def test_a_freed_wild_is_asked_for():
    staged = table("10S 2D 4C", DOWN, rules=house(freed_wild="played at once"))
    assert staged.enter("swap 10S in 4") and "Lay the wild that you freed" in staged.asked
    assert not staged.enter("discard 4C") and "First lay the wild" in staged.message


def test_may_i_tells_its_price_and_how_many_are_left():
    staged = table("9D 4C", rules=house(may_i_limit=3, may_i_penalty_cards=0), **THEIR_TURN)
    assert staged.asked.endswith("with no penalty? You have 3 buys left.")


def test_one_who_may_not_take_is_not_asked_to_allow():
    case = {"drawn": False, "discards": "QS", "stock": "2C 3C", "moves": ["1 draw", "2 mayi"]}
    assert table("9D 4C", DOWN, rules=house(take_once_down=False), **case).sent == ["allow"]


def test_house_rules_can_be_kept_and_a_preset_need_not_be():
    staged = table("9D 4C", rules=house(slide=False))
    assert staged.enter("more") and "Keep these rules" in staged.buttons
    assert staged.enter("keep") and "Saved as Gran's Contract Rummy." in staged.message
    assert staged.enter("keep Sunday best") and "Saved as Sunday best." in staged.message
    waiting = lobby()
    assert not waiting.enter("keep") and "You have these already" in waiting.message


def test_the_points_form_shows_what_a_two_counts_once_it_is_wild():
    draft = RulesDraft(load_rules("shanghai"))
    draft._settings["wild_ranks"], draft._settings["points"]["wild"] = ["2"], 50
    (row,) = (row for row in draft._points() if row.key == "2")
    assert str(row.shown) == "50, as a wild"

"""Games in which the seats play different deals, and who deals them."""

from msgspec.structs import replace

from p2p_rummy.rules import engine
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.scoring import Standing

TABLE = {
    "based_on": "contract",
    "stay_until_down": True,
    "deals": [{"cards": 4, "contract": "set 3"}, {"cards": 6, "contract": "run 4"}],
}
RULES, SEATS = house_rules(TABLE), (1, 2, 3)


def ended(*down, rules=TABLE):
    """A hand that seat 1 ends. Seat 2 is left with 9 points, and seat 3 with 2."""
    case = {"rules": rules, "drawn": True, "hands": ["4C", "9H", "2S"], "moves": ["1 discard 4C"]}
    melds = [f"{seat}: 5C 5D 5H" for seat in (1, *down)]
    return judge_cases({"case": [case | {"melds": melds}]})[0].position


def after(*hands):
    standing = Standing((0, 0, 0))
    for hand in hands:
        standing = standing.after(hand)
    return standing


def test_whoever_was_not_down_is_dealt_the_same_deal_again():
    deals = after(ended(2)).deals(RULES, SEATS)
    assert deals == {1: 2, 2: 2, 3: 1}
    assert engine.receivers(RULES, deals, dealer=2) == [3, 1, 2] * 4 + [1, 2] * 2


def test_the_game_ends_when_someone_is_down_in_the_last_deal_and_the_furthest_on_wins():
    assert not after(ended(2)).is_final(RULES, SEATS)
    last = after(ended(2), ended(2))
    assert last.is_final(RULES, SEATS) and last.winners(RULES, SEATS) == (1,)
    assert last.scores == (0, 18, 4) and last.winners(RULES, (2, 3)) == (2,)


def test_a_latecomer_starts_with_whoever_is_furthest_behind():
    standing = after(ended(2)).with_latecomer(SEATS, RULES)
    assert standing.record(4) == standing.record(3) == (2, 0)


def test_a_seat_that_went_down_and_left_has_not_made_its_contract():
    assert after(engine.leave(ended(2), [2])).caught_up(2, RULES, {}).record(2) == (2, 0)


def test_the_winner_deals_unless_the_hand_was_blocked_or_they_have_left():
    won = ended(rules={"based_on": "basic", "next_dealer": "winner"})
    assert engine.next_dealer(won, 2, SEATS) == 1
    assert engine.next_dealer(replace(won, went_out=None), 2, SEATS) == 3
    assert engine.next_dealer(won, 2, (2, 3)) == 3
    assert engine.next_dealer(ended(rules="basic"), 2, SEATS) == 3

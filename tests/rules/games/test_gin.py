import csv
import random
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace

from p2p_rummy import IllegalMove, View, load_bot, load_rules, parse_cards, parse_move, play_game
from p2p_rummy.errors import RulesError
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import PACK, spell
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.playable import check_rules, check_table, table_sizes
from p2p_rummy.rules.position import Phase
from p2p_rummy.rules.scoring import hand_points

TABLE = Path(__file__).with_name("gin-endings.tsv").read_text()
ENDINGS = list(csv.DictReader(TABLE.splitlines(), delimiter="\t"))
MELDS = "4S 5S 6S, 7C 7D 7H, JD QD KD"
TEN = "4S 5S 6S 7C 7D 7H JD QD KD 5D"  # Beside those melds, this hand has a deadwood of 5.
LOSES = "7S 8S 10D 2H 3H 4H AC AS 9H 6D"  # This hand has 17 left after laying off.
TIES = "7S 8S 10D 9D 2H 3H 4H AC AS 3D"  # This one has 5.
KNOCK = f"knock 8C with {MELDS}"


def ruling(*moves, **changes):
    case = {"rules": "gin", "hands": [TEN, LOSES], "discards": "KC", "stock": "8C 9C JC QC"}
    return judge_cases({"case": [case | changes | {"moves": list(moves)}]})[0]


def view_after(*moves, seat=1, **changes):
    result = ruling(*moves, **changes)
    assert not result.refused, result.reason
    return View(seat, result.position, PACK, result.scores)


def is_meld(cards):
    ranks = sorted(card.rank for card in cards)
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return ranks[0] == ranks[-1] or (in_a_row and len({card.suit for card in cards}) == 1)


def deadwood_search(hand):
    """Return a function that finds the least deadwood of any part of the hand, by trying all."""
    melds = [set(c) for size in (3, 4, 5) for c in combinations(hand, size) if is_meld(c)]

    @cache
    def least(cards):
        unmelded = sum(min(card.rank, 10) for card in cards)
        return min([unmelded, *(least(cards - meld) for meld in melds if meld <= cards)])

    return least


def test_the_table_has_all_its_endings():
    assert len(ENDINGS) == 150


@pytest.mark.parametrize("row", ENDINGS, ids=range(2, len(ENDINGS) + 2))
def test_an_ending_scores_as_its_line_of_the_table_says(row):
    melds = row["knocker_melds"].replace(" |", ",")
    held = f"{melds.replace(',', '')} {row['knocker_unmelded'].strip('-')}"
    thrown = min(set(PACK) - set(parse_cards(f"{held} {row['defender']}")))
    hands = [f"{held} {thrown}", row["defender"]]
    result = ruling(
        f"1 knock {thrown} with {melds}", hands=hands, drawn=True, discards="", stock=""
    )
    points = int(row["points"])
    assert (
        result.as_json()["points"] == {"knocker": [points, 0], "defender": [0, points]}[row["to"]]
    )


@pytest.mark.parametrize("limit", [0, 4, 10])
def test_the_knocks_on_offer_are_those_that_a_full_search_finds(limit):
    rng, with_a_knock = random.Random(limit), 0
    rules = house_rules({"based_on": "gin", "knock_limit": limit})
    start = replace(view_after().position, rules=rules)
    for _ in range(80):
        # Cards from a few neighbouring ranks make melds that compete for the same card.
        low = rng.choice([1, 1, 3, 5, 9])
        *hand, new = rng.sample([card for card in PACK if low <= card.rank < low + 5], 11)
        is_taken = rng.random() < 0.5
        pile = {"discards": (new,)} if is_taken else {"stock": (new, *start.stock)}
        position = replace(start, hands={1: tuple(hand), 2: tuple(range(10))}, **pile)
        position = engine.play(position, 1, parse_move("take" if is_taken else "draw"))
        view = View(1, engine.settle(position, tuple), PACK, (0, 0))
        least = deadwood_search(view.hand)
        left = {c: least(frozenset(view.hand) - {c}) for c in (hand if is_taken else view.hand)}
        offered = {move.card: rules.worth(view.after(move).hand) for move in view.offers}
        assert offered == {c: n for c, n in left.items() if n <= limit}, spell(view.hand)
        with_a_knock += bool(offered)
    assert 5 <= with_a_knock <= 75


def test_a_knock_is_offered_where_the_best_melds_of_eleven_cards_hide_it():
    view = view_after(hands=["4S 6S 7S AC 7C 6D 7D 5H 6H 7H 8H", "KS"], drawn=True)
    assert "8H" in {str(move.card) for move in view.offers}


@pytest.mark.parametrize(("bonus", "is_offered"), [(0, False), (31, True)])
def test_big_gin_is_offered_only_where_it_is_played(bonus, is_offered):
    rules = {"based_on": "gin", "big_gin_bonus": bonus}
    view = view_after(rules=rules, hands=[TEN.replace("5D", "2S 3S"), LOSES], drawn=True)
    assert any(move.card is None for move in view.offers) == is_offered


@pytest.mark.parametrize(
    "refused",
    ["knock 8C", "knock 8C with 4S 5S 6S", f"knock KH with {MELDS}", f"knock with {MELDS}"],
)
def test_a_refused_knock_leaves_the_hand_to_be_played(refused):
    assert ruling("1 draw", f"1 {refused}").position == ruling("1 draw").position
    view = view_after("1 draw")
    with pytest.raises(IllegalMove):
        view.after(parse_move(refused))
    assert view.allows(parse_move("discard 8C"))
    assert hand_points(view.after(parse_move(KNOCK)).position) == {1: 12, 2: 0}


def test_a_knock_that_melds_its_own_discard_is_not_told_that_the_card_is_missing():
    result = ruling("1 draw", f"1 knock KD with {MELDS}")
    assert result.refused == 2
    assert "don't have KD" not in str(result.reason)


def test_two_players_who_only_take_end_the_hand_after_thirty_rounds():
    position, turns = view_after().position, 0
    while position.phase is not Phase.OVER and turns < 100:
        seat, turns = position.turn, turns + 1
        discard = parse_move(f"discard {position.cards(seat)[0]}")
        position = engine.play(engine.play(position, seat, parse_move("take")), seat, discard)
    assert turns == 60
    assert hand_points(position) == {1: 0, 2: 0}
    assert engine.next_dealer(position, 2, [1, 2]) == 2


@pytest.mark.parametrize(
    ("rules", "before", "winners"),
    [("gin", 74, None), ("gin", 75, [2]), ("oklahoma", 124, None), ("oklahoma", 125, [2])],
)
def test_an_undercut_ends_the_game_only_at_the_target(rules, before, winners):
    result = ruling("1 draw", f"1 {KNOCK}", rules=rules, hands=[TEN, TIES], scores=[99, before])
    assert result.as_json()["scores"] == [99, before + 25]
    assert result.as_json()["winners"] == winners


@pytest.mark.parametrize("dealer", [1, 2])
@pytest.mark.parametrize(("defender", "winner"), [(LOSES, 1), (TIES, 2)])
@pytest.mark.parametrize("value", ["left", "winner", "loser"])
def test_the_next_dealer_follows_from_who_won_and_not_who_knocked(value, defender, winner, dealer):
    rules = {"based_on": "gin", "next_dealer": value}
    last = view_after("1 draw", f"1 {KNOCK}", rules=rules, hands=[TEN, defender]).position
    expected = {"left": 3 - dealer, "winner": winner, "loser": 3 - winner}[value]
    assert engine.next_dealer(last, dealer, [1, 2]) == expected


@pytest.mark.parametrize("dealer", [1, 2])
@pytest.mark.parametrize("value", ["left", "winner", "loser"])
def test_the_same_player_deals_again_after_a_void_hand(value, dealer):
    rules = {"based_on": "gin", "next_dealer": value}
    last = view_after("1 draw", "1 discard 8C", rules=rules, stock="8C 9C JC").position
    assert last.phase is Phase.OVER
    assert engine.next_dealer(last, dealer, [1, 2]) == dealer


@pytest.mark.parametrize("dealer", [1, 2])
def test_a_deal_offers_the_upcard_first_to_the_player_who_did_not_deal(dealer):
    position = engine.deal_hand(load_rules("gin"), 1, {1: 1, 2: 1}, dealer, PACK)
    view = View(3 - dealer, position, PACK, (0, 0))
    assert (view.phase, view.turn, view.stock_size) == ("upcard", 3 - dealer, 31)
    assert (view.held(1), view.held(2)) == (10, 10)


@pytest.mark.parametrize(
    ("moves", "seat", "phase", "allowed"),
    [
        ([], 1, "upcard", ["take", "pass"]),
        (["1 pass"], 2, "upcard", ["take", "pass"]),
        (["1 pass", "2 pass"], 1, "draw", ["draw"]),
        (["1 take"], 1, "play", []),
        (["1 take", "1 discard 5D"], 2, "draw", ["draw", "take"]),
        (["1 pass", "2 take", "2 discard 9H"], 1, "draw", ["draw", "take"]),
    ],
)
def test_a_view_follows_the_offer_of_the_first_upcard(moves, seat, phase, allowed):
    view = view_after(*moves, seat=seat, opening=True)
    assert (view.phase, view.turn) == (phase, seat)
    starts = ("draw", "take", "pass", "mayi", "allow")
    assert [text for text in starts if view.allows(parse_move(text))] == allowed


@pytest.mark.parametrize(
    ("rules", "upcard", "limit"),
    [
        ("gin", "AH", 10),
        ({"based_on": "gin", "knock_limit": 0}, "QH", 0),
        ("oklahoma", "AH", 0),
        ("oklahoma", "2D", 2),
        ("oklahoma", "10H", 10),
        ("oklahoma", "KH", 10),
        *((name, "2D", None) for name in ("basic", "contract", "500", "romme", "kalooki")),
    ],
)
def test_a_view_has_the_knock_limit_of_this_hand(rules, upcard, limit):
    assert view_after(rules=rules, upcard=upcard).knock_limit == limit


def test_a_view_lists_what_each_seat_took_and_threw_with_the_knocks_discard():
    moves = "1 pass", "2 take", "2 discard 9H", "1 take", "1 discard 5D", "2 draw", "2 discard KC"
    view = view_after(*moves, "1 draw", f"1 knock 9H with {MELDS}", opening=True)
    assert (spell(view.took(1)), spell(view.threw(1))) == ("9H", "5D 9H")
    assert (spell(view.took(2)), spell(view.threw(2))) == ("KC", "9H KC")


@pytest.mark.parametrize(
    "text",
    ["pass", "take", "knock 9D", "knock 9D with 4S 5S 6S, 7C 7D 7H", f"knock with 2S 3S {MELDS}"],
)
def test_a_move_of_gin_is_written_as_it_was_read(text):
    assert str(parse_move(text)) == text
    assert parse_move(f" {text.swapcase()} ") == parse_move(text)


@pytest.mark.parametrize(
    "text", ["knock", "knock with", "knock 9D with", "knock 9D 8D", "knock 9D 4S 5S 6S"]
)
def test_half_a_knock_is_answered_with_an_example(text):
    with pytest.raises(ValueError, match="knock 9D with"):
        parse_move(text)


@pytest.mark.parametrize("levels", [("easy", "steady"), ("steady", "easy")])
@pytest.mark.parametrize("preset", ["gin", "oklahoma"])
def test_bots_play_a_short_game_of_gin_to_its_target(preset, levels):
    rules = house_rules({"based_on": preset, "target_score": 30})
    outcome = play_game([load_bot(level) for level in levels], rules, seed=1)
    (winner,) = outcome.winners
    assert outcome.scores[winner - 1] >= 30 > outcome.scores[2 - winner] >= 0


@pytest.mark.parametrize("preset", ["gin", "oklahoma"])
def test_a_third_seat_at_gin_is_refused(preset, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(f'based_on = "{preset}"\nname = "Our Gin"\n')
    for rules in (load_rules(path), replace(load_rules(preset), name="Our Gin")):
        check_rules(rules)
        assert table_sizes(rules) == [2]
        with pytest.raises(RulesError, match="Our Gin is for 2 players, not 3"):
            check_table(rules, 3)
        with pytest.raises(RulesError, match="Our Gin is for 2 players, not 3"):
            play_game([load_bot("easy") for _ in range(3)], rules)
    with pytest.raises(RulesError, match="is for 2 players, not 3"):
        ruling(rules=preset, hands=[TEN, LOSES, "KS"])

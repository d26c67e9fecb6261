import pytest
from msgspec.structs import replace

from p2p_rummy import View, load_bot, load_rules, parse_move, play_game
from p2p_rummy.bots.arena import play_hands
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import PACK, spell
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.position import Phase
from p2p_rummy.rules.scoring import hand_points

LEVELS = ["easy", "steady"]
# Seat 1 can lay off 4S, 8S, 9S and JC, which count 31.
FOUR_LAY_OFFS = {
    "hands": ["8S 9S 4S 5D JC KH 2D", "6C 3H"],
    "melds": ["2: 5S 6S 7S", "2: JS JH JD"],
    "drawn": True,
}


def ruling(*moves, **changes):
    case = {
        "rules": "500",
        "hands": ["8H 9H 4D", "10H 6C"],
        "discards": "KC 7H 2S QS",
        "stock": "2C 3D 8C",
    }
    return judge_cases({"case": [case | changes | {"moves": list(moves)}]})[0]


def view_after(*moves, **changes):
    result = ruling(*moves, **changes)
    assert not result.refused, result.reason
    return View(1, result.position, PACK, result.scores)


def after_the_turn_of(level, view):
    bot = load_bot(level)
    for _ in range(20):
        view = view.after(bot.move(view))
        if view.turn != view.seat or view.position.phase is Phase.OVER:
            return view
    raise AssertionError("The bot's turn does not end.")


@pytest.mark.parametrize(
    ("players", "cards", "packs"), [(2, 13, 1), (3, 7, 1), (4, 7, 1), (5, 7, 2), (8, 7, 2)]
)
def test_the_deal_of_500_depends_on_the_players(players, cards, packs):
    setup = load_rules("500").setup(players, 1)
    assert (setup.cards, sorted(setup.deck)) == (cards, sorted(PACK * packs))


def test_a_view_counts_a_card_for_whoever_laid_it():
    moves = ["1 take 3 down 7H 8H 9H", "1 discard QS", "2 draw", "2 add 10H to 1"]
    views = [view_after(*moves[:made]) for made in (0, 1, 4)]
    assert [(view.laid(1), view.laid(2)) for view in views] == [(0, 0), (24, 0), (24, 10)]


def test_a_view_counts_an_ace_by_where_it_lies():
    melds = ["1: AS 2S 3S", "2: QD KD AD", "2: 2H 3H 4H"]
    view = view_after("1 add AH to 3", hands=["AH 4D", "6C"], melds=melds, drawn=True)
    assert (view.laid(1), view.laid(2)) == (6 + 1, 35 + 9)


def test_a_view_lists_every_card_of_a_deep_take():
    view = view_after("1 take 3 down 7H 8H 9H", "1 discard QS", "2 take", "2 discard 6C")
    assert (spell(view.took(1)), spell(view.threw(1))) == ("7H 2S QS", "QS")
    assert (spell(view.took(2)), spell(view.threw(2))) == ("QS", "6C")


@pytest.mark.parametrize(
    "move", ["take 5 down 7H 8H 9H", "take 4 down 7H 8H 9H", "take 3 add 7H to 1", "pass"]
)
def test_a_refused_start_of_a_turn_changes_nothing(move):
    result = ruling(f"1 {move}")
    assert result.refused == 1
    assert result.position == ruling().position


@pytest.mark.parametrize(
    ("before", "after", "winners"),
    [
        ([475, 0], [499, -16], None),
        ([476, 516], [500, 500], None),
        ([576, 616], [600, 600], None),
        ([477, 516], [501, 500], [1]),
        ([476, 517], [500, 501], [2]),
        ([0, 510], [24, 494], None),
    ],
)
def test_500_ends_only_with_one_player_ahead_at_the_target(before, after, winners):
    result = ruling("1 down 7H 8H 9H", hands=["7H 8H 9H", "10H 6C"], drawn=True, scores=before)
    assert (result.as_json()["scores"], result.as_json()["winners"]) == (after, winners)


@pytest.mark.parametrize(
    ("hand", "move", "drawn"),
    [
        ("7D 8D 9D", "down 7D 8D 9D", True),
        ("JS", "add JS to 1", True),
        ("QD QH", "take 1 down QS QD QH", False),
        ("JS", "take 1 add JS QS to 1", False),
    ],
)
def test_laying_the_last_card_ends_the_hand(hand, move, drawn):
    last = view_after(f"1 {move}", hands=[hand, "6C"], melds=["2: 8S 9S 10S"], drawn=drawn).position
    assert (last.phase, last.went_out, engine.to_move(last)) == (Phase.OVER, 1, ())


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_that_melds_its_last_card_is_out(level):
    view = after_the_turn_of(level, view_after(hands=["7D 8D 9D", "6C"], drawn=True))
    assert hand_points(view.position) == {1: 24, 2: -6}


@pytest.mark.parametrize(("level", "how_often"), [("easy", any), ("steady", all)])
def test_a_bot_lays_off_four_cards_in_one_turn(level, how_often):
    """The easy bot overlooks some lay-offs on purpose. Which ones depends on the stock's size."""
    clubs = [card for card in PACK if card.suit == "C" and card.rank not in (6, 11, 13)]
    views = [
        view_after(**FOUR_LAY_OFFS, discards="KC", stock=spell(clubs[:size]))
        for size in range(1, len(clubs) + 1)
    ]
    assert how_often(after_the_turn_of(level, view).laid(1) == 31 for view in views)


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_lays_off_once_the_hand_drags(level):
    view = view_after(**FOUR_LAY_OFFS)
    view = View(1, replace(view.position, idle_turns=40), PACK, view.scores)
    assert after_the_turn_of(level, view).laid(1) > 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_passes_when_the_stock_is_empty_and_nothing_can_be_laid(level):
    assert str(load_bot(level).move(view_after(hands=["9C 4D", "6C"], stock=""))) == "pass"


@pytest.mark.parametrize(
    "text",
    [
        "take 3 down 7H 8H 9H",
        "take 3 add 8H 9H to 2",
        "take 1 add JK=7H to 12",
        "take 12 down 7H 8H 9H, QS QD QH",
    ],
)
def test_a_take_that_lays_is_written_as_it_was_read(text):
    assert str(parse_move(text)) == text
    assert parse_move(f" {text.swapcase()} ") == parse_move(text)


@pytest.mark.parametrize(
    "text", ["take 3", "take 0 down 7H 8H 9H", "take down 7H 8H 9H", "take 3 add 8H", "take 3 down"]
)
def test_half_a_take_is_answered_with_an_example(text):
    with pytest.raises(ValueError, match="Write it like this: take"):
        parse_move(text)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_bots_play_a_short_game_of_500_to_one_winner(players):
    rules = house_rules({"based_on": "500", "target_score": 100})
    outcome = play_game([load_bot(LEVELS[seat % 2]) for seat in range(players)], rules, seed=1)
    (winner,) = outcome.winners
    second, first = sorted(outcome.scores)[-2:]
    assert outcome.scores[winner - 1] == first >= 100
    assert first > second


def test_every_card_on_the_table_scores_for_exactly_one_player():
    rules = house_rules({"based_on": "500", "target_score": 150})
    for last, _ in play_hands([load_bot(level) for level in (*LEVELS, "steady")], rules, seed=2):
        low_aces = sum(meld.kind == "run" and meld.cards[0].card.rank == 1 for meld in last.melds)
        laid = rules.worth(laid.card for meld in last.melds for laid in meld.cards) - 14 * low_aces
        held = rules.worth(card for seat in last.hands for card in last.cards(seat))
        assert sum(hand_points(last).values()) == laid - held

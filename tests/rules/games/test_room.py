"""What a game may have that no shipped one uses, each tried with a game made up for the purpose."""

import pytest

from p2p_rummy import IllegalMove, View, load_bot, parse_cards, parse_move
from p2p_rummy.bots.arena import play_hands
from p2p_rummy.rules import engine, events
from p2p_rummy.rules.cards import PACK
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.games.basic import BasicRummy, OwnHand
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.moves import Discard, Draw, Pass
from p2p_rummy.rules.parts import dropping, reserves
from p2p_rummy.rules.position import Phase, clockwise
from p2p_rummy.rules.refusals import HasDropped
from p2p_rummy.rules.scoring import Standing, hand_points

FOUR = dict.fromkeys((1, 2, 3, 4), 1)


@pytest.fixture
def playing(monkeypatch):
    """Let a made-up game stand in for basic Rummy, and return the table of its rules."""

    def install(game, **keys):
        monkeypatch.setitem(PRESETS, "basic", game)
        # The name keeps these rules apart from any that were cached for the real game.
        return {"based_on": "basic", "name": game.__name__, **keys}

    return install


def after(position, *moves):
    for move in moves:
        position = engine.settle(engine.play(position, position.turn, move), tuple)
    return position


def judged(rules, **case):
    return judge_cases({"case": [{"rules": rules, **case}]})[0]


class Pairs(BasicRummy):
    def sides(self, seats):
        return (1, 3), (2, 4)

    def is_over(self, hands, records):
        second, first = sorted(record.score for record in records)
        return first >= self.rules.target_score and first > second


GOING_OUT = {
    "hands": ["4H 5H 6H 3S", "KS", "2C", "9D"],
    "drawn": True,
    "moves": ["1 down 4-6H", "1 discard 3S"],
}


def test_partners_have_one_total_and_win_together(playing):
    ruling = judged(playing(Pairs), scores=[90, 50, 90, 50], **GOING_OUT).as_json()
    assert ruling["points"] == [21, 0, 21, 0]
    assert (ruling["scores"], ruling["winners"]) == ([111, 50, 111, 50], [1, 3])


def test_a_side_opens_once_for_both_partners(playing):
    case = {"hands": ["7S", "7H 2D", "7H 2D", "9D"], "melds": ["1: 4-6H"], "drawn": True}
    rules = playing(Pairs, opening_points=30)
    assert not judged(rules, turn=3, moves=["3 add 7H to 1"], **case).refused
    assert judged(rules, turn=2, moves=["2 add 7H to 1"], **case).refused


def test_a_side_plays_on_one_short_and_the_game_ends_when_only_one_side_is_left(playing):
    rules = house_rules(playing(Pairs))
    assert engine.deal_hand(rules, 2, {1: 1, 2: 1}, 1, PACK, seats=4).side_of(2) == (2, 4)
    end = engine.leave(judged(playing(Pairs), **GOING_OUT).position, [3])
    standing = Standing((0,) * 4).after(end)
    assert standing.scores == (19, 0, 19, 0)
    assert not standing.is_final(rules, [1, 2]) and standing.is_final(rules, [2, 4])


class Footed(BasicRummy):
    def dealt(self, position):
        return reserves.set_aside(position, 3)

    def play(self, position, seat, move):
        if isinstance(move, Pass):
            return reserves.pick_up(position, seat)
        return super().play(position, seat, move)


def face_down(rules):
    deck = list(range(len(PACK)))
    deck[len(engine.receivers(rules, {1: 1, 2: 1, 3: 1}, 3))] = PACK[0]
    return engine.deal_hand(rules, 1, {1: 1, 2: 1, 3: 1}, 3, deck)


def test_a_reserve_is_shown_to_nobody_in_the_deal_and_is_delivered_like_a_draw(playing):
    rules = house_rules(playing(Footed))
    start = face_down(rules)
    foot, unmasked = start.reserves[1], len(engine.receivers(rules, start.deals, 3))
    assert len(foot) == 3 and min(foot) > unmasked and set(foot).isdisjoint(start.stock)
    owed = engine.play(start, 1, Pass())
    assert (owed.phase, owed.owed, owed.stock[:3]) == (Phase.DELIVER, (1, 1, 1), foot)
    picked_up = engine.settle(owed, tuple)
    assert picked_up.hands[1] == start.hands[1] + foot and picked_up.stock == start.stock
    assert (picked_up.phase, list(picked_up.reserves)) == (Phase.DRAW, [2, 3])
    assert picked_up.history[1:] == (events.PickedUpReserve(1),)
    assert after(picked_up, Draw()).history[-1] == events.Drew(1)


def test_a_reserve_goes_under_the_stock_with_its_owner_and_can_be_turned_up(playing):
    start = face_down(house_rules(playing(Footed)))
    left = engine.leave(start, [2])
    assert left.stock == start.stock + start.hands[2] + start.reserves[2] and 2 not in left.reserves
    shown = engine.turn_up(start, dict(enumerate(PACK)))
    assert shown.reserves[3] == tuple(PACK[slot] for slot in start.reserves[3])


class Rising(BasicRummy):
    """It deals two cards more in each hand, from the dealer on, and the wild rank rises too."""

    def receivers(self, deals, dealer):
        return clockwise(deals, dealer - 1) * (3 + 2 * deals[dealer])

    def wild_ranks(self, position):
        return (position.hand + 2,)


@pytest.mark.parametrize(("deal", "is_refused"), [(1, False), (2, True)])
def test_a_rank_is_wild_only_in_its_own_hand(playing, deal, is_refused):
    case = {"hands": ["9H 9S 3C 2D", "KS"], "drawn": True, "moves": ["1 down 9H 9S 3C=9C"]}
    assert bool(judged(playing(Rising), deal=deal, **case).refused) == is_refused


def test_bots_play_by_the_deal_and_the_wilds_of_each_hand(playing):
    rules, firsts = house_rules(playing(Rising, target_score=1000)), {}

    class Noting:
        def move(self, view):
            firsts.setdefault(view.position.hand, (len(view.hand), view.position.rules.wild_ranks))
            return load_bot("steady").move(view)

    hands = play_hands([Noting(), Noting()], rules, seed=1)
    ends = [next(hands)[0] for _ in range(3)]
    assert firsts == {1: (5, (3,)), 2: (7, (4,)), 3: (9, (5,))}
    wilds = [(end.hand, c.card.rank) for end in ends for m in end.melds for c in m.cards if c.wild]
    assert wilds and all(rank == hand + 2 for hand, rank in wilds)


class Droppable(OwnHand):
    @classmethod
    def playing(cls, rules):
        return cls(rules)

    def play(self, position, seat, move):
        if isinstance(move, Pass) and position.phase is Phase.DRAW:
            return dropping.drop(position)
        return super().play(position, seat, move)

    def points(self, position):
        return super().points(position) | dict.fromkeys(position.dropped, 20)


def test_a_seat_that_has_dropped_keeps_its_cards_has_no_turn_and_is_not_asked(playing):
    start = engine.deal_hand(house_rules(playing(Droppable, may_i=True)), 1, FOUR, 4, PACK)
    position = after(start, Pass())
    assert position.hands == start.hands and position.stock == start.stock
    assert View(4, position, PACK, ()).others == (2, 3)
    assert engine.to_move(after(position, Draw())) == (3, 4)
    with pytest.raises(IllegalMove) as refusal:
        engine.play(after(position, Draw()), 1, parse_move("mayi"))
    assert refusal.value.args == (HasDropped(),)
    for _ in range(3):
        card = position.cards(position.turn)[0]
        position = after(position, parse_move("take"), Discard(card))
    assert position.turn == 2


def test_the_last_seat_that_has_not_dropped_wins_the_hand(playing):
    start = engine.deal_hand(house_rules(playing(Droppable)), 1, FOUR, 4, PACK)
    assert hand_points(after(start, Pass(), Pass(), Pass())) == {1: 20, 2: 20, 3: 20, 4: 0}
    assert engine.leave(after(start, Pass(), Pass()), [4]).went_out == 3


def test_gin_keeps_its_own_state_until_the_first_card_is_drawn():
    start = engine.deal_hand(house_rules({"based_on": "gin"}), 1, {1: 1, 2: 1}, 2, PACK)
    passed = after(start, Pass(), Pass())
    assert passed.own and not passed.answers
    assert after(passed, Draw(), Discard(*parse_cards("AC"))).own is None

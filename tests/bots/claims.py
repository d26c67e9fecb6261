"""A check for each claim that a reason can make. None of them uses the coach's own workings.

Each check asks whether the claim's *words* are true of the position and of the advised move. It
finds out by making moves in the engine, or by trying every way to meld a few cards.
"""

import math
from collections import Counter
from functools import cached_property
from itertools import combinations, filterfalse

from msgspec.structs import astuple, replace

from p2p_rummy.bots.coach.claims import gin, hand, players, points, turn
from p2p_rummy.bots.judgement.games import judgement_of
from p2p_rummy.bots.sharp import Sharp
from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import PACK, Laid
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.events import Discarded
from p2p_rummy.rules.melds import face_values, table_meld
from p2p_rummy.rules.moves import Add, Discard, MayI, Swap, Take
from p2p_rummy.rules.position import Phase
from p2p_rummy.rules.search.contract import contract_progress
from tests.rules.brute_force import least_deadwood, less, melds_of

CHECKS = {}


def checks(kind):
    return lambda check: CHECKS.setdefault(kind, check)


class Seen:
    """What the player sees, and the move that they are advised to make."""

    def __init__(self, view, move):
        self.view, self.move, self.position = view, move, view.position
        self.rules, self.packs, self.hand = view.position.rules, view.position.packs, view.hand
        self.thrown = move.card if isinstance(move, Discard) else None
        self.kept = less(self.hand, move.from_hand)
        self.with_top = (*self.hand, view.top)
        self.is_building = bool(self.position.contract_to_make(view.seat))

    @cached_property
    def out(self):
        known = [card for seat in self.position.hands for card in self.position.cards(seat)]
        laid = [item.card for meld in self.position.melds for item in meld.cards]
        return Counter(less(self.view.deck, [*known, *laid, *self.position.discards]))

    @cached_property
    def turn(self):
        """The views and the moves of one who follows the hints to the end of the turn."""
        views, moves = [self.view.after(self.move)], [self.move]
        while views[-1].phase == "play" and views[-1].turn == self.view.seat:
            moves.append(Sharp().move(views[-1]))
            views.append(views[-1].after(moves[-1]))
        return views, moves

    def cards_in(self, role):
        """Return the cards that a claim in this role may speak of. The move must suit the role."""
        takes = isinstance(self.move, Take | MayI)
        leaves = self.view.phase != "play" and not takes
        suits = {"gains": not leaves, "waits": leaves, "forgoes": leaves}.get(role, self.thrown)
        assert suits, "the move does not do that"
        if role == "keeps":
            return self.kept
        return self.with_top if takes or role == "forgoes" else self.hand

    def still_out(self, cards):
        return sum(self.out[card] for card in set(cards))

    def is_meld(self, cards, kind=None):
        melds = melds_of(tuple(sorted(cards)), self.rules, self.packs)
        return any(kind in (None, meld.kind) for meld in melds)

    def belong_together(self, cards, kind, size):
        """Tell whether natural cards could all lie in one meld of this kind and size."""
        if kind == "set":
            repeats = len(set(cards)) < len(cards) and self.rules.each_suit_once(self.packs)
            return len({card.rank for card in cards}) == 1 and not repeats
        ranks = {card.rank for card in cards}
        if len({card.suit for card in cards}) > 1 or len(ranks) < len(cards):
            return False
        return any(ranks <= {(at - 1) % 13 + 1 for at in span} for span in self.rules.spans(size))

    def missing(self, cards):
        contract = self.position.contract_to_make(self.view.seat)
        return contract_progress(cards, self.rules, contract, self.packs).missing

    def deadwood(self, cards):
        return least_deadwood(tuple(sorted(cards)), self.rules, self.packs)

    def could_play(self, seat, card, moves, position=None, is_down=False):
        """Tell whether the seat could make any of the moves, in a turn with that card in hand."""
        position = position or self.position
        position = replace(
            position,
            hands={**position.hands, seat: (card, *PACK[:3])},
            owners=position.owners + (seat,) * is_down,
            turn=seat,
            phase=Phase.PLAY,
            just_down=False,
            freed=0,
        )
        return any(is_legal(position, seat, move) for move in moves)

    def lay_offs(self, card, meld):
        faces = PACK if self.rules.is_wild(card) else [card]
        return [Add((Laid(card, face),), meld) for face in faces]

    def fits(self, card, position=None):
        position = position or self.position
        adds = [add for n in range(len(position.melds)) for add in self.lay_offs(card, n + 1)]
        return self.could_play(self.view.seat, card, adds, position, is_down=True)


def is_legal(position, seat, move):
    try:
        engine.play(position, seat, move)
    except IllegalMove:
        return False
    return True


def holds(cards, some):
    return not less(some, cards)


def are_akin(one, other):
    return one.rank == other.rank or (one.suit == other.suit and abs(one.rank - other.rank) <= 2)


# Claims about the hand.


@checks(hand.Start)
def _(claim, seen):
    assert holds(seen.cards_in(claim.role), claim.cards) and 1 < len(claim.cards) < claim.size
    assert claim.role != "breaks" or seen.thrown in claim.cards
    assert claim.role not in ("gains", "forgoes") or seen.view.top in claim.cards
    assert claim.wanted and claim.still_out == seen.still_out(claim.wanted)
    for card in claim.wanted:
        assert seen.belong_together((*claim.cards, card), claim.kind, claim.size)
        assert len(claim.cards) + 1 < claim.size or seen.is_meld((*claim.cards, card), claim.kind)
    if len(claim.cards) + 1 == claim.size:
        naturals = [c for c in less(seen.view.deck, claim.cards) if not seen.rules.is_wild(c)]
        others = set(naturals) - set(claim.wanted)
        assert not any(seen.is_meld((*claim.cards, card), claim.kind) for card in others)


@checks(hand.InAMeld)
def _(claim, seen):
    assert holds(seen.cards_in(claim.role), claim.cards) and seen.is_meld(claim.cards, claim.kind)
    assert claim.role != "gains" or seen.view.top in claim.cards


@checks(hand.Fits)
def _(claim, seen):
    seat, card = seen.view.seat, claim.card
    assert card in seen.cards_in(claim.role)
    moves = [Swap(card, claim.meld)] if claim.frees_a_wild else seen.lay_offs(card, claim.meld)
    if claim.frees_a_wild and seen.view.phase == "play" and seen.view.allows(moves[0]):
        return
    assert seen.could_play(seat, card, moves, is_down=claim.must_wait)
    assert not (claim.must_wait and seen.could_play(seat, card, moves))


@checks(hand.Wild)
def _(claim, seen):
    assert claim.card in seen.cards_in(claim.role) and seen.rules.is_wild(claim.card)


@checks(hand.Loose)
def _(claim, seen):
    cards = seen.hand if seen.thrown else seen.with_top
    assert claim.card == (seen.thrown or seen.view.top) and not seen.rules.is_wild(claim.card)
    assert holds(cards, (claim.card, *claim.melded)) and not seen.deadwood(claim.melded)
    if len(claim.kinds) == 1:
        assert {kind for kind, _ in seen.view.contract} == set(claim.kinds) and seen.is_building
    for other in filterfalse(seen.rules.is_wild, less(cards, (claim.card, *claim.melded))):
        assert not any(seen.belong_together((claim.card, other), kind, 3) for kind in claim.kinds)


@checks(hand.FitsNothing)
def _(claim, seen):
    assert claim.card == (seen.thrown or seen.view.top) and not seen.fits(claim.card)
    assert not seen.rules.further_melds and not seen.is_building


@checks(hand.Twin)
def _(claim, seen):
    assert claim.card == seen.thrown and claim.card in seen.kept
    only_runs = seen.is_building and all(kind == "run" for kind, _ in seen.view.contract)
    assert only_runs or not seen.belong_together([claim.card] * 2, "set", 3)


@checks(hand.Short)
def _(claim, seen):
    assert seen.thrown and claim.missing == seen.missing(seen.kept) < claim.otherwise
    assert claim.otherwise == seen.missing(less(seen.hand, [claim.other]))


@checks(hand.Nearer)
def _(claim, seen):
    assert astuple(claim) == (seen.view.top, seen.missing(seen.hand), seen.missing(seen.with_top))
    assert (claim.then < claim.now) == isinstance(seen.move, Take | MayI)


@checks(hand.TooFew)
def _(claim, seen):
    needed = seen.rules.cards_to_go_down(seen.position.contract_to_make(seen.view.seat))
    assert 0 < claim.cards == needed - len(seen.hand) - 1 and isinstance(seen.move, MayI)


@checks(hand.WithThePile)
def _(claim, seen):
    assert game_of(seen.rules).pile.is_spread and claim.in_the_pile and holds(seen.kept, claim.own)
    assert holds((*seen.position.discards, seen.thrown), claim.in_the_pile)
    assert seen.is_meld((*claim.own, *claim.in_the_pile))
    assert claim.could_dig_now == (not seen.thrown and bool(seen.view.takes))


@checks(gin.ForGin)
def _(claim, seen):
    kept = less(seen.hand, [claim.without])
    melding = (c for c in PACK if c not in seen.hand and any(are_akin(c, own) for own in kept))
    outs = {c for c in melding if any(not seen.deadwood(less((*kept, c), [x])) for x in kept)}
    assert set(claim.wanted) == {c for c in outs if seen.out[c] or not claim.is_worth_waiting}
    assert claim.still_out == seen.still_out(outs)
    assert claim.is_worth_waiting == (seen.thrown == claim.without)


# Claims about the other players.


@checks(players.Holds)
def _(claim, seen):
    assert claim.seat != seen.view.seat and len(seen.position.hands[claim.seat]) == claim.cards <= 4


@checks(players.Feeds)
def _(claim, seen):
    seat, card = claim.seat, claim.card
    assert seat == seen.view.others[0] and card in seen.hand and seen.position.can_take(seat)
    assert seen.could_play(seat, card, seen.lay_offs(card, claim.meld))
    assert claim.goes_out == (len(seen.position.hands[seat]) == 1)
    assert seen.thrown == (claim.unlike or card) and not (claim.unlike and seen.fits(claim.unlike))


@checks(players.MayWant)
def _(claim, seen):
    assert claim.card in seen.kept and claim.card != seen.thrown and claim.taken
    for card in claim.taken:
        assert card in seen.view.took(claim.seat) and card in seen.position.cards(claim.seat)
        assert are_akin(card, claim.card)


@checks(players.MayNotWant)
def _(claim, seen):
    assert claim.card == seen.thrown and claim.thrown in seen.view.threw(claim.seat)
    assert are_akin(claim.thrown, claim.card) and claim.seat == seen.view.others[0]


@checks(players.Safer)
def _(claim, seen):
    known = [card for seat in seen.view.others for card in seen.position.cards(seat)]
    theirs = sorted(filterfalse(seen.rules.is_wild, [*seen.out.elements(), *known]))

    def pairs_for(card):
        near = [other for other in theirs if other.rank == card.rank or other.suit == card.suit]
        trios = {(card, *pair) for pair in combinations(near, 2)}
        return sum(any(seen.belong_together(t, kind, 3) for kind in ("set", "run")) for t in trios)

    assert claim.card == seen.thrown and claim.other in seen.kept
    assert pairs_for(claim.card) == claim.pairs < claim.other_pairs == pairs_for(claim.other)


@checks(players.Exposes)
def _(claim, seen):
    assert seen.thrown and holds(seen.hand, claim.cards) and claim.wanted
    lays = (option.moves[0] for option in judgement_of(seen.view).options())
    afters = [seen.view.after(move).position for move in lays if move.from_hand == claim.cards]
    assert any(all(seen.fits(card, after) for card in claim.wanted) for after in afters)
    assert not any(map(seen.fits, claim.wanted))
    assert claim.still_out == seen.still_out(claim.wanted)
    if claim.known:
        seat, card = claim.known
        assert card in claim.wanted and card in seen.position.cards(seat)


@checks(players.Buries)
def _(claim, seen):
    assert game_of(seen.rules).pile.is_spread and claim.card in seen.kept and claim.others
    cards = (claim.card, *claim.others)
    assert holds(seen.position.discards, claim.others)
    assert any(seen.belong_together(cards, kind, max(len(cards), 3)) for kind in ("set", "run"))


@checks(players.NobodyIsDown)
def _(claim, seen):
    assert isinstance(seen.move, MayI) and not seen.position.melds
    assert astuple(claim) == (1 + seen.rules.may_i_penalty_cards, seen.missing(seen.hand))


# Claims about points.


@checks(points.Counts)
def _(claim, seen):
    value = seen.rules.value
    assert value(claim.card) == claim.points > claim.other_points == value(claim.other)
    assert seen.turn[1][-1] == Discard(claim.card)
    assert claim.other in seen.kept or (
        isinstance(seen.move, Take) and claim.other == seen.view.top
    )


@checks(gin.LeastDeadwood)
def _(claim, seen):
    assert seen.thrown and seen.deadwood(seen.kept) == claim.points < claim.otherwise
    assert claim.otherwise == seen.deadwood(less(seen.hand, [claim.other]))


@checks(gin.LessDeadwood)
def _(claim, seen):
    assert claim.thrown in seen.turn[1][-1].from_hand and isinstance(seen.move, Take)
    then = seen.deadwood(less(seen.with_top, [claim.thrown]))
    assert seen.deadwood(seen.hand) == claim.now > claim.then == then


@checks(points.Sheds)
def _(claim, seen):
    after, worth = seen.view.after(seen.move), seen.rules.worth
    assert sorted(claim.cards) == sorted(seen.move.from_hand)
    assert 0 < claim.points == worth(seen.hand) - worth(after.hand)


@checks(points.Scores)
def _(claim, seen):
    seat = seen.view.seat
    assert seen.view.points_laid is not None
    assert 0 < claim.points == seen.view.after(seen.move).laid(seat) - seen.view.laid(seat)


@checks(points.Haul)
def _(claim, seen):
    view, seat = seen.view.after(seen.move), seen.view.seat
    assert claim.cards == len(seen.position.discards) - len(view.position.discards) > 1
    for move in view.lays[0]:
        view = view.after(move)
    assert claim.points == view.laid(seat) - seen.view.laid(seat)


@checks(points.Opens)
def _(claim, seen):
    after = seen.view.after(seen.move).position
    melds = after.melds_of(seen.view.seat).values()
    melds = [table_meld(meld.cards, seen.rules, seen.packs) for meld in melds]
    assert not seen.view.is_down(seen.view.seat) and claim.needed == seen.rules.terms.opening.points
    assert claim.points == sum(sum(face_values(m, seen.rules)) for m in melds) >= claim.needed


@checks(points.Burden)
def _(claim, seen):
    assert claim.cards > claim.now == len(seen.hand) and not isinstance(seen.move, Take | MayI)
    assert claim.is_dig == (seen.view.phase != "offer")
    if not claim.is_dig:
        assert claim.cards == claim.now + 1 + seen.rules.may_i_penalty_cards
        return
    ends = []
    for option in judgement_of(seen.view).options()[1:]:
        view = seen.view
        for move in option.moves:
            view = view.after(move)
        ends.append(len(view.hand))
    assert claim.cards in ends


@checks(points.WouldEndTheGame)
def _(claim, seen):
    rules = seen.rules
    bonus = 0 if claim.is_own else rules.going_out_bonus
    assert claim.is_own == (claim.seat == seen.view.seat) == rules.terms.lowest_wins
    assert (claim.total, claim.target) == (seen.view.scores[claim.seat - 1], rules.target_score)
    assert claim.fewer == rules.worth(seen.turn[0][-1].hand) and claim.more < rules.worth(seen.hand)
    assert claim.fewer < claim.target - claim.total - bonus <= claim.more


@checks(points.WouldLoseTheGame)
def _(claim, seen):
    end = seen.view
    for move in seen.view.lays[0]:
        end = end.after(move)
    totals = [end.scores[seat - 1] + end.laid(seat) for seat in (claim.seat, end.seat)]
    assert len(end.hand) < 2 and totals == [claim.theirs, claim.own] and claim.theirs > claim.own


@checks(points.Doubles)
def _(claim, seen):
    laid = sum(len(move.from_hand) for move in seen.view.lays[0] if not isinstance(move, Swap))
    assert seen.rules.all_in_one_turn_doubles and not seen.view.is_down(seen.view.seat)
    assert seen.thrown and claim.left == len(seen.hand) - laid


@checks(gin.MayKnock)
def _(claim, seen):
    knocks = [seen.move] if claim.is_advised else seen.view.offers
    assert claim.deadwood in [seen.rules.worth(seen.view.after(knock).hand) for knock in knocks]
    assert claim.is_advised == (not seen.thrown) and claim.deadwood <= seen.view.knock_limit
    discards = [e for e in seen.position.history if type(e) is Discarded and e.seat == claim.seat]
    assert claim.seat != seen.view.seat and claim.turns == len(discards)


# Claims about the move itself.


def _may_take_in_no_way(seen):
    return not seen.view.allows(Take()) and not seen.view.takes


_PLAIN = {
    turn.CanGoOut: lambda seen: seen.turn[0][-1].position.went_out == seen.view.seat,
    gin.HasGin: lambda seen: not seen.turn[0][-1].hand and seen.view.knock_limit is not None,
    turn.HasTheContract: lambda seen: seen.is_building and seen.turn[0][-1].is_down(seen.view.seat),
    turn.WildIsFreed: lambda seen: seen.position.freed and not seen.view.throwable,
    turn.NothingToTake: lambda seen: not seen.position.discards,
    turn.TakeIsBarred: _may_take_in_no_way,
    turn.TopWouldNotLay: lambda seen: _may_take_in_no_way(seen) and seen.view.top,
    turn.NoOtherCard: lambda seen: (
        [c for c in set(seen.hand) if seen.view.allows(Discard(c))] == [seen.thrown]
    ),
    turn.AllAtOnce: lambda seen: seen.position.contract_of(seen.view.seat).all_at_once,
    gin.WouldBeVoid: lambda seen: seen.view.after(Discard(seen.view.throwable[0])).phase == "over",
}


def _plainly(claim, seen):
    assert _PLAIN[type(claim)](seen)


CHECKS.update(dict.fromkeys(_PLAIN, _plainly))


@checks(turn.Stalling)
def _(claim, seen):
    seats = len(seen.position.hands)
    turns_left = seen.rules.stalemate_rounds * seats - seen.view.idle_turns
    assert claim.rounds == math.ceil(turns_left / seats) and not isinstance(seen.move, Take)


@checks(turn.BuysLeft)
def _(claim, seen):
    seat = seen.view.seat
    assert claim.buys == seen.position.deal_of(seat).buys - seen.position.bought.count(seat)


@checks(turn.Then)
def _(claim, seen):
    views, moves = seen.turn
    assert list(claim.moves) == moves[1:] and holds(views[-1].hand, claim.held)


def _margin(claim, seen):
    """Return by how many average cards the advised move beats the claim's rival."""
    judgement = judgement_of(seen.view)
    assert seen.view.allows(claim.rival) and claim.rival != seen.move
    best, *others = judgement.options()
    rival = next(option for option in others if option.moves[0] == claim.rival)
    return (best.worth - rival.worth) / judgement.unit, rival


@checks(turn.Close)
def _(claim, seen):
    assert abs(_margin(claim, seen)[0]) < 0.1


@checks(turn.OnBalance)
def _(claim, seen):
    margin, rival = _margin(claim, seen)
    assert margin > 0 or rival.is_ruled_out

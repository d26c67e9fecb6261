"""Why one card is thrown, and not another."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.hand import (
    Fits,
    FitsNothing,
    InAMeld,
    Short,
    Start,
    Twin,
    WithThePile,
)
from p2p_rummy.bots.coach.claims.players import Buries, Feeds, MayNotWant, MayWant, Safer
from p2p_rummy.bots.coach.claims.points import Counts
from p2p_rummy.bots.coach.claims.turn import NoOtherCard
from p2p_rummy.bots.coach.deciding import at_the_target, completed, decided_by, threat
from p2p_rummy.bots.coach.uses import Uses, goes_with, strength, without
from p2p_rummy.bots.judgement.features import Factor
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of

_THROWS_RECALLED = 4
_CLEARLY_FEWER = 2 / 3

# It returns facts by which the hand would cost less without the first card than without the second.
Cheaper = Callable[[Uses, Card, Card], list[Claim]]


def why_discard(
    judgement: Judgement, uses: Uses, best: Option, rivals: Sequence[Option], cheaper: Cheaper
) -> list[Claim]:
    """Say why `best` is better than the rivals. All of them are plain discards."""
    card, view = _thrown(best), uses.view
    if not rivals:
        return [NoOtherCard()] if len(view.throwable) == 1 else [*_useless(uses, card)]

    def facts(factor: Factor, rival: Option) -> Sequence[Claim]:
        other = _thrown(rival)
        if factor == "score":
            return at_the_target(view, best.moves, rival) or cheaper(uses, card, other)
        if factor == "gift":
            safer = _safer(uses, card, other)
            return [*_useless(uses, card), *safer] if safer else []
        return (_keeps_more if factor == "progress" else cheaper)(uses, card, other)

    # A card that would put the next player out was ruled out before anything was weighed.
    fatal = [r for r in rivals if r.is_ruled_out and (r.worth > best.worth or len(rivals) == 1)]
    if fatal and not best.is_ruled_out:
        return _feeds_instead(uses, card, _thrown(fatal[0]))
    claims = decided_by(judgement, best, rivals, facts)
    if len(rivals) == 1 and not any(isinstance(claim, Fits | InAMeld) for claim in claims):
        # One who threw a card that they could have laid is told so, whatever else decided.
        use = uses.of(_thrown(rivals[0]), view.hand)
        claims += [use] if isinstance(use, Fits | InAMeld) and not uses.of(card, view.hand) else []
    return [*completed(judgement, best, rivals[0], claims), *_feeds(uses, card)]


def _thrown(option: Option) -> Card:
    return option.moves[-1].from_hand[0]


def _useless(uses: Uses, card: Card) -> list[Claim]:
    """Return a claim that the card is of no use to the hand, if there is one."""
    hand = uses.view.hand
    if uses.fit(card):
        return []
    if not uses.kinds and not uses.rules.is_wild(card):
        return [FitsNothing(card)]
    if loose := uses.loose(card, hand):
        return [loose]
    takes_one = uses.rules.set_suits == "always different" or uses.kinds == ("run",)
    return (
        [Twin(card)] if takes_one and hand.count(card) > 1 and not uses.rules.is_wild(card) else []
    )


def _keeps_more(uses: Uses, card: Card, other: Card) -> list[Claim]:
    """Return facts by which the hand is further on without `card` than without `other`."""
    hand = uses.view.hand
    after, otherwise = without(hand, card), without(hand, other)
    kept, useless = uses.of(other, after), _useless(uses, card)
    missing, more = uses.missing(after), uses.missing(otherwise)
    if missing is not None and more is not None and missing < more:
        return [*useless, kept] if useless and kept else [Short(missing, other, more)]
    if (dig := _dig(uses, after, card)) and not _dig(uses, otherwise, other):
        return [dig]
    given_up = None if useless else uses.of(card, otherwise)
    if not kept or strength(kept) <= strength(given_up) or other in otherwise:
        return []
    if isinstance(given_up, Start) and isinstance(kept, Start) and given_up.cards != kept.cards:
        return [kept, replace(given_up, role="breaks")]
    return [*useless, kept]


def _dig(uses: Uses, hand: Sequence[Card], thrown: Card) -> WithThePile | None:
    """Find a meld that the hand could make from the spread pile, once that card is on it."""
    if not game_of(uses.rules).pile.is_spread:
        return None
    pile = (*uses.view.position.discards, thrown)
    for buried in pile:
        for use in uses.starts(buried, (*hand, *pile)):
            own = tuple(card for card in use.cards if card in hand and card != buried)
            if isinstance(use, InAMeld) and own:
                return WithThePile(own, without(use.cards, *own))
    return None


def counts_more(uses: Uses, card: Card, other: Card) -> list[Claim]:
    view = uses.view
    points, other_points = uses.rules.value(card), uses.rules.value(other)
    if points > other_points:
        return [Counts(card, points, other, other_points), *threat(view)]
    # A card that can be laid costs nothing in the end, however much it counts.
    use = uses.of(other, without(view.hand, card))
    return (
        [*_useless(uses, card), use]
        if isinstance(use, Fits | InAMeld) and _useless(uses, card)
        else []
    )


def _feeds(uses: Uses, card: Card) -> list[Feeds]:
    view = uses.view
    if not tactics.feeds(view, card):
        return []
    meld = next(tactics.lay_offs_of(view, card)).meld
    return [Feeds(card, view.others[0], meld, tactics.puts_out(view, card))]


def _feeds_instead(uses: Uses, card: Card, other: Card) -> list[Claim]:
    return [replace(feeds, unlike=card) for feeds in _feeds(uses, other)]


def _safer(uses: Uses, card: Card, other: Card) -> Sequence[Claim]:
    """Return facts by which `card` would do less for the others than `other`."""
    view, rules = uses.view, uses.rules
    if rules.is_wild(card) or _feeds(uses, card):
        return []
    if feeds := _feeds_instead(uses, card, other):
        return feeds
    if rules.is_wild(other):
        return []

    def taken(seat: int, thrown: Card) -> tuple[Card, ...]:
        known = (each for each in view.position.cards(seat) if each in view.took(seat))
        return tuple(sorted({c for c in known if goes_with(c, thrown, 2) and not rules.is_wild(c)}))

    following = view.others[0]
    for seat in view.others:
        if taken(seat, other) and not taken(seat, card) and not taken(following, card):
            return [MayWant(seat, taken(seat, other), other)]
    if any(taken(seat, card) for seat in view.others):
        return []
    if game_of(rules).pile.is_spread:
        lying, with_ours = _lying_with(uses, other), _lying_with(uses, card)
        if len(lying) != len(with_ours):
            return [Buries(other, lying)] if len(lying) > len(with_ours) else []
    lately = [c for c in view.threw(following)[-_THROWS_RECALLED:] if not rules.is_wild(c)]
    alike = [thrown for thrown in lately if goes_with(thrown, card)]
    if alike and sum(goes_with(thrown, other) for thrown in lately) < len(alike):
        return [MayNotWant(following, alike[-1], card)]
    pairs, other_pairs = uses.pairs_for(card), uses.pairs_for(other)
    return (
        [Safer(card, pairs, other, other_pairs)]
        if pairs <= _CLEARLY_FEWER * other_pairs > 0
        else []
    )


def _lying_with(uses: Uses, card: Card) -> tuple[Card, ...]:
    """Return cards of the pile with which this one would start a meld that another could finish."""
    starts = uses.starts(card, (*uses.view.position.discards, card))
    live = (use for use in starts if isinstance(use, InAMeld) or use.still_out)
    return max((without(use.cards, card) for use in live), key=len, default=())

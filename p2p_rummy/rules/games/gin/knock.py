"""The knock: the move that ends a hand of Gin, and shows all of the knocker's cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card, Laid, parse_cards
from p2p_rummy.rules.events import LaidMeld
from p2p_rummy.rules.games.gin import facts
from p2p_rummy.rules.melds import make_meld
from p2p_rummy.rules.moves import Down, Move, Written
from p2p_rummy.rules.parts.discarding import thrown
from p2p_rummy.rules.parts.laying import without
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.search.finder import Melding, best_melds


@dataclass(frozen=True)
class Knock(Move):
    """Discard `card` and lay the melds. Big gin has no card to discard."""

    example = "knock 9D with 4S 5S 6S, 7C 7D 7H"  # no words
    calls = ("gin",)
    shows_the_hand = True
    card: Card | None
    melds: tuple[tuple[Laid, ...], ...]

    @classmethod
    def read(cls, details: str) -> Self | None:
        first, with_, melds = f" {details} ".partition(" with ")  # no words
        cards, down = parse_cards(first), Down.read(melds)
        if len(cards) > 1 or bool(with_) != bool(down) or not (cards or down):
            return None
        return cls(cards[0] if cards else None, down.melds if down else ())

    @property
    def details(self) -> Written:
        melds = ("with ", *Down(self.melds).details.parts) if self.melds else ()
        return Written((self.card, " " if melds else "", *melds) if self.card else melds)

    @property
    def from_hand(self) -> tuple[Card, ...]:
        return (*([self.card] if self.card else []), *Down(self.melds).from_hand)


def knock(position: Position, move: Knock, limit: int, plays_big_gin: bool) -> Position:
    seat, rules = position.turn, position.rules
    if position.slots(seat):
        raise IllegalMove(facts.KnockFaceDown())
    if move.card and move.card in Down(move.melds).from_hand:
        raise IllegalMove(facts.ThrownAndMelded(move.card))
    if move.card:
        position = thrown(position, move.card)
    elif not plays_big_gin:
        raise IllegalMove(facts.NoBigGin())
    hands = {**position.hands, seat: without(position.hands[seat], Down(move.melds).from_hand)}
    melds = tuple(make_meld(cards, rules, position.packs) for cards in move.melds)
    position = replace(position, hands=hands, melds=melds, owners=(seat,) * len(melds))
    left = tuple(sorted(position.cards(seat)))
    if left and not move.card:
        raise IllegalMove(facts.NotBigGin(left))
    if (deadwood := rules.worth(left)) > limit:
        raise IllegalMove(
            facts.TooMuchDeadwood(left, deadwood, limit)
            if limit
            else facts.OnlyGinMayKnock(left, deadwood)
        )
    events = (LaidMeld(seat, meld.cards, number) for number, meld in enumerate(melds, 1))
    called = facts.Knocked if left else facts.WentGin if move.card else facts.WentBigGin
    return replace(position.noting(*events, called(seat)), phase=Phase.OVER, went_out=seat)


def after_each_discard(position: Position) -> list[tuple[Card, Melding]]:
    """List each card that the player on turn may throw, with the best melds of the rest.

    The one that leaves the least deadwood comes first.
    """

    def each() -> Iterator[tuple[Card, Melding]]:
        hand = position.cards(position.turn)
        for card in sorted(set(hand) - {position.taken}, reverse=True):
            yield card, best_melds((held for held in hand if held != card), position.rules)

    return sorted(each(), key=lambda way: way[1].deadwood)


def knock_with(card: Card | None, melding: Melding) -> Knock:
    return Knock(card, tuple(meld.cards for meld in melding.melds))

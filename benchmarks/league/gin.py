"""Styles of play for Gin."""

import random

from p2p_rummy import Card, Move, View
from p2p_rummy.bots.judgement.games.gin.deadwood import completing, points, unmelded
from p2p_rummy.bots.judgement.games.gin.guesses import mask_of
from p2p_rummy.rules.moves import Discard, Draw, Pass, Take
from p2p_rummy.rules.search.bits import BIT


class Baseline:
    """The baseline of the EAAI 2021 contest.

    It takes a discard only if that makes a meld, throws what leaves the least deadwood, and knocks
    at once. It chooses at random among equal discards.
    """

    def __init__(self) -> None:
        self._rng = random.Random(0)

    def move(self, view: View) -> Move:
        if view.phase != "play":
            if self.takes(view) and view.allows(Take()):
                return Take()
            return Pass() if view.phase == "upcard" else Draw()
        hand = mask_of(view.hand)
        deadwood = {card: points(unmelded(hand - BIT[card])) for card in view.throwable}
        least = min(deadwood.values())
        if least <= view.knock_limit and (not least or self.knocks(view, least)):
            return next(iter(view.offers))
        return Discard(
            min(deadwood, key=lambda c: (self.cost(view, c, deadwood[c]), self._rng.random()))
        )

    def takes(self, view: View) -> bool:
        return bool(completing(mask_of(view.hand)) & BIT[view.top])

    def knocks(self, view: View, deadwood: int) -> bool:
        return True

    def cost(self, view: View, card: Card, deadwood: int) -> float:
        return deadwood


class Patient(Baseline):
    """After its third turn it knocks only with gin."""

    def knocks(self, view: View, deadwood: int) -> bool:
        return len(view.threw(view.seat)) < 3


class Counter(Patient):
    """It also counts its outs, and avoids discards that go with what the other player took."""

    def takes(self, view: View) -> bool:
        return super().takes(view) and not unmelded(mask_of((*view.hand, view.top))) & BIT[view.top]

    def knocks(self, view: View, deadwood: int) -> bool:
        return len(view.threw(view.seat)) < 4 or (view.stock_size < 6 and deadwood < 4)

    def cost(self, view: View, card: Card, deadwood: int) -> float:
        hand, known = mask_of(view.hand) - BIT[card], view.position.cards(view.others[0])
        gone = mask_of((*view.position.discards, *known, card))
        outs = (completing(unmelded(hand)) & ~gone & ~hand).bit_count()
        danger = sum(
            taken.rank == card.rank or (taken.suit == card.suit and abs(taken.rank - card.rank) < 3)
            for taken in known
        )
        return deadwood - 2.5 * outs + 4 * danger + 3 * unmelded(hand).bit_count()


class Lurker(Counter):
    """It counts as `Counter` does, but knocks at any time with a deadwood of 4 or less."""

    def knocks(self, view: View, deadwood: int) -> bool:
        return deadwood <= 4

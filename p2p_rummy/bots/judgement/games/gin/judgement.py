"""The options of one decision in Gin, and what each way of ending the hand scores.

The networks forecast the size of a win or a loss as the difference in deadwood, with no bonus.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import cast

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.features import Features
from p2p_rummy.bots.judgement.games.gin import deadwood, stages
from p2p_rummy.bots.judgement.games.gin.guesses import mask_of
from p2p_rummy.bots.judgement.networks import Outlook
from p2p_rummy.bots.judgement.options import Forecasters, Judgement, Option, ranked
from p2p_rummy.bots.judgement.stakes import HandResult, Stakes
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.games.gin.keys import GinKeys
from p2p_rummy.rules.moves import Discard, Draw, Move, Pass, Take
from p2p_rummy.rules.search.bits import BIT
from p2p_rummy.rules.view import View

# The networks count this bonus for gin and for an undercut, whatever the table pays.
COUNTED_BONUS = 25
_TYPICAL_MARGIN = 28
_DOUBT = 0.65  # A margin that is only expected may be off by this share.
_LAST_CARDS = 2  # A plain discard ends the hand if the stock has no more cards than this.
_KNOCKS_WEIGHED = 3


class GinJudgement(Judgement):
    unit = stages.UNIT

    def __init__(self, view: View, forecasters: Forecasters) -> None:
        super().__init__(view, forecasters)
        self._describer = stages.GinDescriber(view)
        self._times = 2 if view.counts_double else 1
        won, lost = (self._result(e, _TYPICAL_MARGIN) for e in (stages.KNOCKED, stages.KNOCKED_ON))
        self.stakes = Stakes(view, self.unit, won, won, lost)
        self._premium = cache(lambda *ending: self.stakes.premium(self._result(*ending)))

    def options(self) -> list[Option]:
        view = self.view
        if view.phase == "play":
            return ranked(self._turns(view))
        if not view.allows(Take()):
            return [self._declining()]
        taking = self.of_move(Take())
        # Two players who only take would never end the hand.
        is_idle = tactics.is_stalling(view) and isinstance(taking.moves[-1], Discard)
        return ranked([self._declining(), taking._replace(is_ruled_out=is_idle)])

    def of_move(self, move: Move) -> Option:
        view = self.view
        if isinstance(move, Take):
            best = ranked(self._turns(view.after(move)))[0]
            return best._replace(moves=(move, *best.moves))
        if isinstance(move, Discard):
            return self._discards(view, [move.card])[0]
        return self._declining() if view.phase != "play" else self._knock(view, move)

    def _declining(self) -> Option:
        is_upcard, hand = self.view.phase == "upcard", mask_of(self.view.hand)
        features = self._describer.playing_on(hand, "passing" if is_upcard else "drawing")
        return self._weighed([Pass() if is_upcard else Draw()], [features])[0]

    def _turns(self, view: View) -> list[Option]:
        """Return the ways to end the turn. Gin is never passed up."""
        hand, cards = mask_of(view.hand), view.throwable
        left = {card: deadwood.unmelded(hand - BIT[card]) for card in cards}
        may_knock = min(map(deadwood.points, left.values())) <= (view.knock_limit or 0)
        offers = list(view.offers)[:_KNOCKS_WEIGHED] if may_knock else []
        knocks = [self._knock(view, move) for move in offers]
        if knocks and not knocks[0].features:
            return knocks[:1]
        # A discard that breaks up a meld is not worth weighing.
        fewest = min(mask.bit_count() for mask in left.values())
        discards = self._discards(view, [c for c in cards if left[c].bit_count() <= fewest + 2])
        return [*(self._for_the_game(knock, ranked(discards)[0]) for knock in knocks), *discards]

    def _for_the_game(self, knock: Option, playing_on: Option) -> Option:
        """Compare a knock that should win the game with playing on by their chances alone.

        Points beyond the target are worth nothing, so what the networks expect of a hand beyond
        their own chances and sizes must not decide.
        """
        if not knock.features or not playing_on.features:
            return knock
        modest = round(self._outlooks([knock.features])[0].win * self.unit * _DOUBT)
        if not self.stakes.ends(self._result(stages.KNOCKED, modest)):
            return knock
        shift = self._unexplained(playing_on.features) - self._unexplained(knock.features)
        return knock._replace(worth=knock.worth + shift, premium=knock.premium + shift)

    def _unexplained(self, features: Features) -> float:
        """Return the part of the expected lead that the endings' chances and sizes don't give."""
        (outlook,) = self._outlooks([features])
        return outlook.lead * self.unit - sum(
            chance * self.stakes.lead(self._result(ending, self._size(outlook, ending)).counted)
            for ending, chance in zip(features.stage.endings, outlook.chances, strict=True)
        )

    def _discards(self, view: View, cards: Sequence[Card]) -> list[Option]:
        moves, hand = list(map(Discard, cards)), mask_of(view.hand)
        if view.stock_size <= _LAST_CARDS:
            # The hand is void whichever card goes. A player would still throw the least useful.
            moves.sort(key=lambda move: deadwood.points(deadwood.unmelded(hand - BIT[move.card])))
            return [self._certain((move,), self._result(stages.VOID, 0)) for move in moves]
        describe = self._describer.playing_on
        return self._weighed(moves, [describe(hand - BIT[c], "discarded", BIT[c]) for c in cards])

    def _knock(self, view: View, move: Move) -> Option:
        after = view.after(move)
        if not after.hand:
            return self._certain((move,), self._result(stages.WENT_GIN, _margin_of_gin(view)))
        melds = [mask_of(laid.card for laid in meld.cards) for meld in after.position.melds]
        return self._weighed([move], [self._describer.knocking(melds, mask_of(after.hand))])[0]

    def _weighed(self, moves: Sequence[Move], situations: Sequence[Features]) -> list[Option]:
        weighed = zip(moves, situations, self._outlooks(situations), strict=True)
        return [
            self._expected((move,), features, outlook, partial(self._premium_of, outlook))
            for move, features, outlook in weighed
        ]

    def _premium_of(self, outlook: Outlook, ending: str) -> float:
        return self._premium(ending, self._size(outlook, ending))

    def _size(self, outlook: Outlook, ending: str) -> int:
        return max(round((outlook.win if ending in stages.WINS else outlook.loss) * self.unit), 1)

    def _result(self, ending: str, margin: int) -> HandResult:
        rules = cast(GinKeys, self.view.position.rules)
        counted, paid, doubt = margin, margin, _DOUBT * margin
        if ending == stages.VOID:
            counted, paid, doubt = 0, 0, 0
        elif ending in (stages.WENT_GIN, stages.LOST_TO_GIN):
            counted, paid = margin + COUNTED_BONUS, margin + rules.gin_bonus
        elif ending in (stages.UNDERCUT, stages.WAS_UNDERCUT):
            # An undercut is always by a few points, whatever the margin of a knock would be.
            counted, paid, doubt = 3 + COUNTED_BONUS, 3 + rules.undercut_bonus, 2
        order = 1 if ending in stages.WINS else -1
        return HandResult(
            [counted, 0][::order], [self._times * paid, 0][::order], self._times * doubt
        )


def _margin_of_gin(view: View) -> int:
    """Estimate the other player's deadwood, which falls from about 50 to 8 as the hand goes on."""
    return round(8 + 42 * 0.88**view.turns)

"""The stages of the games in which cards are laid, and the features of a hand in each of them."""

from collections.abc import Sequence
from typing import Literal

from p2p_rummy.bots.judgement.features import (
    Factor,
    Features,
    Part,
    PartType,
    Points,
    Stage,
    features_of,
    points_of,
)
from p2p_rummy.bots.judgement.laying.cover import Cover, cover, openings
from p2p_rummy.bots.judgement.laying.endings import ENDINGS
from p2p_rummy.bots.judgement.laying.giving import Exposure, Gift, exposure, gift
from p2p_rummy.bots.judgement.laying.opening import ToOpen, to_open
from p2p_rummy.bots.judgement.laying.pile import OwnDig, TheirDig, own_dig, their_dig
from p2p_rummy.bots.judgement.laying.progress import (
    Beginnings,
    GoingDown,
    GoingOut,
    Holding,
    Leftovers,
    beginnings,
    going_down,
    going_out,
    leftovers,
)
from p2p_rummy.bots.judgement.laying.prospects import Prospect, Prospects
from p2p_rummy.bots.judgement.laying.reading import Reading
from p2p_rummy.bots.judgement.laying.stacks import minus
from p2p_rummy.bots.judgement.laying.table import Table
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.search.bits import BIT
from p2p_rummy.rules.view import View

# The occasion says what the seat has just chosen to do.
Occasion = Literal["discarded", "drawing", "buying", "passing"]


def _stage(game: str, name: str, *progress: PartType, gifts: Sequence[PartType] = ()) -> Stage:
    parts: dict[PartType, Factor] = dict.fromkeys((Holding, GoingOut, *progress), "progress")
    parts[Points] = "points"
    parts |= dict.fromkeys((Gift, *gifts), "gift")
    parts[Exposure] = "openings"
    return Stage(game, name, Table, parts, ENDINGS)


BASIC = _stage("basic", "basic", Leftovers)
BUILDING = _stage("contract", "building", GoingDown, Beginnings)
ALL_AT_ONCE = _stage("contract", "all at once", GoingDown, Beginnings)
DOWN = _stage("contract", "down", Beginnings)
OPENING = _stage("romme", "opening", Leftovers, ToOpen)
OPENED = _stage("romme", "opened", Leftovers)
DIGGING = _stage("500", "digging", Leftovers, OwnDig, gifts=[TheirDig])
STAGES = BASIC, BUILDING, ALL_AT_ONCE, DOWN, OPENING, OPENED, DIGGING
_ONLY_STAGE = {"five_hundred": DIGGING}  # by the name of the game


def stage_of(view: View) -> Stage:
    terms, is_down = view.position.rules.terms, view.is_down(view.seat)
    if view.contract:
        return DOWN if is_down else ALL_AT_ONCE if view.all_at_once else BUILDING
    if stage := _ONLY_STAGE.get(game_of(view.position.rules).name):
        return stage
    if terms.opening and not is_down:
        return OPENING
    return OPENED if terms.opening or terms.lowest_wins else BASIC


class WeighedHand:
    """A weighed hand gives the `Features` of each choice, for a view's cards plus any `extra`."""

    def __init__(self, view: View, reading: Reading, extra: Sequence[Card] = ()) -> None:
        self.view, self._reading, self._cards = view, reading, (*view.hand, *extra)
        self._stack, self._wilds = reading.stack(self._cards)
        self._table = openings(view.position.melds, reading.rules, reading.packs)
        self._exposure = exposure(self._table, reading)
        self._points = reading.rules.worth(self._cards)
        self._stage = stage_of(view)
        is_building = GoingDown in self._stage.parts
        self._prospects = Prospects(self._stack, self._wilds, reading) if is_building else None

    def points(self, without: Card | None) -> int:
        return self._points - (self._reading.rules.value(without) if without else 0)

    def features(self, table: Table, occasion: Occasion, without: Card | None = None) -> Features:
        """Describe the situation after the occasion `occasion`, with the card `without` gone."""
        reading, stage, bit = self._reading, self._stage, BIT[without] if without else 0
        stack, wilds = minus(self._stack, bit), self._wilds - bool(bit & reading.lines.wilds)
        prospect = self._prospects.without(bit) if self._prospects else None
        laid, thrown = (
            self._cover(stack, wilds, prospect),
            without if occasion == "discarded" else None,
        )
        unplanned = sum(reading.values(prospect.left)) if prospect else 0
        parts: list[Part] = [
            Holding(
                drawing=occasion == "drawing",
                buying=occasion == "buying",
                passing=occasion == "passing",
                cards=min(len(self._cards) - bool(bit), 30) / 10,
                wilds=min(wilds, 4) / 2,
                has_no_meld=not self.view.is_down(self.view.seat),
            ),
            going_out(laid, reading),
            points_of(self.points(without), reading.values(laid.left), unplanned, reading.unit),
            gift(thrown, self._table, reading) if thrown else Gift(),
            self._exposure,
        ]
        if prospect:
            parts.append(going_down(prospect, reading))
        if Beginnings in stage.parts:
            parts.append(beginnings(stack, reading))
        if Leftovers in stage.parts:
            parts.append(leftovers(laid, reading))
        if ToOpen in stage.parts and (opening := reading.rules.terms.opening):
            parts.append(to_open(stack, wilds, opening, reading))
        if OwnDig in stage.parts:
            pile = (*self.view.position.discards, *([thrown] if thrown else []))
            parts.append(own_dig(stack, wilds, pile, self._table, reading))
            parts.append(their_dig(pile, self._table, reading))
        return features_of(stage, table, *parts)

    def _cover(self, stack: int, wilds: int, prospect: Prospect | None) -> Cover:
        """Return the cover of the hand, or of the cards that the plan for a contract leaves."""
        reading, table = self._reading, self._table
        melds = reading.rules.further_melds and self._stage is not ALL_AT_ONCE
        if prospect:
            stack, wilds = prospect.left, prospect.wilds
            table = (
                prospect.grows.together_with(table) if self._stage is BUILDING else prospect.grows
            )
        return cover(stack, wilds, table, reading.lines, melds, reading.in_sets)

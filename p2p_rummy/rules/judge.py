"""Playing moves from a written position, with no randomness."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import count, islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove, NotationError, RulesError, RummyError
from p2p_rummy.facts import Fact
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import Card, parse_cards, parse_laid, spell
from p2p_rummy.rules.cases import (
    CaseNamesNoGame,
    InCase,
    NoCases,
    NoSeatWritten,
    NotADealForEach,
    NotAHandForEach,
    NotAListOfTexts,
    NotAScoreForEach,
    NotOneUpcard,
    NoUpcardToOffer,
    SeatWithNoHand,
    UpcardNeverOffered,
)
from p2p_rummy.rules.catalogue import game_of, parse_move
from p2p_rummy.rules.events import FROM_THE_PILE, Discarded, LaidMeld, LaidOff, Slid, Swapped
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.keys import values
from p2p_rummy.rules.keys.flaws import NoSuchDeal
from p2p_rummy.rules.keys.misreadings import EachOf
from p2p_rummy.rules.melds import table_meld
from p2p_rummy.rules.planning.freed_wild import play_with_foresight
from p2p_rummy.rules.playable import check_seats
from p2p_rummy.rules.position import Held, Phase, Position
from p2p_rummy.rules.ruleset import Deals, Rules
from p2p_rummy.rules.scoring import Standing, hand_points
from p2p_rummy.rules.terms import TABLE_SIZES
from p2p_rummy.rules.view import View
from p2p_rummy.text import clean

_KEYS = (
    "name",
    "rules",
    "deal",
    "deals",
    "turn",
    "drawn",
    "opening",
    "upcard",
    "scores",
    "hands",
    "melds",
    "discards",
    "stock",
    "moves",
    "hint",
    "expect",
)
_SEATED = re.compile(r"\s*([0-9]{1,2})\s*:?\s*(.*)", re.S)


class Ruling(NamedTuple):
    """A ruling says which move of a case was refused, if any, and why."""

    name: str
    moves: list[str]
    refused: int | None  # The moves are counted from 1. None means that all were legal.
    reason: Fact | None
    position: Position  # after the last legal move
    scores: tuple[int, ...]  # the totals before the hand
    wants_a_hint: bool

    def view(self) -> View | None:
        """Return what the seat that is to move may know, or None if the hand is over.

        Of the other hands it sees only the cards that the case's moves have put there face up.
        """
        position = self.position
        if position.phase is Phase.OVER:
            return None
        seat, slots = engine.to_move(position)[0], count()
        hands: dict[int, tuple[Held, ...]] = {}
        for other, hand in position.hands.items():
            shown = hand if other == seat else _seen_to_hold(position, other)
            hands[other] = (*shown, *islice(slots, len(hand) - len(shown)))
        stock = tuple(islice(slots, len(position.stock)))
        reserves = {s: tuple(islice(slots, len(cards))) for s, cards in position.reserves.items()}
        seen = replace(position, hands=hands, stock=stock, reserves=reserves)
        return View(seat, seen, position.rules.setup_for(position.deals).deck, self.scores)

    def as_json(self, worded: Callable[[Fact], str] = str) -> dict[str, object]:
        position = self.position
        over = position.phase is Phase.OVER
        standing, seats = Standing(self.scores), list(position.hands)
        standing = standing.after(position) if over else standing
        has_ended = over and standing.is_final(position.rules, seats)
        return {
            "name": self.name,
            "refused": self.refused,
            "reason": worded(self.reason) if self.reason else None,
            "turn": None if over else position.turn,
            "hands": [spell(position.cards(seat)) for seat in position.hands],
            "melds": [f"{s}: {m}" for s, m in zip(position.owners, position.melds, strict=True)],
            "discards": spell(position.discards),
            "stock": " ".join(map(str, position.stock)),
            "points": list(hand_points(position).values()) if over else None,
            "scores": list(standing.scores),
            "winners": list(standing.winners(position.rules, seats)) if has_ended else None,
        }


def _seen_to_hold(position: Position, seat: int) -> tuple[Card, ...]:
    """Return the cards that came into the seat's hand face up, and were not seen to leave it."""
    shown: Counter[Card] = Counter()
    for event in (event for event in position.history if event.seat == seat):
        cards = [item if isinstance(item, Card) else item.card for item in event.cards]
        if type(event) in FROM_THE_PILE:
            shown += Counter(cards)
        elif type(event) is Swapped:
            shown = shown - Counter(cards[:1]) + Counter(cards[1:])
        elif type(event) in (LaidMeld, LaidOff, Slid, Discarded):
            shown -= Counter(cards)
    return tuple(shown.elements())


def judge_cases(document: dict[str, Any]) -> list[Ruling]:
    """Play the moves of each case in a parsed TOML file, and return a ruling for each case.

    Raise RummyError if a position can't be set up. A refused move is a result, and not an error.
    """
    cases = values.table(document, ["case"], "the file").get("case")
    if not isinstance(cases, list) or not cases:
        raise RulesError(NoCases())
    judgements = []
    for number, written in enumerate(cases, 1):
        try:
            judgements.append(_judge(values.table(written, _KEYS, "the case"), number))
        except RummyError as error:
            raise RulesError(InCase(number, error.fact)) from None
    return judgements


def _judge(case: dict[str, Any], number: int) -> Ruling:
    name = values.words(case.get("name", f"case {number}"), "name")  # no words
    position, moves = _position(case), _texts(case, "moves")
    scores = _scores(case.get("scores"), len(position.hands))
    wants_a_hint = values.boolean(case.get("hint", False), "hint")
    for index, text in enumerate(moves, 1):
        try:
            seat, move = _seated(text, "1 discard KC")
            # In place of a shuffle the pile is turned over, oldest discard on top.
            position = engine.settle(play_with_foresight(position, seat, parse_move(move)), tuple)
        except (IllegalMove, NotationError) as error:
            return Ruling(name, moves, index, error.fact, position, scores, wants_a_hint)
    return Ruling(name, moves, None, None, position, scores, wants_a_hint)


def _texts(case: dict[str, Any], key: str) -> list[str]:
    items = case.get(key, [])
    if not isinstance(items, list):
        raise RulesError(NotAListOfTexts(key))
    return [values.words(item, EachOf(key)) for item in items]


def _seated(text: str, example: str) -> tuple[int, str]:
    match = _SEATED.fullmatch(text)
    if not match:
        raise NotationError(NoSeatWritten(clean(text, 40), example))
    return int(match[1]), match[2]


def _scores(stated: object, seats: int) -> tuple[int, ...]:
    totals = [0] * seats if stated is None else stated
    if not isinstance(totals, list) or len(totals) != seats:
        raise RulesError(NotAScoreForEach(seats))
    return tuple(values.number(total, EachOf("scores")) for total in totals)


def _deals(stated: object, rules: Rules, hand: int, seats: int) -> Deals:
    numbers = [hand] * seats if stated is None else stated
    if not isinstance(numbers, list) or len(numbers) != seats:
        raise RulesError(NotADealForEach(seats))
    deals = {seat: values.number(n, EachOf("deals")) for seat, n in enumerate(numbers, 1)}
    if (first := min(deals.values())) < 1:
        raise RulesError(NoSuchDeal(first))
    game_of(rules).check_deals(deals, each_their_own=stated is not None)
    return deals


def _position(case: dict[str, Any]) -> Position:
    if "rules" not in case:
        raise RulesError(CaseNamesNoGame())
    stated = case["rules"]
    rules = house_rules({"based_on": stated} if isinstance(stated, str | int) else stated)
    hands = dict(enumerate(map(parse_cards, _texts(case, "hands")), 1))
    if len(hands) not in TABLE_SIZES:
        raise RulesError(NotAHandForEach(len(hands)))
    check_seats(rules, len(hands))
    hand, turn = (values.number(case.get(key, 1), key) for key in ("deal", "turn"))
    deals = _deals(case.get("deals"), rules, hand, len(hands))
    laid = [_seated(text, "2: 5H 6H 7H") for text in _texts(case, "melds")]
    for seat in (turn, *(owner for owner, _ in laid)):
        if seat not in hands:
            raise RulesError(SeatWithNoHand(seat, len(hands)))
    packs = rules.column(len(hands), deals[1]).packs
    discards = parse_cards(values.words(case.get("discards", ""), "discards"))
    upcard = (
        parse_cards(values.words(case["upcard"], "upcard")) if "upcard" in case else discards[:1]
    )
    if "upcard" in case and len(upcard) != 1:
        raise RulesError(NotOneUpcard())
    position = Position(
        rules=rules,
        hand=hand,
        deals=deals,
        packs=packs,
        hands=hands,
        stock=parse_cards(values.words(case.get("stock", ""), "stock")),
        discards=discards,
        upcard=upcard[0] if upcard else None,
        turn=turn,
        phase=Phase.PLAY if values.boolean(case.get("drawn", False), "drawn") else Phase.DRAW,
    )
    position = engine.with_sides_and_wilds(position, len(hands))
    melds = tuple(table_meld(parse_laid(cards), position.rules, packs) for _, cards in laid)
    position = replace(position, melds=melds, owners=tuple(owner for owner, _ in laid))
    return (
        _at_the_upcard(position)
        if values.boolean(case.get("opening", False), "opening")
        else position
    )


def _at_the_upcard(position: Position) -> Position:
    if position.phase is Phase.PLAY or not position.discards:
        raise RulesError(NoUpcardToOffer())
    position = game_of(position.rules).dealt(position)
    if position.phase is not Phase.UPCARD:
        raise RulesError(UpcardNeverOffered(position.rules.name))
    return position

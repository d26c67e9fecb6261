"""Basic Rummy and its kin, such as Rommé and Kalooki: lay what you like, and try to go out."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import KING, PACK, full_deck
from p2p_rummy.rules.game import Game, GameToATarget, Preset
from p2p_rummy.rules.keys.declaration import HouseRule, numbers
from p2p_rummy.rules.parts.counting import bonus_of, left_in_hands, penalties
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import MeldKind, Opening, Setup, Terms
from p2p_rummy.text import count

_COLLECTS = "Whoever goes out collects the cards left in the other hands; if blocked, nobody does."
_OWN_HAND = "Everyone scores the cards left in their own hand, also in a blocked one."
_PURE: dict[str, tuple[MeldKind, ...]] = {
    "nothing": (),
    "pure meld": ("set", "run"),
    "pure run": ("run",),
}


def _say_opening(rules: Any) -> str:
    if not rules.opening_points:
        return "Your first melds may count any number of points."
    return (
        f"Your first melds are laid together, and count at least {rules.opening_points}. A wild "
        "counts as the card that it stands for."
    )


class BasicKeys(Rules, frozen=True, kw_only=True):
    # fmt: off
    scoring: Annotated[Literal["winner collects", "own hand"], HouseRule(
        since=3, after="target_score", asks="Who scores the cards left?", common=True, answers={
            "winner collects": ("who goes out", _COLLECTS),
            "own hand": ("each their own", _OWN_HAND),
        })] = "winner collects"
    opening_points: Annotated[int, HouseRule(
        (0, 150), since=3, after="target_score", under="Opening", note="{span}", says=_say_opening,
        asks="How many points to open?", offers=numbers(25, 30, 40, 42, 50, 51, 75, 100, none=0),
        common=True)] = 0
    opening_needs: Annotated[Literal["nothing", "pure meld", "pure run"], HouseRule(
        since=3, after="target_score", under="Opening", asks="A pure meld to open?", answers={
            "nothing": ("no", "Your first melds may all have wilds."),
            "pure meld": ("a set or a run", "One of your first melds has no wild."),
            "pure run": ("a run", "One of your first melds is a run with no wild."),
        })] = "nothing"
    # fmt: on


class BasicRummy(GameToATarget):
    name = "basic"
    presets: ClassVar = {
        "basic": Preset(1),
        "romme": Preset(3),
        "kalooki": Preset(3),
    }
    Keys = BasicKeys
    rules: BasicKeys

    scoring = _COLLECTS

    @classmethod
    def playing(cls, rules: Any) -> Game:
        return OwnHand(rules) if rules.scoring == "own hand" else cls(rules)

    def terms(self) -> Terms:
        opening = Opening(self.rules.opening_points, _PURE[self.rules.opening_needs])
        return Terms(
            deals=(self.rules.usual_deal,),
            longest_run=KING,
            largest_set=4,
            opening=opening if opening.points or opening.pure else None,
        )

    def check(self) -> None:
        rules = self.rules
        gains_a_bonus = rules.going_out_bonus and not rules.terms.lowest_wins
        if not any(map(rules.value, full_deck(1, max(rules.jokers)))) and not gains_a_bonus:
            raise RulesError("No card is worth a point, so nobody could reach target_score.")
        if rules.terms.opening and rules.has_swaps and rules.swap_when == "not down":
            raise RulesError(
                'swap_when = "not down" allows a swap only before the first melds, and '
                "opening_points or opening_needs forbids one then. Remove one of the two."
            )

    def check_deck(self, number: int, setup: Setup, players: int) -> None:
        rules = self.rules
        cards = setup.cards + (rules.final_discard == "optional")
        dearest = max(rules.face_value(card, low) for card in PACK for low in (False, True))
        if rules.opening_points > cards * dearest and not rules.may_i:
            raise RulesError(
                f"opening_points is {rules.opening_points}, but with a cards_dealt of "
                f"{setup.cards} nobody can lay more than {count(cards * dearest, 'point')}. "
                "Change one of the two."
            )

    def points(self, position: Position) -> dict[int, int]:
        collected = sum(left_in_hands(position).values()) + bonus_of(position)
        return {seat: collected if seat == position.went_out else 0 for seat in position.hands}

    def paragraphs(self, said: Mapping[str, str]) -> dict[str, list[str]]:
        if self.rules.terms.opening:
            then = "Until you have opened, you neither lay off nor swap. From then on you may lay "
            return {"Opening": [then + "any melds, and lay off on anyone's, also in that turn."]}
        return {"A turn": ["You may lay any number of melds, and lay off on anyone's at once."]}


class OwnHand(BasicRummy):
    """In this variant the cards left over are penalties, and the lowest total wins."""

    scoring = _OWN_HAND

    def terms(self) -> Terms:
        return super().terms()._replace(lowest_wins=True)

    def points(self, position: Position) -> dict[int, int]:
        return penalties(position)

    @property
    def ending(self) -> str:
        reached = f"someone reaches {self.rules.target_score}"
        return f"The game ends with the hand in which {reached}. The lowest total wins."

    def in_brief(self, deck: str) -> str:
        return f"{deck}. Ends at {self.rules.target_score}, and the lowest score wins."


GAME = BasicRummy

"""The words of basic Rummy's own house rules, and of what can be wrong with them."""

from p2p_rummy.rules.games.basic import BasicKeys, OpeningOutOfReach, SwapBeforeOpening
from p2p_rummy.words.house import shared, wilds
from p2p_rummy.words.house.entry import NO, Offered, RuleWords, just_the_range
from p2p_rummy.words.house.form import is_at_a_form
from p2p_rummy.words.messages import Message, say, say_as, say_n
from p2p_rummy.words.wording import words_for

_OPENING = say("Opening")


def _opening(rules: BasicKeys) -> Message:
    if not rules.opening_points:
        return say("Your first melds may count any number of points.")
    return say(
        "Your first melds are laid together, and count at least {points}. A wild counts as the "
        "card that it stands for.",
        points=rules.opening_points,
    )


# fmt: off
WORDS = {
    "scoring": RuleWords(say("Who scores the cards left?"), {
        "winner collects": Offered(say("who goes out"), say(
            "Whoever goes out collects the cards left in the other hands; if blocked, nobody "
            "does.")),
        "own hand": Offered(say("each their own"), say(
            "Everyone scores the cards left in their own hand, also in a blocked one.")),
    }),
    "opening_points": RuleWords(
        say("How many points to open?"), {0: Offered(say_as("points to open", "none"))}, _opening,
        under=_OPENING, note=just_the_range),
    "opening_needs": RuleWords(say("A pure meld to open?"), {
        "nothing": Offered(NO, say("Your first melds may all have wilds.")),
        "pure meld": Offered(say("a set or a run"), say("One of your first melds has no wild.")),
        "pure run": Offered(say("a run"), say("One of your first melds is a run with no wild.")),
    }, under=_OPENING),
}
# fmt: on


@words_for(SwapBeforeOpening)
def _swap_before_opening(flaw: SwapBeforeOpening) -> Message:
    if is_at_a_form():
        return say(
            'Nobody may swap before they have opened. Change the answer to "{question}"',
            question=wilds.WORDS["swap_when"].asks,
        )
    return say(
        'swap_when = "not down" allows a swap only before the first melds, and opening_points or '
        "opening_needs forbids one then. Remove one of the two."
    )


@words_for(OpeningOutOfReach)
def _opening_out_of_reach(flaw: OpeningOutOfReach) -> Message:
    if is_at_a_form():
        return say_n(
            'No hand can lay more than {count} point. Change the answer to "{opening}" or to '
            '"{cards}"',
            'No hand can lay more than {count} points. Change the answer to "{opening}" or to '
            '"{cards}"',
            flaw.most,
            opening=WORDS["opening_points"].asks,
            cards=shared.WORDS["cards_dealt"].asks,
        )
    return say_n(
        "opening_points is {points}, but with a cards_dealt of {cards} nobody can lay more than "
        "{count} point. Change one of the two.",
        "opening_points is {points}, but with a cards_dealt of {cards} nobody can lay more than "
        "{count} points. Change one of the two.",
        flaw.most,
        points=flaw.points,
        cards=flaw.cards,
    )

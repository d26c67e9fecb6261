"""The words of Gin Rummy's own house rules."""

from p2p_rummy.rules.games.gin.keys import GinKeys
from p2p_rummy.words.games.usual import SCORE
from p2p_rummy.words.house.entry import NO_BONUS, Offered, RuleWords, just_the_range, yes_or_no
from p2p_rummy.words.messages import Message, say, say_as


def _limit(rules: GinKeys) -> Message:
    if rules.knock_limit == "upcard":
        return say(
            "The first upcard's value is the most deadwood that may knock. An ace allows only gin."
        )
    if not rules.knock_limit:
        return say("You may knock only with gin.")
    return say("You may knock with a deadwood of {limit} or less.", limit=rules.knock_limit)


def _gin(rules: GinKeys) -> Message:
    return say("Gin scores {bonus}, and all of the other player's deadwood.", bonus=rules.gin_bonus)


def _undercut(rules: GinKeys) -> Message:
    return say("An undercut scores {bonus}, and the difference.", bonus=rules.undercut_bonus)


def _big_gin(rules: GinKeys) -> Message:
    if not rules.big_gin_bonus:
        return say("There is no big gin: a knock always has a discard.")
    return say(
        "If all eleven of your cards make melds, you may knock with no discard. That is big gin, "
        "and its bonus is {bonus}.",
        bonus=rules.big_gin_bonus,
    )


# fmt: off
WORDS = {
    "knock_limit": RuleWords(
        say("How much deadwood may knock?"),
        {0: Offered(say("only gin")), "upcard": Offered(say("by the upcard"))}, _limit,
        note=lambda span: say('{span}, or "upcard"', span=span)),
    "gin_bonus": RuleWords(
        say("What is the bonus for gin?"), {0: Offered(NO_BONUS)}, _gin, note=just_the_range),
    "undercut_bonus": RuleWords(
        say("And for an undercut?"), {0: Offered(NO_BONUS)}, _undercut, note=just_the_range),
    "big_gin_bonus": RuleWords(
        say("And for big gin?"), {0: Offered(say_as("big gin", "not played"))}, _big_gin,
        under=say("Knocking"), note=lambda span: say("{span}; 0 is no big gin", span=span)),
    "spades_double": RuleWords(say("Does a spade upcard double?"), yes_or_no(
        say("If the first upcard is a spade, the hand's points are doubled."),
        say("The suit of the first upcard makes no difference."),
    ), under=SCORE),
}
# fmt: on

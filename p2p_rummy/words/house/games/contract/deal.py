"""The words of the house rules that one deal can have of its own."""

from p2p_rummy.words.house.entry import NO_BONUS, NO_LIMIT, Offered, RuleWords, yes_or_no
from p2p_rummy.words.messages import say, say_as

_AS_IN_OTHERS = {None: Offered(say_as("deals", "as in others"))}

# A deal's line in the list of contracts tells of them all, so they have no sentences here.
DEAL_WORDS = {
    "cards": RuleWords(say("How many cards each?")),
    "contract": RuleWords(),
    "may_i": RuleWords(say("Can you buy in this deal?"), {**_AS_IN_OTHERS, **yes_or_no()}),
    "all_at_once": RuleWords(say("Does the whole hand go at once?"), yes_or_no()),
    "may_i_limit": RuleWords(say("How many buys each?"), {**_AS_IN_OTHERS, 0: Offered(NO_LIMIT)}),
    "going_out_bonus": RuleWords(
        say("A bonus for going out?"), {**_AS_IN_OTHERS, 0: Offered(NO_BONUS)}
    ),
}

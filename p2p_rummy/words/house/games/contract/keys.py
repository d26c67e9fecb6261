"""The words of the house rules that hold for a whole game of Contract Rummy."""

from p2p_rummy.words.house.entry import NO, YES, Offered, RuleWords, yes_or_no
from p2p_rummy.words.house.games.contract.form import THE_CONTRACTS, DealPages
from p2p_rummy.words.messages import say, say_as

# fmt: off
WORDS = {
    "deals": RuleWords(pages=DealPages),
    "slide": RuleWords(say("Can a wild slide along its run?"), yes_or_no(
        say("You may slide a wild: put its card in its place, and move it to either end of the "
            "run."),
        say("Wilds don't slide."),
    ), note=say("a wild moves to an end of its run")),
    "go_down_turn": RuleWords(say("What can you lay as you go down?"), {
        "contract only": Offered(say_as("laid as you go down", "the contract"), say(
            "Your first melds are exactly the contract, laid together, and nothing else is laid in "
            "that turn.")),
        "longer melds": Offered(say("longer melds"), say(
            "Your first melds are the contract, laid together. They may be longer, but nothing "
            "else is laid in that turn.")),
        "anything": Offered(say_as("laid as you go down", "anything"), say(
            "Your first melds are the contract, laid together. They may be longer, and you may at "
            "once do all that later turns allow.")),
    }),
    "same_suit_runs": RuleWords(say("Two runs of a contract in a suit?"), {
        "not following on": Offered(
            say("not end to end"),
            say("Two runs of a contract in one suit may not follow on from each other.")),
        "any": Offered(YES, say("Two runs of a contract may be in one suit, even end to end.")),
        "gap of 2": Offered(
            say("2 cards apart"),
            say("Two runs of a contract in one suit need two ranks between them.")),
        "never": Offered(NO, say("The runs of a contract are all in different suits.")),
    }),
    "stay_until_down": RuleWords(say("Repeat a contract until down?"), yes_or_no(
        say("If you are not down when a hand ends, you play the same contract again."),
        say("Everyone moves on to the next contract together."),
    ), under=THE_CONTRACTS),
}
# fmt: on

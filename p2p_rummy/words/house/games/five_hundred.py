"""The words of 500 Rum's own house rule."""

from p2p_rummy.words.games.usual import A_TURN
from p2p_rummy.words.house.entry import NO, YES, Offered, RuleWords
from p2p_rummy.words.messages import say

# fmt: off
WORDS = {
    "buried_card": RuleWords(say("Can a buried card be laid off?"), {
        "meld or lay off": Offered(
            YES, say("A buried card that you take may be melded or laid off.")),
        "new meld": Offered(NO, say("A buried card that you take must go into a new meld.")),
    }, under=A_TURN),
}
# fmt: on

"""Who a player is, and whose computer they are on. Each is a noun phrase."""

from p2p_rummy.log.identity import Familiar, LendersComputer, Recognition
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say
from p2p_rummy.words.wording import words_for


@words_for(LendersComputer)
def _(fact: LendersComputer) -> Part:
    if fact.is_doubted:
        return say("a computer that calls itself {name}'s, without {name}'s key", name=fact.name)
    return say("{name}'s computer", name=fact.name)


@words_for(Familiar)
def _(fact: Familiar) -> Part:
    match fact.recognition:
        case Recognition.NEW_KEY:
            return say("a new key: not the {name} you have played before", name=fact.name)
        case Recognition.NO_KEY:
            return say("no key: may not be the {name} you have played before", name=fact.name)
    return say("the {name} you have played before", name=fact.name)

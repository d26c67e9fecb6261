"""A contract, an opening and a move, each as a phrase that can stand in a sentence."""

from collections import Counter

from p2p_rummy.rules.moves import Written
from p2p_rummy.rules.terms import Contract, Need, Opening, PureMeld
from p2p_rummy.words.lines import Part, line
from p2p_rummy.words.messages import all_of, say, say_n
from p2p_rummy.words.wording import words_for


def so_many(number: int, need: Need) -> Part:
    """Write melds of one kind and size, as in "two sets of 3"."""
    size = need.size
    sets = (
        say("a set of {size}", size=size),
        say("two sets of {size}", size=size),
        say("three sets of {size}", size=size),
        say("four sets of {size}", size=size),
        say("five sets of {size}", size=size),
        say("six sets of {size}", size=size),
    )
    runs = (
        say("a run of {size}", size=size),
        say("two runs of {size}", size=size),
        say("three runs of {size}", size=size),
        say("four runs of {size}", size=size),
        say("five runs of {size}", size=size),
        say("six runs of {size}", size=size),
    )
    return (sets if need.kind == "set" else runs)[number - 1]


@words_for(Contract)
def _contract(contract: Contract) -> Part:
    return all_of(so_many(number, need) for need, number in Counter(contract.needs).items())


@words_for(PureMeld)
def _pure_meld(meld: PureMeld) -> Part:
    return say("a run with no wild") if meld.is_run else say("a meld with no wild")


@words_for(Opening)
def _opening(opening: Opening) -> Part:
    points = say_n("{count} point", "{count} points", opening.points)
    return all_of([points] * bool(opening.points) + [opening.pure_meld] * bool(opening.pure))


@words_for(Written)
def _written(move: Written) -> Part:
    return line(*move.parts)

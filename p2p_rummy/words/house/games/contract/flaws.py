"""Why the deals of a rule set can't be read, or can't be played."""

from p2p_rummy.rules.games.contract import flaws
from p2p_rummy.words.house import amounts, shared, wilds
from p2p_rummy.words.house.form import is_at_a_form
from p2p_rummy.words.house.games.contract import keys
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, sentences
from p2p_rummy.words.wording import plainly, words_for

_WORDS = shared.WORDS | wilds.WORDS | keys.WORDS

plainly(
    {
        flaws.DealsNotTables: say("Start each deal with a line of its own: [[deals]]"),
        flaws.NotAContractMeld: say(
            "'{given}' isn't a meld of a contract. Write it like this: contract = \"set 3, run 4\""
        ),
        flaws.NoDeals: say("Contract Rummy needs at least one deal, and basic Rummy has none."),
        flaws.TooManyDeals: say("A game has at most {most} deals, not {deals}."),
        flaws.CardsDealtByPlayers: say(
            "In Contract Rummy, cards_dealt is one number for every deal."
        ),
        flaws.CardsDealtBesideDeals: say(
            "In Contract Rummy, each deal states its own number of cards."
        ),
        flaws.DealLacksKey: say("Deal {deal} doesn't state its {key}. Add a line: {key} = ..."),
        flaws.WrongNumberOfMelds: say("Deal {deal}: a contract has 1 to {most} melds."),
        flaws.ContractOverDeck: say(
            "Deal {deal}: the contract takes {size} cards, and the packs have too few once "
            "{players} players have been dealt theirs. Add a pack, or make the contract smaller."
        ),
    }
)


@words_for(flaws.NeedUnderThree)
def _under_three(flaw: flaws.NeedUnderThree) -> Part:
    if flaw.kind == "set":
        return say("Deal {deal}: a set has at least 3 cards.", deal=flaw.deal)
    return say("Deal {deal}: a run has at least 3 cards.", deal=flaw.deal)


def _change_it_or(key: str) -> Part:
    return say('Change the contract, or the answer to "{question}"', question=_WORDS[key].asks)


@words_for(flaws.NeedOverLongestRun)
def _over_longest_run(flaw: flaws.NeedOverLongestRun) -> Part:
    deal, size = flaw.deal, flaw.longest
    if is_at_a_form():
        why = say("Deal {deal}: a run has at most {size} cards.", deal=deal, size=size)
        return sentences(why, _change_it_or("aces"))
    return say(
        'Deal {deal}: with aces = "{aces}" a run has at most {size} cards. Make the contract '
        "smaller.",
        deal=deal,
        aces=flaw.aces,
        size=size,
    )


@words_for(flaws.NeedUnderShortestRun)
def _under_shortest_run(flaw: flaws.NeedUnderShortestRun) -> Part:
    deal, size = flaw.deal, flaw.size
    if is_at_a_form():
        why = say("Deal {deal}: a run of {size} is too short.", deal=deal, size=size)
        return sentences(why, _change_it_or("shortest_run"))
    return say(
        "Deal {deal}: the contract has a run of {size}, but shortest_run is {shortest}. Change one "
        "of the two.",
        deal=deal,
        size=size,
        shortest=flaw.shortest,
    )


@words_for(flaws.RunsOutnumberSuits)
def _runs_outnumber_suits(flaw: flaws.RunsOutnumberSuits) -> Part:
    if is_at_a_form():
        why = say("Deal {deal}: the runs don't fit in four suits.", deal=flaw.deal)
        return sentences(why, _change_it_or("same_suit_runs"))
    return say(
        'Deal {deal}: with same_suit_runs = "{value}", the runs of the contract don\'t fit in four '
        "suits. Change one of the two.",
        deal=flaw.deal,
        value=flaw.same_suit_runs,
    )


@words_for(flaws.ContractOverHand)
def _over_hand(flaw: flaws.ContractOverHand) -> Part:
    if not is_at_a_form():
        cure = say("Deal more cards, allow more May I's, or make the contract smaller.")
        return sentences(_over_hand_in_a_file(flaw), cure)
    deal, size, most = flaw.deal, flaw.size, flaw.held + flaw.bought
    # fmt: off
    why = say(
        "Deal {deal}: the contract takes {size} cards and a discard, but a hand reaches only "
        "{most}.", deal=deal, size=size, most=most,
    ) if flaw.with_discard else say(
        "Deal {deal}: the contract takes {size} cards, but a hand reaches only {most}.",
        deal=deal, size=size, most=most,
    )
    # fmt: on
    cure = say(
        'Deal more cards, or change the contract or the answer to "{question}"',
        question=_WORDS["may_i_limit" if flaw.buys else "may_i"].asks,
    )
    return sentences(why, cure)


def _over_hand_in_a_file(flaw: flaws.ContractOverHand) -> Part:
    deal, size, held, buys, bought = flaw.deal, flaw.size, flaw.held, flaw.buys, flaw.bought
    # fmt: off
    if buys and flaw.with_discard:
        return say(
            "Deal {deal}: the contract takes {size} cards and a discard, but a hand holds only "
            "{held} after the draw, and a may_i_limit of {buys} adds {bought}.",
            deal=deal, size=size, held=held, buys=buys, bought=bought)
    if buys:
        return say(
            "Deal {deal}: the contract takes {size} cards, but a hand holds only {held} after the "
            "draw, and a may_i_limit of {buys} adds {bought}.",
            deal=deal, size=size, held=held, buys=buys, bought=bought)
    if flaw.with_discard:
        return say(
            "Deal {deal}: the contract takes {size} cards and a discard, but a hand holds only "
            "{held} after the draw, and may_i is off.", deal=deal, size=size, held=held)
    return say(
        "Deal {deal}: the contract takes {size} cards, but a hand holds only {held} after the "
        "draw, and may_i is off.", deal=deal, size=size, held=held)
    # fmt: on


def _limited_by(limits: tuple[str, ...]) -> list[Part]:
    """Name the questions of the form whose answers keep sets small."""
    return [
        say('Sets are limited by the answer to "{question}"', question=_WORDS[key].asks)
        for key in limits
    ]


@words_for(flaws.NeedOverLargestSet)
def _over_largest_set(flaw: flaws.NeedOverLargestSet) -> Part:
    deal, size = flaw.deal, flaw.size
    packs, jokers = amounts.packs(flaw.setup.packs), amounts.jokers(flaw.setup.jokers)
    cure = say("Add packs or jokers, or make the contract's set smaller.")
    # fmt: off
    if flaw.limits and not is_at_a_form():
        return sentences(say(
            "Deal {deal}: no set of {size} can be made from {packs} and {jokers}, under {keys}.",
            deal=deal, size=size, packs=packs, jokers=jokers, keys=all_of(flaw.limits)), cure)
    why = say(
        "Deal {deal}: no set of {size} can be made from {packs} and {jokers}.",
        deal=deal, size=size, packs=packs, jokers=jokers)
    # fmt: on
    return sentences(why, cure, *_limited_by(flaw.limits))


@words_for(flaws.HandOverContract)
def _over_contract(flaw: flaws.HandOverContract) -> Part:
    deal, cards, room = flaw.deal, flaw.cards, flaw.room
    cure = say("Deal fewer cards, or add a meld.")
    # fmt: off
    if is_at_a_form():
        return sentences(say(
            "Deal {deal}: the whole hand of {cards} cards goes down at once, but the contract's "
            "melds hold {room} at most.",
            deal=deal, cards=cards, room=room), cure, *_limited_by(flaw.limits))
    if flaw.limits:
        return sentences(say(
            "Deal {deal}: all_at_once lays {cards} cards, but the contract's melds hold {room} at "
            "most, under {keys}.",
            deal=deal, cards=cards, room=room, keys=all_of(flaw.limits)), cure)
    return sentences(say(
        "Deal {deal}: all_at_once lays {cards} cards, but the contract's melds hold {room} at "
        "most.", deal=deal, cards=cards, room=room), cure)
    # fmt: on

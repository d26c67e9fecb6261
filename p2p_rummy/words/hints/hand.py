"""The claims about what the player's cards are good for."""

from p2p_rummy.bots.coach.claims.hand import (
    Fits,
    FitsNothing,
    InAMeld,
    Loose,
    Nearer,
    Short,
    Start,
    TooFew,
    Twin,
    Wild,
    WithThePile,
)
from p2p_rummy.rules.cards import RANK_NAMES, SUITS
from p2p_rummy.words.hints.outs import any_of, so_many_out
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as, say_n
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        FitsNothing: say_as(
            "after 'because'", "{card} fits no meld on the table, and you may lay no new ones"
        ),
        Twin: say_as(
            "after 'because'", "you hold a second {card}, and a meld that you need takes only one"
        ),
    }
)


@words_for(Start)
def _(claim: Start) -> Part:
    cards, hope = claim.cards, _hope(claim)
    match claim.role:
        case "keeps":
            return say_as("after 'because'", "you keep {cards}: {hope}", cards=cards, hope=hope)
        case "breaks":
            return say_as(
                "after 'because'", "you give up only {cards}: {hope}", cards=cards, hope=hope
            )
        case "gains":
            return say_as("after 'because'", "it gives you {cards}: {hope}", cards=cards, hope=hope)
        case "waits":
            return say_as(
                "after 'because'", "you are waiting with {cards}: {hope}", cards=cards, hope=hope
            )
        case "forgoes":
            return say_as(
                "after 'because'",
                "the discard would only give you {cards}: {hope}",
                cards=cards,
                hope=hope,
            )


def _hope(start: Start) -> Part:
    cards, size = any_of(start.wanted), start.size
    if start.kind == "set" and len(start.wanted) == len(SUITS):
        # Translators: a card of this rank in any suit, as in "any 7".
        cards = say("any {rank}", rank=RANK_NAMES[start.cards[0].rank])
    outs, is_set = so_many_out(start.wanted, start.still_out), start.kind == "set"
    if len(start.cards) + 1 < size:
        if is_set:
            return say_as(
                "{hope}: a clause",
                "{cards} brings you nearer to a set of {size}, and {outs}",
                cards=cards,
                size=size,
                outs=outs,
            )
        return say_as(
            "{hope}: a clause",
            "{cards} brings you nearer to a run of {size}, and {outs}",
            cards=cards,
            size=size,
            outs=outs,
        )
    if size > 3:
        if is_set:
            return say_as(
                "{hope}: a clause",
                "{cards} makes a set of {size}, and {outs}",
                cards=cards,
                size=size,
                outs=outs,
            )
        return say_as(
            "{hope}: a clause",
            "{cards} makes a run of {size}, and {outs}",
            cards=cards,
            size=size,
            outs=outs,
        )
    if is_set:
        return say_as("{hope}: a clause", "{cards} makes a set, and {outs}", cards=cards, outs=outs)
    return say_as("{hope}: a clause", "{cards} makes a run, and {outs}", cards=cards, outs=outs)


@words_for(InAMeld)
def _(claim: InAMeld) -> Part:
    match claim.role, claim.kind:
        case "keeps", "set":
            return say_as("after 'because'", "you keep the set {cards}", cards=claim.cards)
        case "keeps", _:
            return say_as("after 'because'", "you keep the run {cards}", cards=claim.cards)
        case _, "set":
            return say_as("after 'because'", "it gives you the set {cards}", cards=claim.cards)
    return say_as("after 'because'", "it gives you the run {cards}", cards=claim.cards)


@words_for(Fits)
def _(claim: Fits) -> Part:
    card, meld = claim.card, claim.meld
    if claim.role == "keeps":
        if claim.frees_a_wild:
            return say_as(
                "after 'because'",
                "you keep {card}, which frees the wild in meld {meld}",
                card=card,
                meld=meld,
            )
        if claim.must_wait:
            return say_as(
                "after 'because'",
                "you keep {card}, which can be laid off on meld {meld} once you are down",
                card=card,
                meld=meld,
            )
        return say_as(
            "after 'because'",
            "you keep {card}, which can be laid off on meld {meld}",
            card=card,
            meld=meld,
        )
    if claim.frees_a_wild:
        return say_as(
            "after 'because'", "{card} frees the wild in meld {meld}", card=card, meld=meld
        )
    if claim.must_wait:
        return say_as(
            "after 'because'",
            "{card} can be laid off on meld {meld} once you are down",
            card=card,
            meld=meld,
        )
    return say_as("after 'because'", "{card} can be laid off on meld {meld}", card=card, meld=meld)


@words_for(Wild)
def _(claim: Wild) -> Part:
    if claim.role == "keeps":
        return say_as("after 'because'", "you keep {card}, which is wild", card=claim.card)
    return say_as("after 'because'", "it gives you {card}, which is wild", card=claim.card)


@words_for(Loose)
def _(claim: Loose) -> Part:
    card = claim.card
    # Only a contract asks for one kind of meld, and a hand that is building one has nothing melded.
    if claim.kinds == ("set",):
        return say_as(
            "after 'because'",
            "{card} starts no set with your other cards, and your contract needs sets",
            card=card,
        )
    if claim.kinds == ("run",):
        return say_as(
            "after 'because'",
            "{card} starts no run with your other cards, and your contract needs runs",
            card=card,
        )
    if claim.melded:
        return say_as(
            "after 'because'", "{card} starts no set or run with your unmelded cards", card=card
        )
    return say_as("after 'because'", "{card} starts no set or run with your other cards", card=card)


@words_for(Short)
def _(claim: Short) -> Part:
    if not claim.missing:
        return say_as(
            "after 'because'",
            "you still have the contract, and without {card} you would be {more} short",
            card=claim.other,
            more=claim.otherwise,
        )
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "you stay {count} card short of the contract, and without {card} you would be {more} short",
        "you stay {count} cards short of the contract, and without {card} you would be {more} "
        "short",
        claim.missing,
        card=claim.other,
        more=claim.otherwise,
    )


@words_for(Nearer)
def _(claim: Nearer) -> Part:
    card = claim.card
    if not claim.now:
        return say_as("after 'because'", "you have the contract without {card}", card=card)
    if claim.then == claim.now:
        # Translators: a clause, like those with the context "after 'because'".
        return say_n(
            "with {card} you would still be {count} card short of the contract",
            "with {card} you would still be {count} cards short of the contract",
            claim.now,
            card=card,
        )
    if not claim.then:
        return say_as("after 'because'", "{card} completes your contract", card=card)
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "{card} takes you from {count} card short of the contract to {fewer}",
        "{card} takes you from {count} cards short of the contract to {fewer}",
        claim.now,
        card=card,
        fewer=claim.then,
    )


@words_for(TooFew)
def _(claim: TooFew) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "your hand is {count} card too small for the contract, even after a draw",
        "your hand is {count} cards too small for the contract, even after a draw",
        claim.cards,
    )


@words_for(WithThePile)
def _(claim: WithThePile) -> Part:
    if claim.could_dig_now:
        return say_as(
            "after 'because'",
            "the dig can wait: with {own} you can dig for {buried} later, when more cards lie "
            "there, unless someone else does first",
            own=claim.own,
            buried=claim.in_the_pile,
        )
    return say_as(
        "after 'because'",
        "with {own} you can dig for {buried} in your next turn, unless someone else does first",
        own=claim.own,
        buried=claim.in_the_pile,
    )

"""The claims about the other players."""

from p2p_rummy.bots.coach.claims.players import (
    Buries,
    Exposes,
    Feeds,
    Holds,
    MayNotWant,
    MayWant,
    NobodyIsDown,
    Safer,
)
from p2p_rummy.words.hints.naming import Namer, by_number, naming
from p2p_rummy.words.hints.outs import any_of, so_many_out
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_as, say_n
from p2p_rummy.words.wording import words_for


@naming(Holds)
def _(claim: Holds, name: Namer) -> Part:
    if name is by_number:
        return say_n(
            "Seat {seat} holds only {count} card.",
            "Seat {seat} holds only {count} cards.",
            claim.cards,
            seat=claim.seat,
        )
    return say_n(
        "{name} holds only {count} card.",
        "{name} holds only {count} cards.",
        claim.cards,
        name=name(claim.seat),
    )


@naming(Feeds)
def _(claim: Feeds, name: Namer) -> Part:
    who, card, meld, safe = name(claim.seat), claim.card, claim.meld, claim.unlike
    if safe and claim.goes_out:
        return say_as(
            "after 'because'",
            "{name} could lay {card} off on meld {meld} and go out, while {safe} fits no meld",
            name=who,
            card=card,
            meld=meld,
            safe=safe,
        )
    if safe:
        return say_as(
            "after 'because'",
            "{name} could lay {card} off on meld {meld}, while {safe} fits no meld",
            name=who,
            card=card,
            meld=meld,
            safe=safe,
        )
    if claim.goes_out:
        return say(
            "Be warned that {name} could lay {card} off on meld {meld} and go out.",
            name=who,
            card=card,
            meld=meld,
        )
    return say(
        "Be warned that {name} could lay {card} off on meld {meld}.", name=who, card=card, meld=meld
    )


@naming(MayWant)
def _(claim: MayWant, name: Namer) -> Part:
    return say_as(
        "after 'because'",
        "{name} took {taken}, and so may want {card}",
        name=name(claim.seat),
        taken=all_of(claim.taken),
        card=claim.card,
    )


@naming(MayNotWant)
def _(claim: MayNotWant, name: Namer) -> Part:
    return say_as(
        "after 'because'",
        "{name} threw {thrown}, and so is less likely to want {card}",
        name=name(claim.seat),
        thrown=claim.thrown,
        card=claim.card,
    )


@words_for(Safer)
def _(claim: Safer) -> Part:
    card, more, other = claim.card, claim.other_pairs, claim.other
    if not claim.pairs:
        return say_as(
            "after 'because'",
            "no pair that another player may hold would go with {card}, against {more} for {other}",
            card=card,
            more=more,
            other=other,
        )
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "only {count} pair that another player may hold would go with {card}, against {more} for "
        "{other}",
        "only {count} pairs that another player may hold would go with {card}, against {more} for "
        "{other}",
        claim.pairs,
        card=card,
        more=more,
        other=other,
    )


@naming(Exposes)
def _(claim: Exposes, name: Namer) -> Part:
    if claim.known:
        seat, card = claim.known
        return say_as(
            "after 'because'",
            "laying {cards} now would let {name} lay off {card}, which {name} is known to hold",
            cards=claim.cards,
            name=name(seat),
            card=card,
        )
    return say_as(
        "after 'because'",
        "laying {cards} now would let others lay off {wanted}, and {outs}",
        cards=claim.cards,
        wanted=any_of(claim.wanted),
        outs=so_many_out(claim.wanted, claim.still_out),
    )


@words_for(Buries)
def _(claim: Buries) -> Part:
    return say_as(
        "after 'because'",
        "throwing {card} instead would leave it in the pile with {others}, for another player to "
        "dig up",
        card=claim.card,
        others=all_of(claim.others),
    )


@words_for(NobodyIsDown)
def _(claim: NobodyIsDown) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "it brings you {count} more card while you are {missing} short of the contract, and "
        "nobody is down yet",
        "it brings you {count} more cards while you are {missing} short of the contract, and "
        "nobody is down yet",
        claim.cards,
        missing=say_n("{count} card", "{count} cards", claim.missing),
    )

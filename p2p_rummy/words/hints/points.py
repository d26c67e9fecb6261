"""The claims about points."""

from p2p_rummy.bots.coach.claims.points import (
    Burden,
    Counts,
    Doubles,
    Haul,
    Opens,
    Scores,
    Sheds,
    WouldEndTheGame,
    WouldLoseTheGame,
)
from p2p_rummy.words.hints.naming import Namer, naming
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say_as, say_n
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        Doubles: say_as(
            "after 'because'",
            "going out in one turn doubles the points, and you can lay all but {left} of your "
            "cards already",
        ),
    }
)


@words_for(Counts)
def _(claim: Counts) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "{card} counts {count} point if you are caught with it, and {other} only {fewer}",
        "{card} counts {count} points if you are caught with it, and {other} only {fewer}",
        claim.points,
        card=claim.card,
        other=claim.other,
        fewer=claim.other_points,
    )


@words_for(Sheds)
def _(claim: Sheds) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "laying {cards} leaves you {count} point fewer to be caught with",
        "laying {cards} leaves you {count} points fewer to be caught with",
        claim.points,
        cards=claim.cards,
    )


@words_for(Scores)
def _(claim: Scores) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "it scores {count} point at once", "it scores {count} points at once", claim.points
    )


@words_for(Haul)
def _(claim: Haul) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "it brings you {several} cards, and lets you lay {count} point",
        "it brings you {several} cards, and lets you lay {count} points",
        claim.points,
        several=claim.cards,
    )


@words_for(Opens)
def _(claim: Opens) -> Part:
    if claim.needed:
        # Translators: a clause, like those with the context "after 'because'".
        return say_n(
            "you can open, with {count} point where {needed} are needed",
            "you can open, with {count} points where {needed} are needed",
            claim.points,
            needed=claim.needed,
        )
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "you can open, with {count} point", "you can open, with {count} points", claim.points
    )


@words_for(Burden)
def _(claim: Burden) -> Part:
    if claim.is_dig:
        # Translators: a clause, like those with the context "after 'because'".
        return say_n(
            "digging would leave you {count} card to get rid of, not {fewer}",
            "digging would leave you {count} cards to get rid of, not {fewer}",
            claim.cards,
            fewer=claim.now,
        )
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "buying it would leave you {count} card to get rid of, not {fewer}",
        "buying it would leave you {count} cards to get rid of, not {fewer}",
        claim.cards,
        fewer=claim.now,
    )


@naming(WouldEndTheGame)
def _(claim: WouldEndTheGame, name: Namer) -> Part:
    if claim.is_own:
        return say_as(
            "after 'because'",
            "being caught with {more} would take you from {total} to the {target} that ends the "
            "game, and this way you hold only {fewer}",
            more=claim.more,
            total=claim.total,
            target=claim.target,
            fewer=claim.fewer,
        )
    return say_as(
        "after 'because'",
        "being caught with {more} would take {name} from {total} to the {target} that ends the "
        "game, and this way you hold only {fewer}",
        more=claim.more,
        name=name(claim.seat),
        total=claim.total,
        target=claim.target,
        fewer=claim.fewer,
    )


@naming(WouldLoseTheGame)
def _(claim: WouldLoseTheGame, name: Namer) -> Part:
    return say_as(
        "after 'because'",
        "going out would leave you on {own}, while {name} has {theirs} with the cards on the table",
        own=claim.own,
        name=name(claim.seat),
        theirs=claim.theirs,
    )

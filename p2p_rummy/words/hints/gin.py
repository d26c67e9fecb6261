"""Gin's own move, and the claims about knocking and deadwood."""

from p2p_rummy.bots.coach.claims.gin import (
    ForGin,
    HasGin,
    LeastDeadwood,
    LessDeadwood,
    MayKnock,
    WouldBeVoid,
)
from p2p_rummy.rules.games.gin.knock import Knock
from p2p_rummy.rules.moves import Move
from p2p_rummy.words.hints.naming import Namer, naming
from p2p_rummy.words.hints.outs import any_of, so_many_out
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import one_of, say_as, say_n
from p2p_rummy.words.wording import plainly, words_for

_FEW_TURNS = 6


def knock(move: Move) -> Part:
    assert isinstance(move, Knock)
    if not move.melds:
        return say_as("a move", "knock {card}", card=move.card)
    if not move.card:
        return say_as("a move", "knock with {melds}", melds=move.melds)
    return say_as("a move", "knock {card} with {melds}", card=move.card, melds=move.melds)


plainly(
    {
        HasGin: say_as(
            "after 'because'", "you have gin, which earns a bonus and can't be undercut"
        ),
        WouldBeVoid: say_as(
            "after 'because'",
            "the stock is too low for another turn, so the hand is void unless you knock",
        ),
        LeastDeadwood: say_as(
            "after 'because'",
            "it leaves a deadwood of {points}, where throwing {other} would leave {otherwise}",
        ),
        LessDeadwood: say_as("after 'because'", "your deadwood falls from {now} to {then}"),
    }
)


@words_for(ForGin)
def _(claim: ForGin) -> Part:
    if not claim.wanted:
        return say_as("after 'because'", "no single card would give you gin")
    outs = so_many_out(claim.wanted, claim.still_out)
    if claim.is_worth_waiting:
        return say_as(
            "after 'because'",
            "{cards} would give you gin, and {outs}",
            cards=any_of(claim.wanted),
            outs=outs,
        )
    return say_as(
        "after 'because'",
        "if you played on, only {cards} would give you gin, and {outs}",
        cards=one_of(claim.wanted),
        outs=outs,
    )


@naming(MayKnock)
def _(claim: MayKnock, name: Namer) -> Part:
    points, who, turns = claim.deadwood, name(claim.seat), claim.turns
    if claim.is_advised and turns < _FEW_TURNS:
        # Translators: a clause, like those with the context "after 'because'".
        return say_n(
            "you are down to a deadwood of {points}, and {name} has had only {count} turn to get "
            "as low",
            "you are down to a deadwood of {points}, and {name} has had only {count} turns to get "
            "as low",
            turns,
            points=points,
            name=who,
        )
    if claim.is_advised:
        # Translators: a clause, like those with the context "after 'because'".
        return say_n(
            "you are down to a deadwood of {points}, and {name} has had {count} turn to get as low",
            "you are down to a deadwood of {points}, and {name} has had {count} turns to get as "
            "low",
            turns,
            points=points,
            name=who,
        )
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "a knock with {points} could be undercut, since {name} has had {count} turn",
        "a knock with {points} could be undercut, since {name} has had {count} turns",
        turns,
        points=points,
        name=who,
    )

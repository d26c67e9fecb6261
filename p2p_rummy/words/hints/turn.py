"""The claims about the move itself."""

from p2p_rummy.bots.coach.claims.turn import (
    AllAtOnce,
    BuysLeft,
    CanGoOut,
    Close,
    HasTheContract,
    NoOtherCard,
    NothingToTake,
    OnBalance,
    Stalling,
    TakeIsBarred,
    Then,
    TopWouldNotLay,
    WildIsFreed,
)
from p2p_rummy.words.hints.moves import spoken
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_as, say_n
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        CanGoOut: say_as("after 'because'", "you can go out in this turn"),
        HasTheContract: say_as("after 'because'", "you have the contract"),
        WildIsFreed: say_as("after 'because'", "the wild that you freed must be laid in this turn"),
        NothingToTake: say_as("after 'because'", "there is no discard to take"),
        TakeIsBarred: say_as("after 'because'", "the rules don't let you take the discard now"),
        TopWouldNotLay: say_as(
            "after 'because'", "you may take a discard only to lay it at once, and you can lay none"
        ),
        NoOtherCard: say_as("after 'because'", "no other card may go"),
        AllAtOnce: say_as(
            "after 'because'", "every card that you hold has to go down at once in this deal"
        ),
    }
)


@words_for(Stalling)
def _(claim: Stalling) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "the hand is blocked after {count} more idle round, and taking only prolongs it",
        "the hand is blocked after {count} more idle rounds, and taking only prolongs it",
        claim.rounds,
    )


@words_for(BuysLeft)
def _(claim: BuysLeft) -> Part:
    # Translators: a clause, like those with the context "after 'because'".
    return say_n(
        "you have only {count} buy left in this hand",
        "you have only {count} buys left in this hand",
        claim.buys,
    )


@words_for(Then)
def _(claim: Then) -> Part:
    moves = all_of(map(spoken, claim.moves))
    if claim.held:
        return say(
            "Then keep {cards} in your hand for now and {move}.", cards=claim.held, move=moves
        )
    # Translators: each of the moves is a message with the context "a move".
    return say("Then {moves}.", moves=moves)


@words_for(Close)
def _(claim: Close) -> Part:
    return say_as(
        "after 'because'",
        "the choice is close, and {move} is about as good",
        move=spoken(claim.rival),
    )


@words_for(OnBalance)
def _(claim: OnBalance) -> Part:
    return say_as(
        "after 'because'",
        "on balance it does more for you than {move}, though no one thing decides it",
        move=spoken(claim.rival),
    )

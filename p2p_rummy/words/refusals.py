"""Why a move is refused, as it is told to whoever tried it."""

from p2p_rummy.rules import cards, refusals
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_n
from p2p_rummy.words.terms import so_many
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        cards.NotACard: say("'{word}' isn't a card. Write cards like AS, 10H, QD or JK."),
        cards.NotARange: say("'{word}' isn't a range. Write one suit, low to high: 3-6C."),
        cards.DeclaredOutsideMeld: say("A wild is declared only in a meld. Write {card} here."),
        refusals.NoSuchMove: say("'{word}' isn't a move. Did you mean '{nearest}'?"),
        refusals.MiswrittenMove: say("Write it like this: {example}"),
        refusals.NotInThisGame: say("There is no '{verb}' in this game."),
        refusals.HandIsOver: say("The hand is over."),
        refusals.NobodyInSeat: say("Nobody is playing in seat {seat}."),
        refusals.HasDropped: say("You have dropped out of this hand."),
        refusals.NotYourTurn: say("It isn't your turn."),
        refusals.MustDrawFirst: say("A turn starts with a card: draw one, or take the discard."),
        refusals.AlreadyDrawn: say("You have had your card for this turn. Discard to end it."),
        refusals.CardOnItsWay: say("Your card is on its way."),
        refusals.NotInHand: say("You don't have {card}."),
        refusals.NoOtherCopyHeld: say("You don't have another {card}."),
        refusals.MustAllowOrTake: say(
            "Someone asked for the discard. Allow it, or take it yourself."
        ),
        refusals.OthersStillAnswering: say("The others are still answering May I."),
        refusals.NobodyAsked: say("Nobody has asked for the discard. Draw, or take it."),
        refusals.NoMayIInThisDeal: say("There is no May I in this deal."),
        refusals.NoMayIInYourDeal: say("There is no May I in your deal."),
        refusals.NoMayIOnTurn: say("May I is for the others: it is your own turn."),
        refusals.NoMayIOnceDown: say("You are down, so at this table you can't say May I."),
        refusals.NoMayILeft: say("You have had all the May I's that this table allows in a hand."),
        refusals.NothingOnOffer: say("No discard is on offer."),
        refusals.AlreadyAnswered: say("You have answered already."),
        refusals.PileIsEmpty: say("The discard pile is empty. Draw from the stock."),
        refusals.NoTakeOnceDown: say(
            "You are down, so at this table you draw only from the stock."
        ),
        refusals.NoTakeUntilDown: say(
            "You are not down yet, so at this table you draw only from the stock."
        ),
        refusals.TakeOnlyToLay: say("At this table you may take {card} only to lay it at once."),
        refusals.TakeOnlyToLayUntilDown: say(
            "You are not down yet, so you may take {card} only to lay it at once."
        ),
        refusals.TakeThenLay: say(
            "At this table you first take the discard, and then lay what you like."
        ),
        refusals.NothingMoreThisTurn: say(
            "Nothing else is laid in the turn of going down. Discard to end it."
        ),
        refusals.MustGoDownFirst: say("Go down first, with {contract}."),
        refusals.MustOpenFirst: say("Open first, with {opening}."),
        refusals.NoFurtherMelds: say(
            "This table lays no melds after the contract. You can still lay off."
        ),
        refusals.NeverSwapped: say("At this table a wild is never swapped out."),
        refusals.SwapOnlyUntilDown: say("At this table you swap a wild only before you are down."),
        refusals.SwapOnlyOnceDown: say(
            "At this table you swap a wild only once you have laid a meld."
        ),
        refusals.NoSlideAtThisTable: say("At this table wilds don't slide."),
        refusals.NoSlideInThisGame: say(
            "Wilds slide only in Contract Rummy. Swap it, then add it."
        ),
        refusals.MustKeepACard: say("Keep one card: in this game you go out by discarding it."),
        refusals.TooManyMeldsAtOnce: say("Lay the contract first, and then the other melds."),
        refusals.FreedWildStillHeld: say(
            "First lay the wild that you freed: at this table it can't be kept."
        ),
        refusals.CouldNotLayFreedWild: say(
            "You could not lay the freed wild in this turn, and at this table it can't be kept."
        ),
        refusals.WouldStrandFreedWild: say(
            "After that you could not lay the freed wild in this turn, and at this table it can't "
            "be kept."
        ),
        refusals.ThrownStraightBack: say(
            "You just took {card} from the pile, so you can't throw it back."
        ),
        refusals.WildThrownTooSoon: say(
            "{card} is wild, and at this table another card must go first."
        ),
    }
)


@words_for(refusals.OnlyTheTopDiscard)
def _only_the_top_discard(why: refusals.OnlyTheTopDiscard) -> Part:
    return say_n(
        "In this game you take only the top discard, not {count} card.",
        "In this game you take only the top discard, not {count} cards.",
        why.depth,
    )


@words_for(refusals.DeepestNotLaid)
def _deepest_not_laid(why: refusals.DeepestNotLaid) -> Part:
    return say_n(
        "To take {count} card you must lay the deepest at once, which is {card}.",
        "To take {count} cards you must lay the deepest at once, which is {card}.",
        why.depth,
        card=why.card,
    )


@words_for(refusals.NoSuchMeld)
def _no_such_meld(why: refusals.NoSuchMeld) -> Part:
    return say_n(
        "There is no meld {number}: the table has {count} meld.",
        "There is no meld {number}: the table has {count} melds.",
        why.melds,
        number=why.number,
    )


@words_for(refusals.NotTheWholeHand)
def _not_the_whole_hand(why: refusals.NotTheWholeHand) -> Part:
    return say_n(
        "In this deal the whole hand goes down at once. That leaves {count} card.",
        "In this deal the whole hand goes down at once. That leaves {count} cards.",
        why.cards_left,
    )


@words_for(refusals.TooFewToOpen)
def _too_few_to_open(why: refusals.TooFewToOpen) -> Part:
    return say_n(
        "That counts {count} point, and you need {needed} to open: {short} more.",
        "That counts {count} points, and you need {needed} to open: {short} more.",
        why.points,
        needed=why.needed,
        short=why.needed - why.points,
    )


@words_for(refusals.NoPureMeldToOpen)
def _no_pure_meld_to_open(why: refusals.NoPureMeldToOpen) -> Part:
    return say_n(
        "That counts {count} point, but to open you need {meld}.",
        "That counts {count} points, but to open you need {meld}.",
        why.points,
        meld=why.needed,
    )


@words_for(refusals.NotTheContract)
def _not_the_contract(why: refusals.NotTheContract) -> Part:
    wanted, laid = why.contract, all_of(so_many(1, need) for need in why.offered)
    if wanted.all_at_once:
        return say("The contract is {contract}. That is {laid}.", contract=wanted, laid=laid)
    if why.may_be_longer:
        return say(
            "The contract is at least {contract}. That is {laid}.", contract=wanted, laid=laid
        )
    return say("The contract is exactly {contract}. That is {laid}.", contract=wanted, laid=laid)


@words_for(refusals.RunsClash)
def _runs_clash(why: refusals.RunsClash) -> Part:
    if why.same_suit_runs == "never":
        return say(
            "{one} and {other} are in one suit. At this table the runs of a contract are in "
            "different suits.",
            one=why.one,
            other=why.other,
        )
    if why.same_suit_runs == "gap of 2":
        return say(
            "{one} and {other} are too close. At this table two runs in one suit need two ranks "
            "between them.",
            one=why.one,
            other=why.other,
        )
    return say(
        "{one} and {other} follow on. Two runs in one suit need a gap, or must overlap.",
        one=why.one,
        other=why.other,
    )

"""Why cards make no meld, as it is told to whoever tried to lay them."""

from p2p_rummy.rules import misfits
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, one_of, say, say_n
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        misfits.JokerUndeclared: say("Say which card the joker stands for, like {JK=QS}."),
        misfits.WildUndeclared: say("Say which card the wild {wild} stands for, like {example}."),
        misfits.NotWild: say("{card} isn't wild at this table, so it can't be {face}."),
        misfits.MeldTooShort: say("{cards} is too short: a meld has at least three cards."),
        misfits.NoNaturalCard: say("A meld needs at least one natural card."),
        misfits.NeitherSetNorRun: say(
            "{cards} isn't a meld: a set is all one rank, and a run all one suit."
        ),
        misfits.NotOfTheRank: say("{card} doesn't fit {meld}: a set is all one rank."),
        misfits.NotOfTheSuit: say("{card} doesn't fit {meld}: a run is all one suit."),
        misfits.WildsTouch: say("{cards} has two wilds side by side, which this table forbids."),
        misfits.SuitTwiceInNewSet: say(
            "{card} is there twice, and at this table a set is laid in different suits."
        ),
        misfits.SuitTwiceInSet: say(
            "{card} is there twice, and at this table a set's suits all differ."
        ),
        misfits.SuitTwiceWithOnePack: say(
            "With one pack a set can't show {card} twice. Declare the wild as another suit, or "
            "swap it out."
        ),
        misfits.TwiceInRun: say("{cards} isn't a run: {card} is there twice."),
        misfits.RunTurnsCorner: say(
            "{cards} isn't a run: an ace is low or high, so a run can't turn the corner."
        ),
        misfits.SwapOnlyFromRuns: say("At this table a wild is swapped only out of a run."),
        misfits.SwapOnlyJokers: say("At this table only a joker is swapped out."),
        misfits.NoWildInMeld: say("There is no wild in {meld}."),
        misfits.SlideOnlyInRuns: say("A wild slides only in a run."),
        misfits.NoRoomAtHighEnd: say("There is no room at the high end of that run."),
        misfits.NoRoomAtLowEnd: say("There is no room at the low end of that run."),
    }
)


@words_for(misfits.RunTooShort)
def _run_too_short(why: misfits.RunTooShort) -> Part:
    return say_n(
        "{cards} is too short: at this table a run has at least {count} card.",
        "{cards} is too short: at this table a run has at least {count} cards.",
        why.least,
        cards=why.cards,
    )


@words_for(misfits.TooManyWilds)
def _too_many_wilds(why: misfits.TooManyWilds) -> Part:
    return say_n(
        "{cards} has too many wilds: at this table a meld of {size} holds {count} wild at most.",
        "{cards} has too many wilds: at this table a meld of {size} holds {count} wilds at most.",
        why.most,
        cards=why.cards,
        size=len(why.cards),
    )


@words_for(misfits.RunTooLong)
def _run_too_long(why: misfits.RunTooLong) -> Part:
    return say_n(
        "A run holds at most {count} card in this game.",
        "A run holds at most {count} cards in this game.",
        why.most,
    )


@words_for(misfits.SetTooLarge)
def _set_too_large(why: misfits.SetTooLarge) -> Part:
    if why.most == 4:
        return say("A set holds at most four cards in this game.")
    return say_n(
        "A set holds at most {count} card in this game.",
        "A set holds at most {count} cards in this game.",
        why.most,
    )


@words_for(misfits.GapInRun)
def _gap_in_run(why: misfits.GapInRun) -> Part:
    return say_n(
        "{cards} isn't a run: {missing} is missing.",
        "{cards} isn't a run: {missing} are missing.",
        len(why.missing),
        cards=why.cards,
        missing=all_of(why.missing),
    )


@words_for(misfits.AceAtWrongEnd)
def _ace_at_wrong_end(why: misfits.AceAtWrongEnd) -> Part:
    if why.aces == "low":
        return say("{cards} isn't a run: aces are low at this table.", cards=why.cards)
    if why.aces == "high":
        return say("{cards} isn't a run: aces are high at this table.", cards=why.cards)
    return say("{cards} isn't a run: aces are high or low at this table.", cards=why.cards)


@words_for(misfits.NotTheWildsCard)
def _not_the_wilds_card(why: misfits.NotTheWildsCard) -> Part:
    return say(
        "{card} can't replace a wild in {meld}: that takes {faces}.",
        card=why.card,
        meld=why.meld,
        faces=one_of(why.faces),
    )

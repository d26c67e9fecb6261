"""What is wrong with a position that was written for `judge`. The keys of its file stay English."""

from p2p_rummy.rules import cases
from p2p_rummy.words.messages import say
from p2p_rummy.words.wording import plainly

plainly(
    {
        cases.NoCases: say(
            "There is no position here. Start each with a line of its own: [[case]]"
        ),
        cases.InCase: say("Case {number}: {flaw}"),
        cases.NotAListOfTexts: say('{key} must be a list of texts, such as ["...", "..."].'),
        cases.NoSeatWritten: say("'{text}' must start with a seat, like this: {example}"),
        cases.NotAScoreForEach: say(
            "scores needs a number for each of the {seats} seats, such as [40, 95]."
        ),
        cases.NotADealForEach: say(
            "deals needs a number for each of the {seats} seats, such as [1, 2]."
        ),
        cases.CaseNamesNoGame: say('Say which game it is. Add a line: rules = "contract"'),
        cases.NotAHandForEach: say("hands needs one text for each of 2 to 8 seats, not {hands}."),
        cases.SeatWithNoHand: say("There is no seat {seat}: hands names {hands}."),
        cases.NotOneUpcard: say('upcard is one card, such as "4C".'),
        cases.NoUpcardToOffer: say(
            "opening = true needs a card in discards, and can't go with drawn = true."
        ),
        cases.UpcardNeverOffered: say("opening has no meaning in {game}. Remove it."),
    }
)

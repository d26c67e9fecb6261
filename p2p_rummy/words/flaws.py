"""What is wrong with a file, in a sentence. What is wrong with a line follows "Line 7:"."""

from p2p_rummy.log import flaws
from p2p_rummy.words.lines import Part, as_text
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.shell import CommandLine
from p2p_rummy.words.viewer import viewer
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        flaws.NotCanonical: say("a value is not in its canonical form"),
        flaws.NotJson: say("it is not JSON"),
        flaws.RepeatedKey: say("a key is there twice"),
        flaws.ImpossibleValue: say("it holds a value that no log has"),
        flaws.NotAMessage: say("not a message"),
        flaws.CharterMissing: say("the charter should be here, and is missing"),
        flaws.UncleanTitle: say("the table's name is not plain text"),
        flaws.UncleanName: say("a player's name is not plain text"),
        flaws.WeakSeatKey: say("a player's key is one that anyone can sign for"),
        flaws.Misspelt: say("a spelling is not that of its name"),
        flaws.MisplacedIdentity: say("an identity stands where there can be none"),
        flaws.WeakIdentity: say("an identity is not a key that only its owner can sign for"),
        flaws.UnvouchedSeat: say("an identity has not signed its seat"),
        flaws.MisplacedLender: say("a lender stands where there can be none"),
        flaws.UncleanLender: say("a lender's name is not plain text"),
        flaws.UnvouchedLoan: say("a lender has not signed the seat that they lend"),
        flaws.SeatsAlike: say("two seats have the same name or key"),
        flaws.RulesTooNew: say("its rules need a later version than its own"),
        flaws.NotTheLatestVersion: say("it would be played under an earlier version"),
        flaws.VersionsDiffer: say("its version is not that of its charter"),
        flaws.CharterUnsigned: say("the charter is not signed by every seat"),
        flaws.CharterForged: say("a signature on the charter does not hold"),
        flaws.LineForged: say("its signature does not hold"),
        flaws.LineTooNew: say("it belongs to a later version than the charter's"),
        flaws.LineOverlong: say("it is longer than a log allows"),
        flaws.BrokenChain: say("it does not follow from the lines before it"),
        flaws.StrayLine: say("it does not belong to this step"),
        flaws.LineOutOfOrder: say("it is repeated or out of order"),
        flaws.LineMissing: say("a line of this step is missing"),
        flaws.WrongSigners: say("a line of this step is missing, or does not belong to it"),
        flaws.AfterTheEnd: say("it comes after the end of the game"),
        flaws.BallotMissing: say("the ballot of this vote is missing"),
        flaws.BallotReplaced: say("this is not the ballot that the votes after it signed"),
        flaws.NoInALog: say("a no does not belong in a log"),
        flaws.StaleEvidence: say("this ballot's evidence names no recent step"),
        flaws.SignedAFoul: say("seat {seat} signed {offence}"),
        flaws.BadLine: say("Line {line}: {flaw}."),
        flaws.NestedTooDeep: say("Line {line} nests deeper than the limit of {limit}."),
        flaws.NotTheCharter: say("Line {line} is not the charter that the players signed."),
        flaws.NotThisSeats: say("Line {line} is not what this seat signed in this game."),
        flaws.NewerLog: say("This log is of a newer format. Upgrade p2p-rummy to read it."),
    }
)


@words_for(flaws.Undecodable)
def _(fact: flaws.Undecodable) -> Part:
    return fact.detail


@words_for(flaws.UnplayableRules)
def _(fact: flaws.UnplayableRules) -> Part:
    # The sentence that this stands in brings its own full stop.
    return say("its rules can't be played: {why}", why=as_text(fact.why).rstrip("."))


@words_for(flaws.NotALog)
def _(_: flaws.NotALog) -> Part:
    what = say("This is not a p2p-rummy log, which has one JSON entry a line.")
    return sentences(what, flaws.WhereLogsAre())


@words_for(flaws.WhereLogsAre)
def _(_: flaws.WhereLogsAre) -> Part:
    command = CommandLine("games")
    return say("'{command}' lists your logs.", command=command) if viewer().types else ""

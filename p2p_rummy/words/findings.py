"""Why a log has its verdict."""

from p2p_rummy.log import findings
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, sentences
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        findings.Accusation: say("{name} (seat {seat}) signed {offence}."),
        findings.FileDamaged: say(
            "{where} The file is not what the players signed: ask one for their copy."
        ),
        findings.TornHeader: say("The log is cut short within its first line."),
        findings.NoSignedEnd: say("All holds up to step {step}, but the game has no signed end."),
    }
)


@words_for(findings.AccusationOfANewKey)
def _(fact: findings.AccusationOfANewKey) -> Part:
    return say(
        "A key that took the seat of {name} (seat {seat}) at step {step}, on the word of "
        "{signers}, signed {offence}.",
        name=fact.name,
        seat=fact.seat,
        step=fact.since,
        signers=all_of(fact.signers),
        offence=fact.offence,
    )


@words_for(findings.CheatsRemoved)
def _(fact: findings.CheatsRemoved) -> Part:
    return sentences(*fact.accusations, say("The others went on."))


@words_for(findings.AllHolds)
def _(fact: findings.AllHolds) -> Part:
    return sentences(
        say("Every signature, proof and move holds, and all who remained signed the result."),
        fact.ended_early and say("They agreed to end the game early."),
    )


@words_for(findings.AbsencesInDoubt)
def _(fact: findings.AbsencesInDoubt) -> Part:
    return sentences(*(_doubt(absence, at == 0) for at, absence in enumerate(fact.absences)))


def _doubt(absence: findings.DoubtedAbsence, is_first: bool) -> Part:
    name, signers = absence.name, all_of(absence.signers)
    if is_first:
        claim = say(
            "Every proof holds, but {name} was declared absent on the word of {signers} alone, "
            "{voices} of {all} people's machines.",
            name=name,
            signers=signers,
            voices=absence.voices,
            all=absence.computers,
        )
    else:
        claim = say(
            "{name} was declared absent on the word of {signers} alone, "
            "{voices} of {all} people's machines.",
            name=name,
            signers=signers,
            voices=absence.voices,
            all=absence.computers,
        )
    return sentences(
        claim,
        absence.has_guests and say("A lender and their guests count as one."),
        absence.has_latecomers
        and say("A latecomer's does not count until it has been dealt cards."),
        absence.is_after_early_end
        and say("That was after an early end, whose result needs a majority too."),
    )

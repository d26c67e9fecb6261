"""Why a file of rules can't be read."""

from p2p_rummy.rules.keys import misreadings
from p2p_rummy.words.house.amounts import from_to, quoted
from p2p_rummy.words.lines import Part, line
from p2p_rummy.words.messages import one_of, say, sentences
from p2p_rummy.words.viewer import viewer, viewing
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        # Translators: these two stand for {key} at the start of a sentence about a file.
        misreadings.EachOf: say("each of {key}"),
        misreadings.PointsFor: say("points for {card}"),
        misreadings.NotToml: say(
            'This isn\'t valid TOML: {complaint}. Write one setting a line, such as: aces = "low"'
        ),
        misreadings.NewerRules: say("These rules are for a newer p2p-rummy. Upgrade to play them."),
        misreadings.NoGameNamed: say(
            'Name the game to start from. Add a line: based_on = "contract"'
        ),
        misreadings.NotANumber: say("{key} must be a whole number, not {given}."),
        misreadings.NotText: say("{key} must be text in quotes, not {given}."),
        misreadings.NotARank: say('{key} takes ranks such as "2", "J" or "A", not {given}.'),
    }
)


@words_for(misreadings.InFile)
def _in_file(fact: misreadings.InFile) -> Part:
    # Whoever mends the file needs its keys, even if they learn of the fault in a menu.
    with viewing(viewer()._replace(front="shell")):
        return line(say("{path}: {fault}", path=fact.path, fault=fact.fault))


@words_for(misreadings.NotATable)
def _not_a_table(fact: misreadings.NotATable) -> Part:
    given = fact.given
    match fact.section:
        case int(deal):
            return say(
                "deal {deal} must be a table of settings, not {given}.", deal=deal, given=given
            )
        case "the rules":
            return say("the rules must be a table of settings, not {given}.", given=given)
        case "[points]":
            return say("[points] must be a table of settings, not {given}.", given=given)
    # A whole file is always a table.
    return say("the case must be a table of settings, not {given}.", given=given)


@words_for(misreadings.UnknownKey)
def _unknown_key(fact: misreadings.UnknownKey) -> Part:
    key = fact.given
    named: dict[object, Part] = {
        "the rules": say("Unknown key {key} in the rules.", key=key),
        "[points]": say("Unknown key {key} in [points].", key=key),
        "the file": say("Unknown key {key} in the file.", key=key),
        "the case": say("Unknown key {key} in the case.", key=key),
    }
    in_deal = say("Unknown key {key} in deal {deal}.", key=key, deal=fact.section)
    return sentences(named.get(fact.section, in_deal), _guessing(f"'{fact.guess}'"))


@words_for(misreadings.KeyGivenTwice)
def _given_twice(fact: misreadings.KeyGivenTwice) -> Part:
    key = fact.key
    named: dict[object, Part] = {
        "the rules": say("{key} is given twice in the rules.", key=key),
        "[points]": say("{key} is given twice in [points].", key=key),
        "the file": say("{key} is given twice in the file.", key=key),
        "the case": say("{key} is given twice in the case.", key=key),
    }
    in_deal = say("{key} is given twice in deal {deal}.", key=key, deal=fact.section)
    return sentences(named.get(fact.section, in_deal), say("Keep one."))


@words_for(misreadings.KeyWithoutMeaning)
def _without_meaning(fact: misreadings.KeyWithoutMeaning) -> Part:
    why = say("{key} has no meaning in {game}.", key=fact.key, game=fact.game)
    if fact.switch:
        return sentences(why, say("Remove it, or add {switch} = true.", switch=fact.switch))
    return sentences(why, say("Remove it."))


@words_for(misreadings.NotTrueOrFalse)
def _not_true_or_false(fact: misreadings.NotTrueOrFalse) -> Part:
    why = say("{key} must be true or false, not {given}.", key=fact.key, given=fact.given)
    return sentences(why, fact.guess and _guessing(fact.guess))


@words_for(misreadings.NotAChoice)
def _not_a_choice(fact: misreadings.NotAChoice) -> Part:
    choices = one_of([*quoted(fact.choices), *([from_to(*fact.span)] if fact.span else [])])
    why = say(
        "{key} must be {choices}, not {given}.", key=fact.key, choices=choices, given=fact.given
    )
    return sentences(why, fact.guess and _guessing(f'"{fact.guess}"'))


def _guessing(guess: str) -> Part:
    return say("Did you mean {guess}?", guess=guess)

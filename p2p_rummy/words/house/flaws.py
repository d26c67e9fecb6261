"""Why a rule set can't be played.

A flaw that a form's answers can cause names the form's question there, and otherwise the key.
"""

from p2p_rummy.rules.keys import flaws
from p2p_rummy.words.house import amounts
from p2p_rummy.words.house.form import is_at_a_form
from p2p_rummy.words.messages import Message, one_of, say
from p2p_rummy.words.wording import plainly, words_for

plainly(
    {
        flaws.NameNotPlain: say("name must be plain text of 1 to {longest} characters."),
        flaws.NotOneOrSeven: say(
            "packs, jokers and cards_dealt each take one number, or seven for 2 to 8 players."
        ),
        flaws.RanksOutOfOrder: say("Ranks must run from ace to king, each named once."),
        flaws.StrayKey: say('{key} has no meaning with based_on = "{based_on}". Remove it.'),
        flaws.SwapsTimedButForbidden: say(
            'swap_when = "{when}" allows swaps, and swap_from = "nowhere" forbids them. Remove one '
            "of the two."
        ),
        flaws.NoSuchTableSize: say("A table seats 2 to 8 players, not {players}."),
        flaws.TooManyForTheGame: say("{game} is for {most} players, not {players}."),
        flaws.NoSuchDeal: say("These rules have no deal {number}."),
        flaws.OwnDealsNotPlayed: say(
            "deals gives each seat its own deal, which needs stay_until_down = true."
        ),
    }
)


@words_for(flaws.OutOfRange)
def _out_of_range(flaw: flaws.OutOfRange) -> Message:
    key, low, high, given = flaw.key, flaw.low, flaw.high, flaw.given
    # fmt: off
    if flaw.deal:
        return say(
            "Deal {deal}: {key} must be from {low} to {high}, not {given}.",
            deal=flaw.deal, key=key, low=low, high=high, given=given)
    return say(
        "{key} must be from {low} to {high}, not {given}.",
        key=key, low=low, high=high, given=given)
    # fmt: on


@words_for(flaws.StrayValue)
def _stray_value(flaw: flaws.StrayValue) -> Message:
    return say(
        '{key} = "{value}" has no meaning with based_on = "{based_on}". Choose {choices}.',
        key=flaw.key,
        value=flaw.value,
        based_on=flaw.based_on,
        choices=one_of(amounts.quoted(flaw.choices)),
    )


@words_for(flaws.NobodyCanScore)
def _nobody_can_score(flaw: flaws.NobodyCanScore) -> Message:
    if is_at_a_form():
        return say(
            "No card is worth a point, so the game would never end. Change what cards count."
        )
    return say("No card is worth a point, so nobody could reach target_score.")


@words_for(flaws.DeckTooSmall)
def _deck_too_small(flaw: flaws.DeckTooSmall) -> Message:
    setup = flaw.setup
    return say(
        "Too few cards: {players} players with {each} each need {needed}, and {packs} with "
        "{jokers} make {deck}. Add a pack, deal fewer cards, or seat fewer players.",
        players=flaw.players,
        each=setup.cards,
        needed=flaw.players * setup.cards + 2,
        packs=amounts.packs(setup.packs),
        jokers=amounts.jokers(setup.jokers),
        deck=len(setup.deck),
    )

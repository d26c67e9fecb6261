"""The words of the shared house rules about wilds."""

from p2p_rummy.rules.cards import RANK_NAMES
from p2p_rummy.words.games.usual import A_TURN, MELDS
from p2p_rummy.words.house.entry import NO, YES, Offered, RuleWords, yes_or_no
from p2p_rummy.words.messages import Message, say, say_as, say_n


def all_of_rank(rank: str) -> Message:
    return say_as("all the cards of a rank, such as 2s or Js", "{rank}s", rank=rank)


def _at_most(wilds: int) -> Message:
    return say_n(
        "A meld may hold {count} wild at most.", "A meld may hold {count} wilds at most.", wilds
    )


# fmt: off
WORDS = {
    "wild_ranks": RuleWords(
        say("Is any rank wild?"),
        {(): Offered(NO), **{(rank,): Offered(all_of_rank(rank)) for rank in RANK_NAMES[1:]}},
        note=say('such as ["2"]')),
    "set_wild_swap": RuleWords(
        say("Will any suit free a set's wild?"),
        {"declared": Offered(NO), "any suit": Offered(YES)}, told_with="swap_from"),
    "wilds_in_meld": RuleWords(say("How many wilds may a meld hold?"), {
        "any": Offered(say("any number"), say("A meld may hold any number of wilds.")),
        "half": Offered(say("up to half"), say("At most half of a meld's cards may be wild.")),
        "minority": Offered(
            say("under half"), say("Fewer than half of a meld's cards may be wild.")),
        **{wilds: Offered(str(wilds), _at_most(wilds)) for wilds in (1, 2, 3)},
    }, under=MELDS, note=lambda span: say('"any", "half", "minority", or {span}', span=span)),
    "wilds_may_touch": RuleWords(say("Can two wilds touch in a run?"), yes_or_no(
        say("Wilds may lie side by side in a run."),
        say("Wilds may not lie side by side in a run."),
    ), under=MELDS, note=say("side by side in a run")),
    "wild_limit_holds": RuleWords(say("Do wild limits bind lay-offs too?"), {
        "always": Offered(YES, say("The limits on wilds hold for lay-offs too.")),
        "when laid": Offered(NO, say("The limits on wilds hold only when a meld is first laid.")),
    }, under=MELDS),
    "swap_from": RuleWords(say("Can you swap a wild out?"), {
        "any meld": Offered(say("from any meld")),
        "runs": Offered(say("from runs")),
        "nowhere": Offered(NO),
    }),
    "swap_wilds": RuleWords(say("Which wilds can be swapped out?"), {
        "any": Offered(say_as("wilds", "any"), say("Any kind of wild may be swapped out.")),
        "jokers": Offered(say("only jokers"), say("Only jokers may be swapped out.")),
    }, under=MELDS),
    "swap_when": RuleWords(say("When can you swap?"), {
        "the game's own": Offered(say("as usual")),
        "down": Offered(say("once down")),
        "not down": Offered(say("until down")),
        "any time": Offered(say("any time")),
    }, under=MELDS),
    "freed_wild": RuleWords(say("Can you keep a wild that you won?"), {
        "kept": Offered(YES, say("A wild that you free may be kept for later.")),
        "played at once": Offered(NO, say("A wild that you free must be laid in the same turn.")),
    }, under=MELDS),
    "discard_wilds": RuleWords(say("Can you discard a wild?"), yes_or_no(
        say("A wild may be discarded."),
        say("A wild may be discarded only if no other card may be."),
    ), under=A_TURN),
}
# fmt: on

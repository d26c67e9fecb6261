"""The house rules that all games share. Each field is the one declaration of a rule."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import Struct

from p2p_rummy.rules.cards import RANK_NAMES, RANKS
from p2p_rummy.rules.keys import values
from p2p_rummy.rules.keys.declaration import Declared, HouseRule, numbers, yes_or_no
from p2p_rummy.text import count

HAND_SIZES = (1, 30)
CARDS_EACH = numbers(*range(1, 31))
BUYS = numbers(1, 2, 3, 4, 5, 6, no_limit=0)
BONUSES = numbers(5, 10, 15, 20, 25, 30, 40, 50, 100, none=0)


class Points(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    ace: int
    court: int
    wild: int
    ranks: tuple[tuple[int, int], ...]
    low_ace: int | None = None  # If it is stated, an ace that starts a run counts this.

    def __iter__(self) -> Iterator[int | None]:
        by_rank = (points for _, points in self.ranks)
        return iter((self.ace, self.court, self.wild, self.low_ace, *by_rank))


_by_players = partial(HouseRule, reads=values.column, writes=values.write_column)
_of_may_i = partial(HouseRule, needs="has_may_i")
_of_wilds = partial(HouseRule, since=2, under="Melds", needs="has_wilds")
_of_swaps = partial(HouseRule, since=2, under="Melds", needs="has_swaps")


class SharedKeys(Declared, frozen=True, kw_only=True):
    """All games have these keys. Where a rule has no default, the preset states it.

    A rule with no sentence here needs more than one key to put into words. Its sentence is in
    house/sentences.py.
    """

    # The formatter would give each word of a declaration a line of its own.
    # fmt: off
    # The catalogue turns this key into a choice of all the presets.
    based_on: Annotated[str, HouseRule()]
    name: Annotated[str, HouseRule(reads=values.title, note="shown in the lobby")]
    packs: Annotated[tuple[int, ...], _by_players(
        (1, 4), note="{span}: one number, or seven for 2 to 8 players",
        asks="How many packs?", offers=numbers(1, 2, 3, 4))]
    jokers: Annotated[tuple[int, ...], _by_players(
        (0, 12), told_with="packs", note="{span}, likewise",
        asks="How many jokers?", offers=numbers(*range(1, 13), none=0), common=True)]
    cards_dealt: Annotated[tuple[int, ...], _by_players(
        HAND_SIZES, default=(), note="likewise", needs="cards_dealt",
        asks="How many cards each?", offers=CARDS_EACH, common=True)]
    wild_ranks: Annotated[tuple[int, ...], HouseRule(
        default=(), note='such as ["2"]',
        reads=values.ranks, writes=lambda ranks: tuple(RANK_NAMES[rank] for rank in ranks),
        asks="Is any rank wild?", common=True,
        offers={(): "no", **{(RANK_NAMES[r],): f"{RANK_NAMES[r]}s" for r in (*RANKS[1:], 1)}})]
    aces: Annotated[Literal["high or low", "low", "high", "round the corner"], HouseRule(
        default="high or low", later={"round the corner": 2},
        asks="Are aces high or low?", common=True, answers={
            "high or low": (
                "either", "An ace is low (A 2 3) or high (Q K A), never both: K A 2 is no run."),
            "low": ("low", "Aces are low: A 2 3 is a run, and Q K A is not."),
            "high": ("high", "Aces are high: Q K A is a run, and A 2 3 is not."),
            "round the corner": ("both: K A 2", "A run may go round the corner, as in K A 2."),
        })]
    final_discard: Annotated[Literal["required", "optional"], HouseRule(
        asks="Must you discard to go out?", common=True, answers={
            "required": (
                "yes", "You go out by discarding your last card, so you must keep one to discard."),
            "optional": (
                "no", "You go out by getting rid of your last card, with or without a discard."),
        })]
    set_wild_swap: Annotated[Literal["declared", "any suit"], HouseRule(
        default="declared", told_with="swap_from", needs="has_swaps",
        asks="Will any suit free a set's wild?", offers={"declared": "no", "any suit": "yes"})]
    further_melds: Annotated[bool, HouseRule(
        default=True, note="new melds after the contract",
        asks="New melds after the contract?", answers=yes_or_no(
            "After the contract you may lay further sets and runs.",
            "After the contract you may not lay further sets and runs."))]
    may_i: Annotated[bool, HouseRule(
        asks="Can you buy a discard (May I)?", common=True, offers={True: "yes", False: "no"})]
    may_i_limit: Annotated[int, _of_may_i(
        (0, 99), 0, told_with="may_i", note="for each player in a hand; 0 is no limit",
        asks="How many buys each in a hand?", offers=BUYS, common=True)]
    may_i_penalty_cards: Annotated[int, _of_may_i(
        (0, 3), 1, told_with="may_i", note="{span}", later={0: 2},
        asks="How many penalty cards for a buy?", offers=numbers(1, 2, 3, none=0))]
    may_i_seconds: Annotated[int, _of_may_i(
        (0, 600), 6, told_with="may_i", note="until a silent player passes; 0 waits",
        asks="How many seconds to say May I?", offers=numbers(3, 6, 10, 20, 30, 60, no_limit=0))]
    target_score: Annotated[int, HouseRule(
        (1, 100_000), default=100, asks="What score ends the game?", common=True,
        offers=numbers(50, 100, 150, 200, 250, 300, 500, 1000))]
    stalemate_rounds: Annotated[int, HouseRule(
        (1, 1000), default=30, note="with no card laid, until the hand is blocked",
        says=lambda rules: "A hand is blocked, and ends, when there is no card left to draw or "
        f"after {count(rules.stalemate_rounds, 'round')} in which no card was laid.",
        asks="How many idle rounds end a hand?", offers=numbers(5, 10, 20, 30, 50, 100))]
    points: Annotated[Points, HouseRule((0, 1000), reads=values.points)]

    wilds_in_meld: Annotated[Literal["any", "half", "minority"] | int, _of_wilds(
        (1, 3), note='"any", "half", "minority", or {span}',
        asks="How many wilds may a meld hold?", common=True, answers={
            "any": ("any number", "A meld may hold any number of wilds."),
            "half": ("up to half", "At most half of a meld's cards may be wild."),
            "minority": ("under half", "Fewer than half of a meld's cards may be wild."),
            **{n: (str(n), f"A meld may hold {count(n, 'wild')} at most.") for n in (1, 2, 3)},
        })] = "any"
    wilds_may_touch: Annotated[bool, _of_wilds(
        note="side by side in a run", asks="Can two wilds touch in a run?", answers=yes_or_no(
            "Wilds may lie side by side in a run.", "Wilds may not lie side by side in a run.",
        ))] = True
    wild_limit_holds: Annotated[Literal["always", "when laid"], _of_wilds(
        needs="limits_wilds", asks="Do wild limits bind lay-offs too?", answers={
            "always": ("yes", "The limits on wilds hold for lay-offs too."),
            "when laid": ("no", "The limits on wilds hold only when a meld is first laid."),
        })] = "always"
    swap_from: Annotated[Literal["any meld", "runs", "nowhere"], _of_wilds(
        under="", asks="Can you swap a wild out?",
        offers={"any meld": "from any meld", "runs": "from runs", "nowhere": "no"})] = "any meld"
    swap_wilds: Annotated[Literal["any", "jokers"], _of_swaps(
        asks="Which wilds can be swapped out?", answers={
            "any": ("any", "Any kind of wild may be swapped out."),
            "jokers": ("only jokers", "Only jokers may be swapped out."),
        })] = "any"
    swap_when: Annotated[Literal["the game's own", "down", "not down", "any time"], _of_swaps(
        asks="When can you swap?", offers={
            "the game's own": "as usual", "down": "once down", "not down": "until down",
            "any time": "any time",
        })] = "the game's own"
    freed_wild: Annotated[Literal["kept", "played at once"], _of_swaps(
        asks="Can you keep a wild that you won?", answers={
            "kept": ("yes", "A wild that you free may be kept for later."),
            "played at once": ("no", "A wild that you free must be laid in the same turn."),
        })] = "kept"
    discard_wilds: Annotated[bool, _of_wilds(
        under="A turn", asks="Can you discard a wild?", answers=yes_or_no(
            "A wild may be discarded.", "A wild may be discarded only if no other card may be.",
        ))] = True
    shortest_run: Annotated[int, HouseRule(
        (3, 4), since=2, under="Melds", note="3 or 4", asks="How short may a run be?",
        answers={n: (f"{n} cards", f"A run has at least {n} cards.") for n in (3, 4)})] = 3
    set_suits: Annotated[Literal["any", "different", "always different"], HouseRule(
        since=2, later={"always different": 3}, under="Melds",
        asks="Must a set's suits all differ?", answers={
            "any": ("no", "A set may hold identical cards."),
            "different": ("as it is laid", "As a set is laid, its natural cards all differ in "
                          "suit."),
            "always different": ("always", "No two cards of a set ever show the same suit."),
        })] = "any"
    may_i_once_down: Annotated[bool, _of_may_i(
        since=2, under="May I", asks="Can you buy once you are down?", common=True,
        answers=yes_or_no(
            "You may say May I once you are down.", "Once you are down, you can't say May I.",
        ))] = True
    take_once_down: Annotated[bool, HouseRule(
        since=2, under="A turn", asks="Can you take a discard once down?", answers=yes_or_no(
            "You may take the discard once you are down.",
            "Once you are down, you draw only from the stock."))] = True
    top_discard: Annotated[
        Literal["free", "must be played", "must be played until down", "once down"], HouseRule(
        since=3, under="A turn", asks="Can you keep a taken discard?", answers={
            "free": ("yes", "You may take the top discard and keep it."),
            "must be played": ("no", "You may take the top discard only to lay it at once."),
            "must be played until down": (
                "once down", "Until you are down, you may take the top discard only to lay it at "
                "once, with your first melds."),
            "once down": (
                "none till down", "Until you are down, you draw only from the stock."),
        })] = "free"
    may_i_change_of_mind: Annotated[bool, _of_may_i(
        since=2, asks="Can you take it if another asks?", answers=yes_or_no(
            "The player on turn may still take a discard that someone asks for.",
            "Once the player on turn has declined a discard, they can't take it."))] = True
    going_out_bonus: Annotated[int, HouseRule(
        (0, 1000), since=2, under="Score", note="{span}",
        asks="A bonus for going out?", offers=BONUSES)] = 0
    all_in_one_turn_doubles: Annotated[bool, HouseRule(
        since=2, under="Score", asks="Double for out in one turn?", answers=yes_or_no(
            "Going out in the turn of your first meld or lay-off doubles the points of the cards "
            "left.", "Going out in one turn earns nothing more."))] = False
    empty_stock: Annotated[Literal["shuffle", "turn over"], HouseRule(
        since=2, under="A turn", asks="What if the stock runs out?", answers={
            "shuffle": ("shuffle", "When the stock runs out, the discards are shuffled."),
            "turn over": (
                "turn over", "When the stock runs out, the discards are turned over unshuffled."),
        })] = "shuffle"
    stock_refills: Annotated[Literal["any"] | int, HouseRule(
        (0, 9), since=2, under="The end of a hand",
        note='"any", or {span}', asks="How often is the stock refilled?",
        offers={"any": "no limit", **numbers(*range(3, 10), never=0, once=1, twice=2)})] = "any"
    next_dealer: Annotated[Literal["left", "winner", "loser"], HouseRule(
        since=2, later={"loser": 3}, under="The end of a hand", asks="Who deals next?", answers={
            "left": ("to the left", "The deal passes to the left."),
            "winner": ("the winner", "Whoever went out deals the next hand."),
            "loser": ("the loser", "Whoever lost the hand deals the next one."),
        })] = "left"
    turn_seconds: Annotated[int, HouseRule(
        (0, 600), since=2, under="A turn", note="until your machine plays for you; 0 waits",
        says=lambda rules: f"After {count(rules.turn_seconds, 'second')}, your own machine plays "
        "the turn for you." if rules.turn_seconds else "A turn may take any time.",
        asks="How many seconds for a turn?", offers=numbers(15, 30, 60, 120, 300, no_limit=0))] = 0
    # fmt: on

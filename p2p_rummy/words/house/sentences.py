"""A sentence for each house rule. Those that depend on more than one key are written here."""

from collections.abc import Callable
from itertools import groupby
from typing import TypeVar

from p2p_rummy.rules.cards import RANK_NAMES, RANKS, Card
from p2p_rummy.rules.keys.declaration import declared
from p2p_rummy.rules.playable import table_sizes
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import TABLE_SIZES
from p2p_rummy.words.games import words_of
from p2p_rummy.words.games.usual import Stated
from p2p_rummy.words.house import amounts
from p2p_rummy.words.house.keys import WORDS
from p2p_rummy.words.house.wilds import all_of_rank
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_as, say_n, sentences

T = TypeVar("T")


def statements(rules: Rules) -> dict[str, Stated]:
    """Return by key all that can be said of the rules, whether or not it makes a difference."""
    said = {key: write(rules) for key, write in _WRITERS.items()}
    for key in declared(type(rules)):
        if sentence := WORDS[key].sentence(rules, key):
            said[key] = Stated(getattr(rules, key), sentence)
    return said | words_of(rules).statements()


def _by_players(rules: Rules, fact: Callable[[int], T], word: Callable[[T], Part]) -> Stated:
    """State a fact that may depend on the number of players.

    An example is "10 cards for 2 to 4 players; 6 cards for 5", or just "10 cards" if the fact never
    changes.
    """
    seated = table_sizes(rules) or TABLE_SIZES  # A draft may not seat anyone yet.
    groups = [(value, list(sizes)) for value, sizes in groupby(seated, key=fact)]
    if len(groups) == 1:
        return Stated(groups[0][0], word(groups[0][0]))
    parts: list[Part] = []
    for value, sizes in groups:
        amount, players = (
            word(value),
            amounts.from_to(sizes[0], sizes[-1]) if sizes[1:] else sizes[0],
        )
        first = say("{amount} for {players} players", amount=amount, players=players)
        later = say_as("so many players", "{amount} for {players}", amount=amount, players=players)
        parts.append(later if parts else first)
    return Stated(groups, amounts.with_semicolons(parts))


def deck_in_words(packs: int, jokers: int) -> Part:
    return all_of([amounts.packs(packs), *([amounts.jokers(jokers)] if jokers else [])])


def _deck(rules: Rules) -> Stated:
    facts, deck = _by_players(rules, lambda n: rules.column(n, 1)[:2], lambda d: deck_in_words(*d))
    return Stated(facts, say("The deck is {deck}.", deck=deck))


def _cards_dealt(rules: Rules) -> Stated:
    facts, cards = _by_players(rules, lambda n: rules.column(n, 1).cards, amounts.cards)
    return Stated(facts, say("Each player gets {cards}.", cards=cards))


def wilds(rules: Rules) -> Stated:
    jokers = [say_as("first in a list of what is wild", "Jokers")] if any(rules.jokers) else []
    named = jokers + [all_of_rank(RANK_NAMES[rank]) for rank in rules.wild_ranks]
    text = say("{cards} are wild.", cards=all_of(named)) if named else say("Nothing is wild.")
    return Stated((any(rules.jokers), rules.wild_ranks), text)


def _swap_from(rules: Rules) -> Stated:
    text = {
        "nowhere": say("A wild is never swapped out."),
        "runs": say("If you hold the card that a wild in a run stands for, you may swap the two."),
        "any meld": say("If you hold the card that a wild stands for, you may swap the two."),
    }[rules.swap_from]
    any_suit = rules.swap_from == "any meld" and rules.set_wild_swap == "any suit"
    in_a_set = any_suit and say("In a set, any suit of that rank will do.")
    return Stated((rules.swap_from, any_suit), sentences(text, in_a_set))


def _swap_when(rules: Rules) -> Stated:
    texts = {
        "down": say("You may swap only once you are down."),
        "not down": say("You may swap only before you are down."),
        "any time": say("You may swap whether or not you are down."),
    }
    return Stated(rules.swaps_when, texts[rules.swaps_when])


def _bonus(rules: Rules) -> Stated:
    if not (bonus := rules.going_out_bonus):
        text = say("There is no bonus for going out.")
    elif rules.terms.lowest_wins:
        text = say_n(
            "Whoever goes out has {count} point taken off their score.",
            "Whoever goes out has {count} points taken off their score.",
            bonus,
        )
    else:
        text = say_n(
            "Whoever goes out has {count} point added to their score.",
            "Whoever goes out has {count} points added to their score.",
            bonus,
        )
    return Stated(bonus, text)


def _refills(rules: Rules) -> Stated:
    if (refills := rules.stock_refills) == "any":
        text = say("The stock is refilled as often as it runs out.")
    elif refills:
        text = say_n(
            "The stock is refilled {count} time at most. When it runs out again, the hand is "
            "blocked.",
            "The stock is refilled {count} times at most. When it runs out again, the hand is "
            "blocked.",
            refills,
        )
    else:
        text = say("The stock is never refilled: when it runs out, the hand is blocked.")
    return Stated(refills, text)


def _may_i(rules: Rules) -> Stated:
    if not rules.has_may_i:
        return Stated(None, say("There is no May I."))
    penalty, limit, seconds = rules.may_i_penalty_cards, rules.may_i_limit, rules.may_i_seconds
    timed = say_n(
        "A silent player passes after {count} second.",
        "A silent player passes after {count} seconds.",
        seconds,
    )
    wait = timed if seconds else say("Everyone must answer.")
    return Stated((penalty, limit, seconds), sentences(_price_of_may_i(penalty, limit), wait))


def _price_of_may_i(penalty: int, limit: int) -> Part:
    if penalty and limit:
        return say_n(
            "May I costs {count} penalty card from the stock, and each player has {limit} in a "
            "hand.",
            "May I costs {count} penalty cards from the stock, and each player has {limit} in a "
            "hand.",
            penalty,
            limit=limit,
        )
    if penalty:
        return say_n(
            "May I costs {count} penalty card from the stock, with no limit in a hand.",
            "May I costs {count} penalty cards from the stock, with no limit in a hand.",
            penalty,
        )
    if limit:
        return say("May I is free, and each player has {limit} in a hand.", limit=limit)
    return say("May I is free, with no limit in a hand.")


def points(rules: Rules) -> Stated:
    def worth(rank: int) -> int | None:
        """Return the points of the rank, or None if it simply counts its number."""
        value = rules.value(Card(rank, "S"))
        return None if value == rank > 1 and rank not in dict(rules.points.ranks) else value

    parts = []
    for value, run in groupby(RANKS, worth):
        names = tuple(RANK_NAMES[rank] for rank in run)
        ranks = amounts.from_to(names[0], names[-1]) if len(names) > 3 else names
        if value is None:
            parts.append(say("{ranks}: their number", ranks=ranks))
        else:
            parts.append(say("{ranks}: {points}", ranks=ranks, points=value))
    joker = [rules.points.wild] if any(rules.jokers) else []
    parts += [say("joker: {points}", points=value) for value in joker]
    if (low_ace := rules.points.low_ace) is not None:
        parts.append(say("an ace laid low in a run: {points}", points=low_ace))
    text = say("Cards count: {points}.", points=amounts.with_semicolons(parts))
    return Stated([*map(worth, RANKS), *joker, low_ace], text)


_WRITERS = {
    "packs": _deck,
    "cards_dealt": _cards_dealt,
    "wild_ranks": wilds,
    "swap_from": _swap_from,
    "swap_when": _swap_when,
    "may_i": _may_i,
    "going_out_bonus": _bonus,
    "stock_refills": _refills,
    "points": points,
}

"""A sentence for each house rule. Those that depend on more than one key are written here."""

from collections.abc import Callable
from itertools import groupby
from typing import TypeVar

from p2p_rummy.rules.cards import RANK_NAMES, RANKS, Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.keys.declaration import Statement, declared
from p2p_rummy.rules.playable import table_sizes
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import TABLE_SIZES
from p2p_rummy.text import count, listing

T = TypeVar("T")


def statements(rules: Rules) -> dict[str, Statement]:
    """Return by key all that can be said of the rules, whether or not it makes a difference."""
    said = {key: write(rules) for key, write in _WRITERS.items()}
    for key, rule in declared(type(rules)).items():
        if rule.says:
            said[key] = Statement(getattr(rules, key), rule.says(rules))
    return said | game_of(rules).statements()


def _by_players(rules: Rules, fact: Callable[[int], T], word: Callable[[T], str]) -> Statement:
    """State a fact that may depend on the number of players.

    An example is "10 cards for 2 to 4 players; 6 cards for 5", or just "10 cards" if the fact never
    changes.
    """
    seated = table_sizes(rules) or TABLE_SIZES  # A draft may not seat anyone yet.
    groups = [(value, list(sizes)) for value, sizes in groupby(seated, key=fact)]
    if len(groups) == 1:
        return Statement(groups[0][0], word(groups[0][0]))
    spans = [f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else str(sizes[0]) for _, sizes in groups]
    spans[0] += " players"
    parts = (f"{word(value)} for {span}" for (value, _), span in zip(groups, spans, strict=True))
    return Statement(groups, "; ".join(parts))


def deck_in_words(packs: int, jokers: int) -> str:
    return count(packs, "pack") + (f" and {count(jokers, 'joker')}" if jokers else "")


def _deck(rules: Rules) -> Statement:
    facts, text = _by_players(rules, lambda n: rules.column(n, 1)[:2], lambda d: deck_in_words(*d))
    return Statement(facts, f"The deck is {text}.")


def _cards_dealt(rules: Rules) -> Statement:
    facts, text = _by_players(rules, lambda n: rules.column(n, 1).cards, lambda n: count(n, "card"))
    return Statement(facts, f"Each player gets {text}.")


def wilds(rules: Rules) -> Statement:
    ranks = [f"{RANK_NAMES[rank]}s" for rank in rules.wild_ranks]
    named = listing(["Jokers", *ranks] if any(rules.jokers) else ranks)
    text = f"{named} are wild." if named else "Nothing is wild."
    return Statement((any(rules.jokers), rules.wild_ranks), text)


def _swap_from(rules: Rules) -> Statement:
    text = {
        "nowhere": "A wild is never swapped out.",
        "runs": "If you hold the card that a wild in a run stands for, you may swap the two.",
        "any meld": "If you hold the card that a wild stands for, you may swap the two.",
    }[rules.swap_from]
    if any_suit := rules.swap_from == "any meld" and rules.set_wild_swap == "any suit":
        text += " In a set, any suit of that rank will do."
    return Statement((rules.swap_from, any_suit), text)


def _swap_when(rules: Rules) -> Statement:
    texts = {
        "down": "You may swap only once you are down.",
        "not down": "You may swap only before you are down.",
        "any time": "You may swap whether or not you are down.",
    }
    return Statement(rules.swaps_when, texts[rules.swaps_when])


def _bonus(rules: Rules) -> Statement:
    if not (bonus := rules.going_out_bonus):
        return Statement(0, "There is no bonus for going out.")
    how = "taken off their score" if rules.terms.lowest_wins else "added to their score"
    return Statement(bonus, f"Whoever goes out has {count(bonus, 'point')} {how}.")


def _refills(rules: Rules) -> Statement:
    if (refills := rules.stock_refills) == "any":
        text = "The stock is refilled as often as it runs out."
    elif refills:
        text = f"The stock is refilled {count(refills, 'time')} at most. "
        text += "When it runs out again, the hand is blocked."
    else:
        text = "The stock is never refilled: when it runs out, the hand is blocked."
    return Statement(refills, text)


def _may_i(rules: Rules) -> Statement:
    if not rules.has_may_i:
        return Statement(None, "There is no May I.")
    penalty, limit, seconds = rules.may_i_penalty_cards, rules.may_i_limit, rules.may_i_seconds
    cost = f"costs {count(penalty, 'penalty card')} from the stock" if penalty else "is free"
    each = f"and each player has {limit}" if limit else "with no limit"
    wait = f"A silent player passes after {seconds} seconds" if seconds else "Everyone must answer"
    return Statement((penalty, limit, seconds), f"May I {cost}, {each} in a hand. {wait}.")


def points(rules: Rules) -> Statement:
    def worth(rank: int) -> int | None:
        """Return the points of the rank, or None if it simply counts its number."""
        value = rules.value(Card(rank, "S"))
        return None if value == rank > 1 and rank not in dict(rules.points.ranks) else value

    parts = []
    for value, run in groupby(RANKS, worth):
        ranks = [RANK_NAMES[rank] for rank in run]
        span = f"{ranks[0]} to {ranks[-1]}" if len(ranks) > 3 else ", ".join(ranks)
        parts.append(f"{span}: {'their number' if value is None else value}")
    joker = [rules.points.wild] if any(rules.jokers) else []
    parts += [f"joker: {value}" for value in joker]
    if (low_ace := rules.points.low_ace) is not None:
        parts.append(f"an ace laid low in a run: {low_ace}")
    return Statement([*map(worth, RANKS), *joker, low_ace], f"Cards count: {'; '.join(parts)}.")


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

"""A rule set in words, and as a file to edit. Both are written from the rules that are played."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby

from p2p_rummy.rules.cards import RANK_NAMES, RANKS, Card
from p2p_rummy.rules.house.build import CHOICES, HOUSE_RULES_VERSION, meaningless_keys, preset
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import TABLE_SIZES, Deal, Rules, table_sizes
from p2p_rummy.text import count, listing

_NOTES = {
    "name": "shown in the lobby",
    "packs": "1 to 4: one number, or seven for 2 to 8 players",
    "jokers": "0 to 12, likewise",
    "cards_dealt": "likewise",
    "wild_ranks": 'such as ["2"]',
    "further_melds": "new melds after the contract",
    "may_i_limit": "for each player in a hand; 0 is no limit",
    "may_i_penalty_cards": "1 to 3",
    "may_i_seconds": "until a silent player passes; 0 waits",
    "stalemate_rounds": "with no card laid, until the hand is blocked",
} | {key: listing((f'"{c}"' for c in choices), "or") for key, choices in CHOICES.items()}


def _by_players(rules: Rules, say: Callable[[int], str]) -> str:
    """'10 cards for 2 to 4 players, 6 cards for 5', or just '10 cards' if it never changes."""
    groups = [(text, list(sizes)) for text, sizes in groupby(table_sizes(rules), key=say)]
    if len(groups) == 1:
        return groups[0][0]
    spans = [f"{sizes[0]}" + f" to {sizes[-1]}" * (len(sizes) > 1) for _, sizes in groups]
    spans[0] += " players"
    return "; ".join(f"{text} for {span}" for (text, _), span in zip(groups, spans, strict=True))


def _deck(rules: Rules, players: int) -> str:
    setup = rules.column(players, 1)
    return count(setup.packs, "pack") + f" and {count(setup.jokers, 'joker')}" * (setup.jokers > 0)


def _has_may_i(rules: Rules) -> bool:
    return any(deal.may_i for deal in rules.deals) if rules.deals else rules.may_i


def _wilds(rules: Rules) -> str:
    wilds = ["jokers"] * any(rules.jokers) + [f"{RANK_NAMES[r]}s" for r in rules.wild_ranks]
    return listing(wilds)


def _values(rules: Rules) -> str:
    parts = []
    for value, run in groupby(RANKS, lambda r: (v := rules.value(Card(r, "S"))) == r > 1 or str(v)):
        ranks = [RANK_NAMES[rank] for rank in run]
        span = f"{ranks[0]} to {ranks[-1]}" if len(ranks) > 3 else ", ".join(ranks)
        parts.append(f"{span}: {'their number' if value is True else value}")
    return "; ".join(parts + [f"joker: {rules.points.wild}"] * any(rules.jokers))


def _deal(rules: Rules, deal: Deal) -> str:
    whole = ", with the whole hand at once and no discard" * deal.all_at_once
    no_may_i = "; no May I" * (_has_may_i(rules) and not deal.may_i)
    return f"{deal.cards} cards, {deal.describe()}{whole}{no_may_i}"


def hand_heading(position: Position) -> str:
    """Its number, and its contract if it has one: '3: two runs of 4'."""
    return f"{position.hand}: {position.deal.describe()}" if position.deal else str(position.hand)


def summary(rules: Rules, players: int) -> str:
    players = max(players, TABLE_SIZES[0])
    length = f"{count(len(rules.deals), 'deal')}, " * bool(rules.deals)
    goal = "Lowest score wins" if rules.deals else f"First to {rules.target_score} wins"
    may_i = f" May I is {'on' if _has_may_i(rules) else 'off'}."
    return f"{rules.name}: {length}{_deck(rules, players)}. {goal}.{may_i}"


def _settings(rules: Rules) -> dict[str, str]:
    """One sentence for each thing that a house rule can change."""
    aces = {
        "high or low": "An ace is low (A 2 3) or high (Q K A), never both: K A 2 is no run.",
        "low": "Aces are low: A 2 3 is a run, and Q K A is not.",
        "high": "Aces are high: Q K A is a run, and A 2 3 is not.",
    }
    any_suit = " In a set, any suit of that rank will do." * (rules.set_wild_swap == "any suit")
    limit, seconds = rules.may_i_limit, rules.may_i_seconds
    may_i = (
        f"May I costs {count(rules.may_i_penalty_cards, 'penalty card')} from the stock, "
        + (f"and each player has {limit} in a hand. " if limit else "with no limit in a hand. ")
        + (
            f"A silent player passes after {seconds} seconds."
            if seconds
            else "Everyone must answer."
        )
    )
    wilds = _wilds(rules)
    said = {
        "deck": f"The deck is {_by_players(rules, lambda n: _deck(rules, n))}.",
        "wilds": f"{wilds[:1].upper()}{wilds[1:]} are wild." if wilds else "Nothing is wild.",
        "aces": aces[rules.aces],
        "swap": f"If you hold the card that a wild stands for, you may swap the two.{any_suit}",
        "out": "You go out by discarding your last card, so you must keep one to discard."
        if rules.final_discard == "required"
        else "You go out by getting rid of your last card, with or without a discard.",
        "may i": may_i if _has_may_i(rules) else "There is no May I.",
        "blocked": "A hand is blocked, and ends, when there is no card left to draw or after "
        f"{count(rules.stalemate_rounds, 'round')} in which no card was laid.",
        "values": f"Cards count: {_values(rules)}.",
    }
    if rules.deals:
        further = "may" if rules.further_melds else "may not"
        said["further"] = f"After the contract you {further} lay further sets and runs."
        said["length"] = f"After {count(len(rules.deals), 'deal')} the lowest total wins."
        said |= {f"deal {n}": f"Deal {n}: {_deal(rules, d)}." for n, d in enumerate(rules.deals, 1)}
    else:
        cards = _by_players(rules, lambda n: count(rules.column(n, 1).cards, "card"))
        said["cards"] = f"Each player gets {cards}."
        said["length"] = f"The first to reach {rules.target_score} wins."
    return said


def differences(rules: Rules) -> list[str]:
    """How the rules differ from the preset that they name."""
    usual = _settings(preset(rules.based_on))
    return [text for key, text in _settings(rules).items() if usual.get(key) != text]


def describe(rules: Rules) -> dict[str, list[str]]:
    """The whole game, as paragraphs under headings."""
    said, wild = _settings(rules), bool(_wilds(rules))
    largest = "3 or more" if rules.deals else "3 or 4"
    text = {
        "The cards": [said["deck"], said["wilds"], *filter(None, [said.get("cards")])],
        "Melds": [
            f"A set is {largest} cards of one rank. A run is 3 to {rules.longest_run} "
            f"consecutive cards of one suit. {said['aces']}",
            *[
                "A wild is declared as one exact card, and a meld needs at least one natural "
                f"card. {said['swap']}"
            ]
            * wild,
        ],
        "A turn": [
            "Draw from the stock or take the top discard, lay what you can and want to, then "
            "discard. The card just taken can't be thrown straight back, unless it is your last."
        ],
    }
    if rules.deals:
        text["The contracts"] = [said[f"deal {n + 1}"] for n in range(len(rules.deals))]
        text["Going down"] = [
            "Your first melds are exactly the contract, laid together, and nothing else is laid "
            "in that turn. Two of its runs in one suit may not follow on from each other.",
            f"In later turns you may lay off on anyone's meld. {said['further']}"
            + " You may swap a wild, or slide it: put its card in its place, and move it to "
            "either end of the run." * wild,
        ]
    else:
        text["A turn"].append("You may lay any number of melds, and lay off on anyone's at once.")
    text["May I"] = [
        *[
            "When the player on turn declines the discard, the others may ask for it. That "
            "player may still take it. If not, it goes to the asker whose turn comes first."
        ]
        * _has_may_i(rules),
        said["may i"],
    ]
    scoring = (
        "Everyone scores the cards left in their hand."
        if rules.deals
        else "Whoever goes out collects the cards left in the other hands; if blocked, nobody does."
    )
    text["The end of a hand"] = [said["out"], said["blocked"]]
    text["Score"] = [f"{scoring} {said['values']}", said["length"]]
    return text


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _column(numbers: Sequence[int]) -> object:
    return numbers[0] if len(set(numbers)) == 1 else numbers


def as_toml(rules: Rules) -> str:
    values = {key: getattr(rules, key) for key in ("based_on", *rules.__struct_fields__)}
    values |= {key: _column(values[key]) for key in ("packs", "jokers", "cards_dealt")}
    values["wild_ranks"] = [RANK_NAMES[rank] for rank in rules.wild_ranks]
    unused = {"points", "deals", *meaningless_keys(rules.based_on, rules.may_i)}
    lines = ["# House rules. Change what you like: a line that you delete falls back to based_on."]
    lines.append(f"version = {HOUSE_RULES_VERSION}")
    for key, value in values.items():
        if key not in unused and value != ():
            line = f"{key} = {_toml(value)}"
            lines.append(f"{line:38} # {_NOTES[key]}" if key in _NOTES else line)
    lines += ["", '[points] # any rank may have a line too, such as "9" = 5']
    lines += [f"{key} = {getattr(rules.points, key)}" for key in ("ace", "court", "wild")]
    lines += [f'"{RANK_NAMES[rank]}" = {points}' for rank, points in rules.points.ranks]
    for deal in rules.deals:
        contract = ", ".join(f"{need.kind} {need.size}" for need in deal.contract)
        lines += ["", "[[deals]]", f"cards = {deal.cards}", f'contract = "{contract}"']
        lines += [f"may_i = {_toml(deal.may_i)}"] * (deal.may_i != rules.may_i)
        lines += ["all_at_once = true"] * deal.all_at_once
    return "\n".join(lines) + "\n"

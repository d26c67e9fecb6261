"""A rule set in words, written from the rules that are played."""

from p2p_rummy.rules.catalogue import game_of, meaningful
from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.house.sentences import deck_in_words, statements, wilds
from p2p_rummy.rules.keys.declaration import Statement, declared
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import TABLE_SIZES

# Differences are told in this order. Any other rule comes after these.
_TOLD_FIRST = (
    "packs", "wild_ranks", "aces", "swap_from", "final_discard", "may_i", "stalemate_rounds",
    "points",
)  # fmt: skip
# A game's own headings come before these.
_LAST_HEADINGS = ("May I", "The end of a hand", "Score")


def summary(rules: Rules, players: int) -> str:
    packs, jokers, _ = rules.column(max(players, TABLE_SIZES[0]), 1)
    game = game_of(rules).in_brief(deck_in_words(packs, jokers))
    wild = f" {wilds(rules).text}" if rules.wild_ranks else ""
    opening = f" Open with {rules.terms.opening}." if rules.terms.opening else ""
    may_i = (
        f" May I is {'on' if rules.has_may_i else 'off'}." if "may_i" in meaningful(rules) else ""
    )
    return f"{rules.name}: {game}{wild}{opening}{may_i}"


def _in_force(rules: Rules) -> dict[str, Statement]:
    """Return the statements that make a difference, in the order in which they are told."""
    said, keys, with_meaning = statements(rules), declared(type(rules)), meaningful(rules)
    moot = {key for key in keys if key not in with_meaning or not keys[key].matters_in(rules)}
    return {key: said[key] for key in (*_TOLD_FIRST, *keys, *said) if key in said.keys() - moot}


def differences(rules: Rules, other: Rules | None = None) -> dict[str, str]:
    """Say, by key, how the rules differ from `other`, which is by default their own preset."""
    usual = statements(other or preset(rules.based_on))
    return {
        key: text
        for key, (facts, text) in _in_force(rules).items()
        if key not in usual or facts != usual[key].facts
    }


def describe(rules: Rules) -> dict[str, list[str]]:
    """Describe the whole game, as paragraphs under headings."""
    said = dict.fromkeys(declared(type(rules)), "")
    said |= {key: statement.text for key, statement in _in_force(rules).items()}
    game, terms = game_of(rules), rules.terms
    text = {
        "The cards": [said[key] for key in ("packs", "wild_ranks", "cards_dealt") if said[key]],
        "Melds": [
            f"A set is 3 or {rules.largest_set(packs=2) or 'more'} cards of one rank. A run is "
            f"{rules.shortest_run} to {terms.longest_run} consecutive cards of one suit. "
            + said["aces"]
        ],
        "A turn": [
            "Draw from the stock or take the top discard, lay what you can and want to, then "
            "discard. The card just taken can't be thrown straight back, unless it is your last."
        ],
    }
    if rules.has_wilds:
        text["Melds"].append(
            "A wild is declared as one exact card, and a meld needs at least one natural card. "
            + said["swap_from"]
        )
    own = game.paragraphs(said)
    text |= {heading: [] for heading in own if heading not in (*text, *_LAST_HEADINGS)}
    asking = (
        "When the player on turn declines the discard, the others may ask for it. It goes to the "
        f"asker whose turn comes first. {said['may_i_change_of_mind']}"
    )
    text["May I"] = [asking, said["may_i"]] if rules.has_may_i else [said["may_i"]]
    text["The end of a hand"] = [said["final_discard"], said["stalemate_rounds"]]
    text["Score"] = [f"{game.scoring} {said['points']}", game.ending]
    text |= game.replacing(said)
    for heading, paragraphs in own.items():
        text[heading] += paragraphs
    # A rule is told if it is out of the ordinary, here or in the preset.
    unusual = rules.changed() | preset(rules.based_on).changed()
    for key, rule in declared(type(rules)).items():
        if key in unusual and rule.under and said[key]:
            text.setdefault(rule.under, []).append(said[key])
    return {heading: paragraphs for heading, paragraphs in text.items() if paragraphs}

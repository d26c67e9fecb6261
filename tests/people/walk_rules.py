"""What a set of rules plays, read with no help from the form that made it."""

from p2p_rummy.rules.cards import Card, parse_rank
from p2p_rummy.rules.catalogue import meaningful
from p2p_rummy.rules.keys.declaration import declared
from p2p_rummy.words.house.games.contract.deal import DEAL_WORDS
from p2p_rummy.words.house.keys import WORDS
from p2p_rummy.words.lines import in_english

# These answers name no one value, and say so.
_OPEN = "by deal", "by players", "as in others", "as usual", "as any ace"
_NAMED_POINTS = {
    "An ace": "ace", "An ace low in a run": "low_ace", "A jack, queen or king": "court",
    "A wild": "wild",
}  # fmt: skip


def disagreement(rules, title, asks, answer):
    """Say what the rules play if it is not this answer to this question, or else return ""."""
    if answer in _OPEN or answer.endswith("as a wild"):
        return ""
    played = set(_played(rules, title, asks))
    return "" if played == {answer} else f"the rules play {sorted(played)}"


def _played(rules, title, asks):
    if title == "Points":
        if asks in _NAMED_POINTS:
            return [str(getattr(rules.points, _NAMED_POINTS[asks]))]
        return [str(rules.value(Card(parse_rank(asks.removeprefix("Each ")), "S")))]
    if title == "The contracts":
        return [str(deal.cards) for deal in rules.deals]
    if title.startswith("Deal "):
        deal = rules.deals[int(title.removeprefix("Deal ")) - 1]
        if asks.startswith("Meld "):
            needs = deal.contract[int(asks.removeprefix("Meld ")) - 1 :]
            return [f"a {needs[0].kind} of {needs[0].size}" if needs else "none"]
        key, label = _asked(declared(type(deal)), DEAL_WORDS, asks)
        return [label(getattr(deal, key))]
    key, label = _asked(meaningful(rules), WORDS, asks)
    own = [getattr(deal, key, None) for deal in rules.deals] or [None]
    return [label(getattr(rules, key) if value is None else value) for value in own]


def _asked(keys, words, asks):
    """Return the key that has this question, and a function from its value to its answer."""
    (key,) = (key for key in keys if in_english(words[key].asks) == asks)

    def label(value):
        written = keys[key].writes(value)
        return in_english(words[key].labels([written])[written])

    return key, label

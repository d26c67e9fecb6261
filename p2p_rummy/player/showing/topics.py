"""What the words of the game mean, for `help WORD`."""

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Line, Part, line
from p2p_rummy.words.messages import say, say_n

_OTHER_WORDS = {  # no words
    "book": "set", "group": "set", "sequence": "run", "straight": "run", "joker": "wild",
    "jk": "wild", "buy": "mayi", "may i": "mayi", "lay off": "layoff", "go down": "contract",
    "going down": "contract", "going out": "out", "go out": "out", "deck": "stock", "pile": "stock",
    "opening": "open", "pure": "open", "knocking": "knock",
}  # fmt: skip


def explain(words: str, rules: Rules) -> Line:
    """Return what the words mean, or nothing if they are not words of the game."""
    word = words.lower().removeprefix("a ").rstrip("?").removesuffix("s")
    topics = _shared_topics(rules) | dict(words_of(rules).topics)
    return line(topics.get(_OTHER_WORDS.get(word, word), ""))


def _shared_topics(rules: Rules) -> dict[str, Part]:
    run = tuple(Card(rank, "H") for rank in range(4, 4 + rules.shortest_run))
    return {
        "set": say("A set is three or more cards of one rank, such as {7C 7D 7S}."),
        "run": say_n(
            "A run is {count} or more cards in a row, of one suit, such as {run}.",
            "A run is {count} or more cards in a row, of one suit, such as {run}.",
            len(run),
            run=run,
        ),
        "meld": say("A meld is a set, such as {7C 7D 7S}, or a run, such as {run}.", run=run),
        "layoff": say(
            "To lay off is to add a card to a meld on the table, such as {3H} to {run}.", run=run
        ),
        "wild": say(
            "A wild, such as a joker, stands for any card: in {7C 7D JK=7S} it is the third 7."
        ),
        "contract": say(
            "The contract is the melds that you must lay first, together, such as two sets of 3. "
            "To lay them is to go down."
        ),
        "mayi": say(
            "If the player on turn leaves the discard, you may ask for it out of turn. It usually "
            "costs a penalty card from the stock."
        ),
        "out": say("You go out by getting rid of your last card, and that ends the deal."),
        "stock": say(
            "The stock is the face-down pile that you draw from. Beside it lie the discards."
        ),
        "open": say(
            "To open is to lay your first melds. Some games ask that they count enough points, or "
            "that one of them is pure: it has no wild."
        ),
    }

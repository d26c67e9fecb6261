"""What the words of the game mean, for `help WORD`."""

from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.words.lines import Line, with_cards

_OTHER_WORDS = {
    "book": "set", "group": "set", "sequence": "run", "straight": "run", "joker": "wild",
    "jk": "wild", "buy": "may i", "mayi": "may i", "layoff": "lay off", "go down": "contract",
    "going down": "contract", "going out": "out", "go out": "out", "deck": "stock", "pile": "stock",
    "opening": "open", "pure": "open", "knocking": "knock",
}  # fmt: skip


def explain(words: str, rules: Rules) -> Line:
    """Return what the words mean, or nothing if they are not words of the game."""
    run = "{" + " ".join(f"{rank}H" for rank in range(4, 4 + rules.shortest_run)) + "}"
    topics = {
        "set": "A set is three or more cards of one rank, such as {7C 7D 7S}.",
        "run": f"A run is {rules.shortest_run} or more cards in a row, of one suit, such as {run}.",
        "meld": "A meld is a set, such as {7C 7D 7S}, or a run, such as " + f"{run}.",
        "lay off": "To lay off is to add a card to a meld on the table, such as {3H} "
        + f"to {run}.",
        "wild": "A wild, such as a joker, stands for any card: in {7C 7D JK=7S} it is the third 7.",
        "contract": "The contract is the melds that you must lay first, together, such as two sets "
        "of 3. To lay them is to go down.",
        "may i": "If the player on turn leaves the discard, you may ask for it out of turn. It "
        "usually costs a penalty card from the stock.",
        "out": "You go out by getting rid of your last card, and that ends the deal.",
        "stock": "The stock is the face-down pile that you draw from. Beside it lie the discards.",
        "open": "To open is to lay your first melds. Some games ask that they count enough points, "
        "or that one of them is pure: it has no wild.",
    } | dict(game_of(rules).topics)
    word = words.lower().removeprefix("a ").rstrip("?").removesuffix("s")
    return with_cards(topics.get(_OTHER_WORDS.get(word, word), ""))

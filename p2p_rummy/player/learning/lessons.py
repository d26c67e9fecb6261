"""Each lesson's cards, and what everyone does with them."""

from typing import NamedTuple

YOU, SAM, ROBIN = 1, 2, 3


class Cue(NamedTuple):
    seat: int
    move: str  # The move is written as it could be typed.
    task: str = ""  # The box shows this, in two short rows. Cards are written in braces.
    why: str = ""  # This explanation is added to the events just before the step.


class Lesson(NamedTuple):
    rules: str
    hands: tuple[str, ...]
    turned_up: str
    stock: str  # Only the top cards of the stock are given.
    dealer: int
    steps: tuple[Cue, ...]
    moral: str


# The formatter would give each part of a step a line of its own.
# fmt: off
BASIC = Lesson(
    rules="basic",
    hands=("7C 7D 4H 5H JS QS 2C 9D KD 3D", "9C 9H 9S 8C AC 7H KC 10D 2S 5S"),
    turned_up="7S",
    stock="QH 6H 4D KS",
    dealer=SAM,
    steps=(
        Cue(YOU, "take", "A turn starts with one new card. Take the discard, {7S}: it goes with "
             "your two 7s.",
             "The aim is to get rid of all your cards, by laying them in melds."),
        Cue(YOU, "down", "Three cards of one rank are a set. Lay your three 7s."),
        Cue(YOU, "discard KD", "A turn ends with a discard. Choose {KD}, which matches nothing, "
             "and discard it.",
             "Cards left in your hand count against you, and a king counts 10."),
        Cue(SAM, "draw"), Cue(SAM, "down"), Cue(SAM, "discard 8C"),
        Cue(YOU, "draw", "{8C} is no use to you. Draw a card from the stock instead.",
             "Sam has laid a set of 9s. Each meld on the table has a number."),
        Cue(YOU, "down", "Three cards in a row, of one suit, are a run. Lay {4H 5H 6H}."),
        Cue(YOU, "add 9D", "Your {9D} fits Sam's set. Choose it, and add it to that meld.",
             "Adding a card to a meld on the table, anyone's, is called laying off."),
        Cue(YOU, "discard 2C", "Discard {2C}. Keep {JS} and {QS}: one more card makes them a "
             "run."),
        Cue(SAM, "draw"), Cue(SAM, "add 7H to 3"), Cue(SAM, "discard AC"),
        Cue(YOU, "draw", "Draw from the stock. You hope for {10S} or {KS}.",
             "Sam has laid off on your run. Your melds help the others too."),
        Cue(YOU, "down", "There it is! Lay the run {JS QS KS}."),
        Cue(YOU, "discard 3D", "Discard your last card, and you are out."),
    ),
    moral="Whoever goes out collects the points left in the other hands. The first to 100 wins.",
)

CONTRACT = Lesson(
    rules="contract",
    hands=(
        "8C 8D KH KS JK 5D 6S QC 2H 4C",
        "2C 2D JK 10D 10H 10S 4D 7S 9C AD",
        "5C 5H 5S QD QH QS 9H 3S 7D JC",
    ),
    turned_up="8S",
    stock="3C 6H JH 9D AS 7C KD",
    dealer=YOU,
    steps=(
        Cue(SAM, "draw"),
        Cue(YOU, "mayi", "Sam has left {8S}, and it would be your third 8. Ask for it: May I!",
             "In Contract Rummy each deal has a contract. This one is two sets of 3."),
        Cue(ROBIN, "pass"), Cue(SAM, "allow"), Cue(SAM, "discard 4D"),
        Cue(ROBIN, "draw"),
        Cue(YOU, "pass", "{4D} does nothing for your sets, so it is not worth a penalty card. Say "
             "no.",
             "You got {8S} out of turn, and with it a penalty card from the stock, {3C}."),
        Cue(SAM, "pass"), Cue(ROBIN, "down"), Cue(ROBIN, "discard 9H"),
        Cue(YOU, "draw", "It is your turn. Draw from the stock.",
             "Robin has laid the contract, and so is down. Until you are, you can't lay off."),
        Cue(SAM, "pass"), Cue(ROBIN, "pass"),
        Cue(YOU, "down", "Your joker can be the third king. Go down with both sets at once.",
             "A joker, {JK}, stands for any card."),
        Cue(YOU, "discard 6S", "Nothing else is laid in the turn of going down. Discard {6S}."),
        Cue(SAM, "draw"), Cue(ROBIN, "pass"),
        Cue(SAM, "down 2C 2D JK=2H, 10D 10H 10S"), Cue(SAM, "discard 7S"),
        Cue(ROBIN, "draw"), Cue(SAM, "pass"), Cue(ROBIN, "discard JC"),
        Cue(YOU, "draw", "You are down, so from now on you can lay what you like. Draw."),
        Cue(SAM, "pass"), Cue(ROBIN, "pass"),
        Cue(YOU, "swap 2H", "Sam's joker stands for {2H}, which you hold. Choose it, and swap.",
             "Whoever holds the card that a joker stands for can win the joker."),
        Cue(YOU, "down", "With that joker, {3C} and {4C} make a run. Lay it."),
        Cue(YOU, "add 5D", "Lay off {5D} on Robin's 5s."),
        Cue(YOU, "add QC", "Lay off {QC} on the queens."),
        Cue(YOU, "add KD", "And {KD} goes on your own kings."),
        Cue(YOU, "discard 9D", "Discard your last card, and you are out."),
    ),
    moral="Everyone scores the cards left in their hand. After seven deals the lowest total wins.",
)
# fmt: on

LESSONS = {"basic": BASIC, "contract": CONTRACT}

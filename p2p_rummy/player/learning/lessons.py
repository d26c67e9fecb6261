"""Each lesson's cards, and what everyone does with them."""

from typing import NamedTuple

from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say

YOU, SAM, ROBIN = 1, 2, 3


class Cue(NamedTuple):
    seat: int
    move: str  # as it could be typed
    task: Part = ""  # The box has two short rows for it.
    why: Part = ""  # It joins the events just before the step.


class Lesson(NamedTuple):
    rules: str
    hands: tuple[str, ...]
    turned_up: str
    stock: str  # Only the top cards of the stock are given.
    dealer: int
    steps: tuple[Cue, ...]
    moral: Part
    then: str = ""  # the lesson that comes next


# The formatter would give each part of a step a line of its own.
# fmt: off
BASIC = Lesson(
    rules="basic",
    hands=("7C 7D 4H 5H JS QS 2C 9D KD 3D", "9C 9H 9S 8C AC 7H KC 10D 2S 5S"),
    turned_up="7S",
    stock="QH 6H 4D KS",
    dealer=SAM,
    steps=(
        Cue(YOU, "take",
            say("A turn starts with one new card. Take the discard, {7S}: it goes with your two "
                "7s."),
            say("The aim is to get rid of all your cards, by laying them in melds.")),
        Cue(YOU, "down", say("Three cards of one rank are a set. Lay your three 7s.")),
        Cue(YOU, "discard KD",
            say("A turn ends with a discard. Choose {KD}, which matches nothing, and discard it."),
            say("Cards left in your hand count against you, and a king counts 10.")),
        Cue(SAM, "draw"), Cue(SAM, "down"), Cue(SAM, "discard 8C"),
        Cue(YOU, "draw",
            say("{8C} is no use to you. Draw a card from the stock instead."),
            say("Sam has laid a set of 9s. Each meld on the table has a number.")),
        Cue(YOU, "down", say("Three cards in a row, of one suit, are a run. Lay {4H 5H 6H}.")),
        Cue(YOU, "add 9D",
            say("Your {9D} fits Sam's set. Choose it, and add it to that meld."),
            say("Adding a card to a meld on the table, anyone's, is called laying off.")),
        Cue(YOU, "discard 2C",
            say("Discard {2C}. Keep {JS} and {QS}: one more card makes them a run.")),
        Cue(SAM, "draw"), Cue(SAM, "add 7H to 3"), Cue(SAM, "discard AC"),
        Cue(YOU, "draw",
            say("Draw from the stock. You hope for {10S} or {KS}."),
            say("Sam has laid off on your run. Your melds help the others too.")),
        Cue(YOU, "down", say("There it is! Lay the run {JS QS KS}.")),
        Cue(YOU, "discard 3D", say("Discard your last card, and you are out.")),
    ),
    moral=say("You went out! Whoever goes out collects the points left in the other hands. The "
              "first to 100 wins."),
    then="contract",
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
        Cue(YOU, "mayi",
            say("Sam has left {8S}, and it would be your third 8. Ask for it: May I!"),
            say("In Contract Rummy each deal has a contract. This one is two sets of 3.")),
        Cue(ROBIN, "pass"), Cue(SAM, "allow"), Cue(SAM, "discard 4D"),
        Cue(ROBIN, "draw"),
        Cue(YOU, "pass",
            say("{4D} does nothing for your sets, so it is not worth a penalty card. Say no."),
            say("You got {8S} out of turn, and with it a penalty card from the stock, {3C}.")),
        Cue(SAM, "pass"), Cue(ROBIN, "down"), Cue(ROBIN, "discard 9H"),
        Cue(YOU, "draw",
            say("It is your turn. Draw from the stock."),
            say("Robin has laid the contract, and so is down. Until you are, you can't lay off.")),
        Cue(SAM, "pass"), Cue(ROBIN, "pass"),
        Cue(YOU, "down",
            say("Your joker can be the third king. Go down with both sets at once."),
            say("A joker, {JK}, stands for any card.")),
        Cue(YOU, "discard 6S",
            say("Nothing else is laid in the turn of going down. Discard {6S}.")),
        Cue(SAM, "draw"), Cue(ROBIN, "pass"),
        Cue(SAM, "down 2C 2D JK=2H, 10D 10H 10S"), Cue(SAM, "discard 7S"),
        Cue(ROBIN, "draw"), Cue(SAM, "pass"), Cue(ROBIN, "discard JC"),
        Cue(YOU, "draw", say("You are down, so from now on you can lay what you like. Draw.")),
        Cue(SAM, "pass"), Cue(ROBIN, "pass"),
        Cue(YOU, "swap 2H",
            say("Sam's joker stands for {2H}, which you hold. Choose it, and swap."),
            say("Whoever holds the card that a joker stands for can win the joker.")),
        Cue(YOU, "down", say("With that joker, {3C} and {4C} make a run. Lay it.")),
        Cue(YOU, "add 5D", say("Lay off {5D} on Robin's 5s.")),
        Cue(YOU, "add QC", say("Lay off {QC} on the queens.")),
        Cue(YOU, "add KD", say("And {KD} goes on your own kings.")),
        Cue(YOU, "discard 9D", say("Discard your last card, and you are out.")),
    ),
    moral=say("You went out! Everyone scores the cards left in their hand. After seven deals "
              "the lowest total wins."),
)

GIN = Lesson(
    rules="gin",
    hands=("7C 7D 4H 5H 6H JS QS 2C 3D KD", "9S 9D 9C 3H 8C AC 10D KC 2S 5S"),
    turned_up="7S",
    stock="8D 9H 5C KS",
    dealer=SAM,
    steps=(
        Cue(YOU, "take",
            say("The first upcard is on offer to you. Take {7S}: it makes a set with your two "
                "7s."),
            say("In Gin you collect melds in your hand, and lay nothing until the end. A meld "
                "is a set, such as {7C 7D 7S}, or a run, such as {4H 5H 6H}.")),
        Cue(YOU, "discard KD",
            say("A turn ends with a discard. {KD} matches nothing and counts 10, so discard it."),
            say("Cards that are in no meld are deadwood. The line above your cards counts it.")),
        Cue(SAM, "draw"), Cue(SAM, "discard KC"),
        Cue(YOU, "draw", say("{KC} is no use to you. Draw from the stock.")),
        Cue(YOU, "discard 9H",
            say("Discard {9H}. Keep {JS} and {QS}: one more card makes them a run."),
            say("Once your deadwood is 10 or less you may knock, which ends the hand.")),
        Cue(SAM, "draw"), Cue(SAM, "discard 10D"),
        Cue(YOU, "draw", say("Draw from the stock. You hope for {10S} or {KS}.")),
        Cue(YOU, "knock 3D",
            say("There it is! Without {3D}, your deadwood is only {2C}. Knock, and throw {3D}."),
            say("After a knock, Sam lays off on your melds. If Sam's deadwood is then no more "
                "than yours, you are undercut and Sam scores.")),
    ),
    moral=say("You score the difference in deadwood: 29 - 2. A knock with none at all is gin, "
              "for a bonus of 25. The first to 100 wins."),
)

FIVE_HUNDRED = Lesson(
    rules="500",
    hands=("QC QD QH 8H 9H AS 2S 3S 5D 6D 4C KD JC", "4S 4H 4D JS QS KS 8C 9C 10C 10S 2H 6C KH"),
    turned_up="7H",
    stock="3C 9D 7D",
    dealer=YOU,
    steps=(
        Cue(SAM, "draw"), Cue(SAM, "discard 10S"),
        Cue(YOU, "take 2",
            say("{7H} is buried, and makes a run with your {8H 9H}. Take it, and with it {10S}."),
            say("In 500 the discards are spread out. You may take any of them, with all that "
                "lie on it, if you lay that card at once.")),
        Cue(YOU, "down",
            say("Lay your other melds too: the queens, and {AS 2S 3S}."),
            say("Every card that you lay scores for you. An ace counts 15, but only 1 in "
                "{AS 2S 3S}.")),
        Cue(YOU, "discard KD",
            say("A turn ends with a discard. Discard {KD}."),
            say("Cards that are left in your hand at the end are taken off your score.")),
        Cue(SAM, "draw"), Cue(SAM, "down 4S 4H 4D, JS QS KS, 8C 9C 10C"), Cue(SAM, "discard 2H"),
        Cue(YOU, "draw", say("You could lay neither discard. Draw from the stock.")),
        Cue(YOU, "down", say("Lay the run {5D 6D 7D}.")),
        Cue(YOU, "add JC",
            say("Add {JC} to Sam's clubs."),
            say("A card that you lay off on Sam's meld still scores for you.")),
        Cue(YOU, "add 10S", say("Add {10S} to Sam's spades.")),
        Cue(YOU, "add 4C", say("Add {4C} to the 4s, and you are out. You need no discard.")),
    ),
    moral=say("You went out! Everyone scores what they laid, less what they hold. When someone "
              "has 500, the highest total wins."),
)

ROMME = Lesson(
    rules="romme",
    hands=(
        "KC KD JK 4H 5H 2C 2D 2S 10D 9S 7C JH 8D", "10S 10H 10C 9D 9H 9C 4C 5C 6C 6H 3S QD AS"),
    turned_up="3D",
    stock="7H JS",
    dealer=SAM,
    steps=(
        Cue(YOU, "draw",
            say("With the joker as a king, your sets count 36. That is not enough, so draw from "
                "the stock."),
            say("In Rommé your first melds must count 40. To lay them is to open. The line "
                "above your cards says how many points you still need.")),
        Cue(YOU, "discard 8D",
            say("A turn ends with a discard. Discard {8D}, and keep your hearts.")),
        Cue(SAM, "draw"), Cue(SAM, "down 10S 10H 10C, 9D 9H 9C, 4C 5C 6C"), Cue(SAM, "discard 6H"),
        Cue(YOU, "take",
            say("Take {6H}: it makes the run {4H 5H 6H 7H}."),
            say("Sam has opened. You can't add to those melds until you have opened too.")),
        Cue(YOU, "down",
            say("Now your melds count 58. Open, with all three at once."),
            say("In a meld a joker counts as its card. Left in your hand, it costs 20.")),
        Cue(YOU, "add 10D", say("Now you may lay off. Add {10D} to Sam's 10s.")),
        Cue(YOU, "add 9S", say("Add {9S} to the 9s.")),
        Cue(YOU, "add 7C", say("Add {7C} to Sam's run.")),
        Cue(YOU, "discard JH", say("Discard your last card, and you are out.")),
    ),
    moral=say("You went out in one turn, so Sam's cards count double. They are penalties: the "
              "lowest total wins."),
)
# fmt: on

LESSONS = {lesson.rules: lesson for lesson in (BASIC, CONTRACT, GIN, FIVE_HUNDRED, ROMME)}

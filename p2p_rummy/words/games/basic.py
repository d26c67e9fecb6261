"""The words of basic Rummy and its kin."""

from collections.abc import Mapping
from typing import ClassVar

from p2p_rummy.rules.games.basic import BasicRummy, OwnHand
from p2p_rummy.words.games.usual import A_TURN, Paragraphs, WordsToATarget
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say


class BasicWords(WordsToATarget):
    presets: ClassVar = {
        "basic": say("Lay what you like, and be the first out"),
        "romme": say("Germany's: six jokers, and 40 points to open"),
        "kalooki": say("Britain's: two jokers, and 40 points to open"),
    }
    help: ClassVar = {"slide": ""}
    scoring = say(
        "Whoever goes out collects the cards left in the other hands; if blocked, nobody does."
    )

    def paragraphs(self, said: Mapping[str, Part]) -> Paragraphs:
        if self.rules.terms.opening:
            then = say(
                "Until you have opened, you neither lay off nor swap. From then on you may lay "
                "any melds, and lay off on anyone's, also in that turn."
            )
            return {say("Opening"): [then]}
        return {A_TURN: [say("You may lay any number of melds, and lay off on anyone's at once.")]}


class OwnHandWords(BasicWords):
    scoring = say("Everyone scores the cards left in their own hand, also in a blocked one.")

    def heading(self, hand: int, most_hands: int, own: int = 0) -> Part:
        target = self.rules.target_score
        return say("Deal {number}: stay under {target}", number=hand, target=target)

    @property
    def goal(self) -> Part:
        target = self.rules.target_score
        return say("The game ends at {target}. The lowest total wins.", target=target)

    @property
    def ending(self) -> Part:
        return say(
            "The game ends with the hand in which someone reaches {target}. The lowest total wins.",
            target=self.rules.target_score,
        )

    def in_brief(self, deck: Part) -> Part:
        target = self.rules.target_score
        return say("{deck}. Ends at {target}, and the lowest score wins.", deck=deck, target=target)


WORDS = {BasicRummy: BasicWords, OwnHand: OwnHandWords}

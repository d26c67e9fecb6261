"""The words of 500 Rum."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from p2p_rummy.rules.games.five_hundred import (
    BuriedNeedsMeld,
    DeclinedToTake,
    FiveHundredRum,
    NoStockToDraw,
    PassOutOfTurn,
    PassWithStockLeft,
    PileTooShallow,
    TakeOnlyToLayWithNoStock,
)
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.parts.counting import on_the_table
from p2p_rummy.rules.position import Position
from p2p_rummy.words.games.usual import (
    A_TURN,
    MAY_I,
    MELDS,
    THE_END_OF_A_HAND,
    Paragraphs,
    Stated,
    WordsToATarget,
    card_by_card,
)
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as, say_n
from p2p_rummy.words.narration import Deed, narrated
from p2p_rummy.words.wording import plainly, words_for


class FiveHundredWords(WordsToATarget):
    presets: ClassVar = {"500": say("Dig in the discards, and score what you lay")}
    help: ClassVar = {
        "take": say("t: take the top discard. take 3, or take 7H, goes deeper and lays that card"),
        "pass": say("end the hand, once the stock is empty"),
        "slide": "",
    }
    topics: ClassVar = {
        "buried": say(
            "A buried card lies under other discards. You may take it, with all that lie on it, "
            "if you lay it at once."
        ),
    }
    scoring = say("Everyone scores the cards that they laid, less those left in their hand.")

    laid_column = say_as("column of points laid", "Laid")

    def label(self, position: Position, offer: Move) -> Part:
        return say("Pass, and end the hand")

    def outcome(self, position: Position, name: Callable[[int], Part], you: int = 0) -> Part:
        ran_out = not position.went_out and not position.stock
        return say("The stock ran out.") if ran_out else super().outcome(position, name, you)

    def reckoning(self, position: Position, seat: int) -> Sequence[Part]:
        laid, cards = on_the_table(position, seat), tuple(sorted(position.cards(seat)))
        if not cards:
            # Translators: on a player's row of the score sheet. {laid} is a number of points.
            return [say("laid {laid}, and went out", laid=laid)]
        held = self.rules.worth(cards)
        # Translators: on a player's row of the score sheet. {laid} and {held} are points.
        both = say("laid {laid}, less {held} for {cards}", laid=laid, held=held, cards=cards)
        return card_by_card(both)

    @property
    def ending(self) -> Part:
        return say(
            "When someone has {target}, the highest total wins. A tie for first plays on.",
            target=self.rules.target_score,
        )

    def statements(self) -> dict[str, Stated]:
        rounds = self.rules.stalemate_rounds
        idle = say_n(
            "A hand also ends after {count} round in which no card was laid.",
            "A hand also ends after {count} rounds in which no card was laid.",
            rounds,
        )
        return super().statements() | {"stalemate_rounds": Stated(rounds, idle)}

    def paragraphs(self, said: Mapping[str, Part]) -> Paragraphs:
        end = say(
            "The stock is never refilled. Once it is empty, a turn starts with a take that lays at "
            "once, or with a pass, which ends the hand."
        )
        return {
            MELDS: [say("An ace that could go at either end of a run goes high.")],
            THE_END_OF_A_HAND: [end],
        }

    def replacing(self, said: Mapping[str, Part]) -> Paragraphs:
        start = say(
            "The discards are spread out. Draw from the stock, or take any discard together with "
            "all that lie on it. A card from under the top one must be laid at once. A top card "
            "that you keep can't be thrown straight back."
        )
        then = say("Then lay any melds, lay off on anyone's, and discard.")
        return {A_TURN: [start, then], MAY_I: []}


WORDS = {FiveHundredRum: FiveHundredWords}


narrated(
    {
        DeclinedToTake: Deed(
            say("You declined to take"),
            say("{name} declined to take"),
            say_as("you then", "declined to take"),
            say_as("they then", "declined to take"),
        ),
    }
)


plainly(
    {
        TakeOnlyToLayWithNoStock: say(
            "The stock is empty, so you may take {card} only to lay it at once."
        ),
        BuriedNeedsMeld: say("{card} is buried, so at this table it must go into a new meld."),
        NoStockToDraw: say("The stock is empty. Take a discard that you can lay, or pass."),
        PassOutOfTurn: say("You can pass only at the start of your own turn."),
    }
)


@words_for(PassWithStockLeft)
def _pass_with_stock_left(why: PassWithStockLeft) -> Part:
    return say_n(
        "You can pass only once the stock is empty, and it has {count} card.",
        "You can pass only once the stock is empty, and it has {count} cards.",
        why.cards,
    )


@words_for(PileTooShallow)
def _pile_too_shallow(why: PileTooShallow) -> Part:
    return say_n(
        "The pile has only {count} card, so you can't take {depth}.",
        "The pile has only {count} cards, so you can't take {depth}.",
        why.size,
        depth=why.depth,
    )

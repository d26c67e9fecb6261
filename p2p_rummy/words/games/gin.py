"""The words of Gin Rummy."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.games.gin import facts
from p2p_rummy.rules.games.gin.game import GinRummy
from p2p_rummy.rules.games.gin.keys import GinKeys
from p2p_rummy.rules.games.gin.knock import Knock, after_each_discard
from p2p_rummy.rules.games.gin.play import limit_in
from p2p_rummy.rules.games.gin.showdown import Showdown, is_doubled, showdown
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.search.finder import best_melds
from p2p_rummy.words.games.usual import (
    A_TURN,
    MAY_I,
    MELDS,
    SCORE,
    THE_CARDS,
    THE_END_OF_A_HAND,
    Paragraphs,
    Stated,
    WordsToATarget,
    card_by_card,
)
from p2p_rummy.words.lines import Part, joined, line
from p2p_rummy.words.messages import say, say_as, say_n, sentences
from p2p_rummy.words.narration import Deed, narrated
from p2p_rummy.words.wording import plainly


class GinWords(WordsToATarget):
    rules: GinKeys
    presets: ClassVar = {
        "gin": say("For two: keep your melds hidden, and knock"),
        "oklahoma": say("Gin, where the first upcard sets the knock"),
    }
    help: ClassVar = {
        "knock": say("end the hand: knock 9D throws that card. On its own it finds the best way"),
        "pass": say("leave the first upcard"),
        **dict.fromkeys(("down", "add", "swap", "slide", "undo"), ""),
    }
    topics: ClassVar = {
        "deadwood": say(
            "Your deadwood is the value of your cards that are in no meld. An ace counts 1, and a "
            "court card 10."
        ),
        "knock": say(
            "To knock is to end the hand and show your cards. You may once your deadwood is low "
            "enough, and you score if the other player has more."
        ),
        "gin": say(
            "Gin is a knock with no deadwood at all. It earns a bonus, and can't be undercut."
        ),
        "undercut": say(
            "You undercut a knocker if your deadwood is no more than theirs, once you have laid "
            "off on their melds. Then you score, with a bonus."
        ),
        "upcard": say("The upcard is the card that is turned up after the deal."),
    }
    scoring = say("A knocker who has less deadwood than the other player scores the difference.")

    def prompt(self, position: Position) -> Part:
        if position.phase is Phase.UPCARD:
            return say("Do you want the first upcard, {card}?", card=position.discards[-1])
        if position.phase is Phase.DRAW:
            return say("You both passed the upcard, so draw.") if position.own else ""
        if game_of(self.rules).offers(position):
            return say("You can knock now, which ends the hand. Or discard, and play on.")
        return say("Discard a card to end your turn.")

    def label(self, position: Position, offer: Move) -> Part:
        if not isinstance(offer, Knock):
            return say_as("leave the first upcard", "Pass")
        if not offer.card:
            return say("Big gin!")
        if left := self.rules.worth(set(position.cards(position.turn)) - set(offer.from_hand)):
            return say("Knock with {deadwood}, throw {card}", deadwood=left, card=offer.card)
        return say("Gin, throw {card}", card=offer.card)

    def table_note(self, position: Position) -> Part:
        limit = limit_in(position, self.rules)
        if not is_doubled(position, self.rules):
            usual = say("Knock with {limit} or less", limit=limit)
            return usual if limit else say("Only gin may knock")
        doubled = say("Knock with {limit} or less, for double", limit=limit)
        return doubled if limit else say("Only gin may knock, for double")

    def table_reminder(self, position: Position) -> Part:
        limit = limit_in(position, self.rules)
        if not is_doubled(position, self.rules):
            usual = say("Knock with {limit} or less.", limit=limit)
            return usual if limit else say("Only gin may knock.")
        doubled = say("Knock with {limit} or less, for double.", limit=limit)
        return doubled if limit else say("Only gin may knock, for double.")

    def hand_note(self, position: Position, seat: int) -> Part:
        if position.phase is Phase.PLAY and position.turn == seat:
            card, melding = after_each_discard(position)[0]
            deadwood = say("Deadwood {points} without {card}.", points=melding.deadwood, card=card)
        else:
            melding = best_melds(position.cards(seat), self.rules)
            deadwood = say("Deadwood {points}.", points=melding.deadwood)
        melds = tuple(meld.cards for meld in melding.melds)
        return sentences(deadwood, melds and say("Melds: {melds}", melds=melds))

    def outcome(self, position: Position, name: Callable[[int], Part], you: int = 0) -> Part:
        if not position.went_out:
            return say("Nobody knocked, so nobody scores.")
        if not (result := showdown(position, self.rules)):
            return say("Nobody scores.")
        who, points = name(result.winner), _sum(result)
        if result.winner == you:
            return {
                "knock": say("You knocked: {sum}.", sum=points),
                "undercut": say("You undercut the knock: {sum}.", sum=points),
                "gin": say("You went gin: {sum}.", sum=points),
                "big gin": say("You went big gin: {sum}.", sum=points),
            }[result.kind]
        return {
            "knock": say("{name} knocked: {sum}.", name=who, sum=points),
            "undercut": say("{name} undercut the knock: {sum}.", name=who, sum=points),
            "gin": say("{name} went gin: {sum}.", name=who, sum=points),
            "big gin": say("{name} went big gin: {sum}.", name=who, sum=points),
        }[result.kind]

    def reckoning(self, position: Position, seat: int) -> Sequence[Part]:
        if not (result := showdown(position, self.rules)):
            return ()
        melds, laid_off, left, points = result.defence
        if seat == result.knocker:
            melds, laid_off, left = position.melds, (), tuple(sorted(position.cards(seat)))
            points = result.deadwood
        parts = [line(joined(meld.cards), ",") for meld in melds]
        if laid_off:
            off = say_as("on a row of the score sheet", "laid off {cards}", cards=laid_off)
            parts.append(line(off, ","))
        deadwood = say("deadwood {cards} = {points}", cards=left, points=points)
        return [*parts, *card_by_card(deadwood if left else say("no deadwood"))]

    def statements(self) -> dict[str, Stated]:
        rounds = self.rules.stalemate_rounds
        idle = say_n(
            "A hand is void after {count} round in which nobody drew from the stock.",
            "A hand is void after {count} rounds in which nobody drew from the stock.",
            rounds,
        )
        said = {"stalemate_rounds": Stated(rounds, idle)}
        if self.rules.next_dealer == "winner":
            said["next_dealer"] = Stated("winner", say("Whoever won the hand deals the next one."))
        return super().statements() | said

    def paragraphs(self, said: Mapping[str, Part]) -> Paragraphs:
        knocking = say(
            "In place of an ordinary discard you may knock: discard, and show your melds. The "
            "value of your other cards is your deadwood."
        )
        defending = say(
            "The other player then lays their own melds, and lays off on yours. The program finds "
            "the way that leaves them the least deadwood."
        )
        return {
            say("Knocking"): [
                sentences(knocking, said["knock_limit"], say("You never have to knock.")),
                defending,
                say("A knock with no deadwood is gin, and nothing is laid off against it."),
            ]
        }

    def replacing(self, said: Mapping[str, Part]) -> Paragraphs:
        melds = say(
            "A set is 3 or 4 cards of one rank. A run is 3 or more consecutive cards of one suit. "
            "Aces are low: A 2 3 is a run, and Q K A is not."
        )
        first_turn = say(
            "The first upcard is offered to the player who did not deal, and then to the dealer. "
            "Whoever takes it discards, and play goes on from there. If both pass, the first "
            "player draws."
        )
        later_turns = say(
            "After that, draw from the stock or take the top discard, and then discard or knock. "
            "The card just taken can't be thrown back. Nothing is laid until the knock."
        )
        void = say(
            "A discard that is no knock ends the hand if two cards or fewer are left in the "
            "stock. The hand is void: nobody scores, and the same player deals again."
        )
        undercut = say("Otherwise, also in a tie, the other player has undercut them.")
        return {
            THE_CARDS: [say("Two play, with one pack. Each gets 10 cards.")],
            MELDS: [melds],
            A_TURN: [first_turn, later_turns],
            MAY_I: [],
            THE_END_OF_A_HAND: [void, said["stalemate_rounds"]],
            SCORE: [
                sentences(self.scoring, undercut),
                sentences(said["gin_bonus"], said["undercut_bonus"]),
                say("An ace counts 1, a court card 10, and any other card its number."),
                self.ending,
            ],
        }


def _sum(result: Showdown) -> Part:
    """Write how the points are reckoned, as in "5 - 3 + 25 bonus = 27"."""
    less, more = sorted((result.deadwood, result.defence.deadwood))
    terms: Part = f"{more} - {less}"
    if result.bonus:
        terms = say("{difference} + {bonus} bonus", difference=terms, bonus=result.bonus)
    if result.is_doubled:
        return say("({terms}) x 2 = {points}", terms=terms, points=result.points)
    return say("{terms} = {points}", terms=terms, points=result.points)


WORDS = {GinRummy: GinWords}


narrated(
    {
        facts.PassedUpcard: Deed(
            say("You passed up {cards}"),
            say("{name} passed up {cards}"),
            say_as("you then", "passed up {cards}"),
            say_as("they then", "passed up {cards}"),
        ),
        facts.Knocked: Deed(
            say("You knocked"),
            say("{name} knocked"),
            say_as("you then", "knocked"),
            say_as("they then", "knocked"),
        ),
        facts.WentGin: Deed(
            say("You went gin"),
            say("{name} went gin"),
            say_as("you then", "went gin"),
            say_as("they then", "went gin"),
        ),
        facts.WentBigGin: Deed(
            say("You went big gin"),
            say("{name} went big gin"),
            say_as("you then", "went big gin"),
            say_as("they then", "went big gin"),
        ),
    }
)


plainly(
    {
        facts.NothingLaidUntilKnock: say("In Gin nothing is laid until you knock."),
        facts.UpcardOnOffer: say("The first upcard is on offer. Take it, or pass."),
        facts.PassOnlyTheUpcard: say("Only the first upcard can be passed."),
        facts.UpcardWasPassed: say("You both passed that card, so you must draw from the stock."),
        facts.KnockBeforeDraw: say(
            "You knock in place of a discard. First draw, or take the discard."
        ),
        facts.KnockFaceDown: say("A knock shows the whole hand."),
        facts.ThrownAndMelded: say("{card} can't be both your discard and in a meld."),
        facts.NoBigGin: say(
            "This table has no big gin. Name the card that you discard as you knock."
        ),
        facts.NotBigGin: say("Big gin lays every card, and that leaves {left}."),
        facts.NotGin: say("That is no gin: it leaves {left}."),
        facts.TooMuchDeadwood: say(
            "That leaves {left}, a deadwood of {deadwood}, and you need {limit} or less to knock."
        ),
        facts.OnlyGinMayKnock: say(
            "That leaves {left}, a deadwood of {deadwood}, and in this hand only gin may knock."
        ),
    }
)

"""The words of Contract Rummy, with everyone at one deal or each at their own."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import ClassVar

from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.games.contract.game import ContractRummy, Ladder
from p2p_rummy.rules.games.contract.keys import ContractKeys, DealKeys
from p2p_rummy.rules.position import Position
from p2p_rummy.words.games.usual import GameWords, Paragraphs, Stated
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as, say_n, sentences


class ContractWords(GameWords):
    rules: ContractKeys
    presets: ClassVar = {
        "contract": say("Seven deals, each with its melds to make"),
        "classic": say("Contract Rummy as most rule books print it"),
        "shanghai": say("Ten deals, with three buys in each"),
        "liverpool": say("Seven deals, and no buying once you are down"),
        "may-i": say("Six deals, with wild 2s"),
    }
    scoring = say("Everyone scores the cards left in their hand.")

    def heading(self, hand: int, most_hands: int, own: int = 0) -> Part:
        deals = self.rules.deals
        return say(
            "Deal {number} of {last}: {contract}",
            number=hand,
            last=min(len(deals), most_hands),
            contract=deals[hand - 1].to_lay,
        )

    def name_of_hand(self, position: Position) -> Part:
        contract = position.contract_of(position.turn)
        return say("{number}: {contract}", number=position.hand, contract=contract)

    def preview(self, hand: int, own: int) -> Part:
        deal = self.rules.deals[hand - 1]
        return say_n(
            "Deal {number}: {count} card each, for {contract}.",
            "Deal {number}: {count} cards each, for {contract}.",
            deal.cards,
            number=hand,
            contract=deal.to_lay,
        )

    @property
    def goal(self) -> Part:
        return say("The lowest total wins.")

    @property
    def ending(self) -> Part:
        return say_n(
            "After {count} deal the lowest total wins.",
            "After {count} deals the lowest total wins.",
            len(self.rules.deals),
        )

    def in_brief(self, deck: Part) -> Part:
        return say_n(
            "{count} deal, {deck}. Lowest score wins.",
            "{count} deals, {deck}. Lowest score wins.",
            len(self.rules.deals),
            deck=deck,
        )

    def statements(self) -> dict[str, Stated]:
        deals = self.rules.deals
        each = {_key(n): self._statement_of(n, deal) for n, deal in enumerate(deals, 1)}
        return {"deals": Stated((len(deals), game_of(self.rules).hands), self.ending)} | each

    def _statement_of(self, number: int, deal: DealKeys) -> Stated:
        must_buy = deal.cards_to_buy(self.rules) > 0
        no_may_i = self.rules.has_may_i and not deal.may_i
        terms = _what_to_lay(deal, must_buy)
        for term in _own_terms(deal, no_may_i):
            # Translators: joins the terms of a deal, such as "no May I".
            terms = say("{terms}; {term}", terms=terms, term=term)
        shape = deal.cards, [*Counter(deal.contract).items()], deal.all_at_once
        facts = shape, no_may_i, must_buy, deal.may_i_limit, deal.going_out_bonus
        return Stated(facts, say("Deal {number}: {terms}.", number=number, terms=terms))

    def paragraphs(self, said: Mapping[str, Part]) -> Paragraphs:
        may_swap = self.rules.has_swaps and self.rules.swaps_when != "not down"
        later = sentences(
            say("In later turns you may lay off on anyone's meld."),
            said["further_melds"],
            may_swap and say("You may swap a wild."),
            said["slide"],
        )
        return {
            say("The contracts"): [said[_key(n)] for n in range(1, len(self.rules.deals) + 1)],
            say("Going down"): [sentences(said["go_down_turn"], said["same_suit_runs"]), later],
        }


def _key(number: int) -> str:
    return f"deal {number}"  # no words


def _what_to_lay(deal: DealKeys, must_buy: bool) -> Part:
    cards, contract = say_n("{count} card", "{count} cards", deal.cards), deal.to_lay
    if deal.all_at_once and must_buy:
        return say(
            "{cards}, {contract}, with the whole hand at once and no discard, for which you must "
            "buy cards",
            cards=cards,
            contract=contract,
        )
    if deal.all_at_once:
        return say(
            "{cards}, {contract}, with the whole hand at once and no discard",
            cards=cards,
            contract=contract,
        )
    if must_buy:
        return say(
            "{cards}, {contract}, for which you must buy cards", cards=cards, contract=contract
        )
    return say("{cards}, {contract}", cards=cards, contract=contract)


def _own_terms(deal: DealKeys, no_may_i: bool) -> Iterator[Part]:
    if no_may_i:
        yield say("no May I")
    if deal.may_i_limit:
        yield say_n("{count} May I each", "{count} May I's each", deal.may_i_limit)
    elif deal.may_i_limit == 0:
        yield say("any number of May I's each")
    if (bonus := deal.going_out_bonus) is not None:
        yield say_n("{count} point off for going out", "{count} points off for going out", bonus)


class LadderWords(ContractWords):
    progress = say_as("after a row of numbers", "contracts")

    def heading(self, hand: int, most_hands: int, own: int = 0) -> Part:
        if not own:
            return say("Deal {number}: each has their own contract", number=hand)
        return say(
            "Your contract, {number} of {last}: {contract}",
            number=own,
            last=len(self.rules.deals),
            contract=self.rules.deals[own - 1].to_lay,
        )

    def name_of_hand(self, position: Position) -> Part:
        return str(position.hand)

    def preview(self, hand: int, own: int) -> Part:
        if not own:
            return ""
        deal = self.rules.deals[own - 1]
        return say_n(
            "You play contract {number}: {count} card, for {contract}.",
            "You play contract {number}: {count} cards, for {contract}.",
            deal.cards,
            number=own,
            contract=deal.to_lay,
        )

    def own_goal(self, position: Position, seat: int) -> Part:
        contract, number = position.contract_of(seat), position.deals[seat]
        return say("{contract} (contract {number})", contract=contract, number=number)

    def made(self, downs: int) -> Part:
        return say_n("{count} contract", "{count} contracts", downs)

    @property
    def goal(self) -> Part:
        return say("The furthest on wins, and the lowest total breaks a tie.")

    def after_hand(self, position: Position, seat: int) -> Part:
        number = position.deals[seat]
        if position.is_down(seat):
            return say_as("on a row of the score sheet", "made contract {number}", number=number)
        return say_as("on a row of the score sheet", "stays on contract {number}", number=number)

    @property
    def ending(self) -> Part:
        last = len(self.rules.deals)
        end = say("The game ends with the hand in which someone is down in deal {last}.", last=last)
        return sentences(end, self.goal)

    def in_brief(self, deck: Part) -> Part:
        return say_n(
            "{count} contract, {deck}. The first through them all wins.",
            "{count} contracts, {deck}. The first through them all wins.",
            len(self.rules.deals),
            deck=deck,
        )


WORDS = {ContractRummy: ContractWords, Ladder: LadderWords}

"""From messages and facts to lines, for whoever is looking."""

import asyncio
from gettext import NullTranslations

from p2p_rummy import parse_cards
from p2p_rummy.facts import Fact
from p2p_rummy.words.lines import as_text, in_english, line
from p2p_rummy.words.messages import all_of, one_of, say, say_n, sentences
from p2p_rummy.words.viewer import Language, Viewer, viewing
from p2p_rummy.words.wording import plainly
from tests.words.made_up import made_up, read_back


class Shouting(NullTranslations):
    def gettext(self, message):
        return {"{name} has {cards}.": "{cards} HAS {name}!"}[message]


SHOUTER = Viewer(Language("de", Shouting()))
HAS = say("{name} has {cards}.", name="{Ann} <b>", cards=parse_cards("7H 8H"))


def test_a_card_in_a_message_stays_a_card_and_a_name_stays_text():
    assert [str(span.card) for span in line(HAS) if span.card] == ["7H", "8H"]
    assert as_text(HAS) == "{Ann} <b> has 7H 8H."
    assert [str(span.card) for span in line(say("Lay {4H 5H}.")) if span.card] == ["4H", "5H"]


def test_plurals_lists_and_sentences():
    counted = [say_n("{count} card", "{count} cards", n) for n in (1, -1, 0)]
    assert as_text(all_of(counted)) == "1 card, -1 card and 0 cards"
    assert as_text(one_of(parse_cards("7H JK"))) == "7H or JK"
    assert as_text(sentences(say("Yes."), None, "", all_of([]), say("No."))) == "Yes. No."


def test_one_message_is_read_by_each_task_in_its_own_language():
    async def reads():
        await asyncio.sleep(0)
        return as_text(all_of([HAS, "Bo"])), in_english(HAS)

    async def both():
        with viewing(SHOUTER):
            loud = asyncio.create_task(reads())
        return await asyncio.gather(loud, reads())

    english = "{Ann} <b> has 7H 8H."
    assert asyncio.run(both()) == [
        ("7H 8H HAS {Ann} <b>! und Bo", english),
        (f"{english} and Bo", english),
    ]


def test_a_fact_fills_its_sentence_from_its_fields():
    class Short(Fact, frozen=True):
        points: int

    plainly({Short: say("You need {points} more.")})
    assert str(Short(3)) == "You need 3 more."


def test_the_made_up_language_is_longer_has_no_ascii_letter_and_can_be_read_back():
    english = "It is {name}'s turn, and the stock is empty."
    other = made_up(english)
    assert 1.35 < len(other.replace("{name}", "")) / len(english.replace("{name}", "")) < 1.45
    assert not any(c.isascii() and c.isalpha() for c in other.replace("{name}", ""))
    assert read_back(other) == english

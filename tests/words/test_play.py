"""The words of the games, their events and their refusals."""

import re
import tomllib
from pathlib import Path

import pytest

from p2p_rummy import load_bot, load_rules, parse_cards, parse_move
from p2p_rummy.bots.arena import play_hands
from p2p_rummy.rules import events
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.words.games import about_preset, words_of
from p2p_rummy.words.lines import as_text, line
from p2p_rummy.words.narration import narrate
from p2p_rummy.words.viewer import Viewer, viewing
from tests.words.made_up import language
from tests.words.test_catalogue import kinds_of

_TYPED = "word", "example", "verb", "text"  # the fields of refusals that quote a typed move


@pytest.fixture
def made_up():
    with viewing(Viewer(language())):
        yield


def english_in(*parts):
    return re.findall("[A-Za-z]{2,}", " ".join(span.text for span in line(*parts) if not span.card))


@pytest.mark.usefixtures("made_up")
@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_is_told_wholly_from_the_catalogue(preset):
    rules = load_rules(preset)
    end, _ = next(play_hands([load_bot("steady")] * 2, rules, seed=1))
    words = words_of(rules)
    told = [about_preset(preset), words.heading(1, 9), words.preview(1, 1), words.goal]
    told += [words.name_of_hand(end), words.table_note(end), words.hand_note(end, 1)]
    told += [*words.help.values(), *words.topics.values()]
    for seat in end.hands:
        told += [*narrate(end.history, str, you=seat), words.outcome(end, str, you=seat)]
        told += words.reckoning(end, seat)
    assert english_in(*told) == []


@pytest.mark.usefixtures("made_up")
@pytest.mark.parametrize("file", ["cases", "games-cases", "house-cases"])
def test_each_refusal_is_from_the_catalogue_but_for_what_is_typed(file):
    document = tomllib.loads(
        (Path(__file__).parents[1] / "rules" / f"{file}.toml").read_text("utf-8")
    )
    reasons = [ruling.reason for ruling in judge_cases(document) if ruling.reason]
    untyped = [r for r in reasons if not any(isinstance(getattr(r, f, 0), str) for f in _TYPED)]
    assert len(untyped) > 20 and english_in(*untyped) == []


@pytest.mark.usefixtures("made_up")
def test_each_kind_of_event_can_be_told_of_anyone_first_or_after_another():
    for kind in kinds_of(events.Event):
        for cards in ((), parse_cards("7H JK")):
            twice = [kind(1, cards, 2)] * 2
            assert english_in(*narrate(twice, str), *narrate(twice, str, you=1)) == [], kind


def test_the_deeds_of_one_seat_in_a_row_make_one_sentence():
    king, run = parse_cards("KS"), parse_cards("4-6H")
    history = [events.Drew(1), events.LaidMeld(1, run, 2), events.Discarded(1, king)]
    history += [events.TurnBegan(2), events.StockReshuffled(2), events.Drew(2, king)]
    assert [*map(as_text, narrate(history, lambda _: "Ann", you=2))] == [
        "Ann drew, laid 4H 5H 6H as meld 2, discarded KS.",
        "The stock ran out, so the discards are shuffled.",
        "You drew KS.",
    ]


def test_the_cards_of_a_written_move_stay_cards():
    move = parse_move("take 2 add 7H JK=8H to 3")
    assert as_text(move.written) == str(move) == "take 2 add 7H JK=8H to 3"
    assert [str(span.card) for span in line(move.written) if span.card] == ["7H", "JK", "8H"]
